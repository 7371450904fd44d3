"""A drumming child, a slow finger, and choosing with less work."""

import random
from dataclasses import replace

import pytest

from companion.table.events import Adjust, PowerOff, Roll
from tests.support.rig import Rig

STUCK = "red:B,B,B,B yellow:B,B,B,B blue:B,B,B,B green:B,B,B,B"
CHOICE = "red:B,B,T7,T20 blue:B,B,B,B"


def relaxed(*game, **more):
    rig = Rig(*game, **more)
    rig.send(Adjust(pace="relaxed"))
    return rig


def rollers(rig):
    match = rig.table.match
    return [throw.before.turn for throw in (*(throw for past in match.past for throw in past.rolls), *match.rolls)]


def drum(rig, seconds, rng):
    end = rig.now + seconds
    while rig.now < end:
        rig.tap("die", rng.uniform(0.04, 0.9), then=rng.uniform(0.04, 1.45))


def test_at_the_normal_pace_drumming_spends_everyones_turns():
    rig = Rig("none", STUCK, [2] * 4)
    for _ in range(4):
        rig.tap("die")
    assert rollers(rig) == ["red", "yellow", "blue", "green"]


@pytest.mark.parametrize("sensors", ["none", "press", "presence"])
@pytest.mark.parametrize("position", [STUCK, CHOICE, "red:B,B,B,T7 blue:B,B,B,T30", "red:T45,H2,H3,H4 blue:B,B,B,B"])
@pytest.mark.parametrize("rules", ["traditional", "two-dice"])
def test_drumming_never_rolls_for_another_player_or_starts_another_game(sensors, position, rules):
    for seed in range(3):
        rig = relaxed(sensors, position, seed=seed, rules=rules)
        game = rig.state["game"]
        drum(rig, 20, random.Random(seed))
        assert (set(rollers(rig)), rig.state["game"]) == ({"red"}, game)


@pytest.mark.parametrize("sensors", ["press", "presence"])
def test_nor_does_it_while_the_marble_is_moved(sensors):
    rig, rng = relaxed(sensors, CHOICE, [3]), random.Random(0)
    drum(rig, 2, rng)
    rig.tap("die", then=0)
    if sensors == "press":
        rig.press("T23", then=0)
    else:
        rig.carry("T20", "T23", then=0)
    drum(rig, 5, rng)
    rig.wait(5)
    assert (rig.red, rollers(rig)) == ("B,B,T7,T23", ["red"])


def test_the_next_player_is_told_to_wait_and_rolls_once_the_die_has_rested():
    rig = relaxed("none", STUCK, [2, 2], names={"yellow": "Nana"})
    rig.tap("die", then=1.49)
    rig.tap("die", then=1.51)
    assert rig.message == "It is Nana's turn: leave the die alone for a moment, then press it."
    rig.tap("die")
    assert rollers(rig) == ["red", "yellow"]


def test_a_slow_press_steps_and_only_a_long_one_plays():
    rig = relaxed("none", CHOICE, [3])
    rig.tap("die")
    rig.tap("die", 1.4)
    assert (rig.position, rig.state["choice"]) == (CHOICE, 1)
    rig.tap("die", 1.6)
    assert rig.red == "B,B,T10,T20"
    rig.tap("undo", 1.9)
    assert rig.position == CHOICE


def test_powering_off_takes_longer_too():
    rig = relaxed("none", CHOICE)
    rig.button("undo", True)
    rig.wait(1)
    rig.button("die", True)
    offs = []
    for seconds in (4.9, 0.2):
        rig.wait(seconds)
        offs.append(PowerOff() in rig.effects)
    assert offs == [False, True]


@pytest.mark.parametrize(("rest", "faces"), [(0.2, [2]), (1.6, [2, 2])])
def test_an_own_die_is_stepped_with_quick_taps_but_not_on_into_the_next_turn(rest, faces):
    rig = relaxed("none", STUCK, own_die=True)
    for _ in range(2):
        for seconds, then in ((0.1, 0.2), (0.1, 0.2), (1.6, rest)):
            rig.tap("die", seconds, then=then)
    assert [throw.face for throw in rig.table.match.rolls] == faces


def test_drumming_does_not_choose_for_a_player_who_rolled_on_a_phone():
    rig = relaxed("none", CHOICE, [2, 3], turn="blue")
    rig.tap("die", then=1)
    rig.send(Roll())
    for seconds in (0.1, 0.1, 0.1, 1.6):
        rig.tap("die", seconds, then=1)
    assert (rig.position, rig.state["choice"], rig.state["roll"]) == (CHOICE, 0, 3)


def test_a_drummer_is_still_told_of_the_marble_to_move():
    rig = relaxed("none", "red:B,B,B,T7 blue:B,B,B,B", [3], names={"red": "Ida", "blue": "Max"})
    for _ in range(2):
        rig.tap("die")
    assert rig.message.startswith("Ida, move your front marble 3. It is Max's turn: leave the die alone")


def test_nobody_is_asked_to_press_for_a_computer_that_rolls_by_itself():
    rig = relaxed("presence", STUCK, [2], bots={"yellow": "easy"})
    for _ in range(2):
        rig.tap("die")
    assert rig.message.endswith("watch the computer.")


def test_the_pips_fill_while_a_hold_goes_on():
    rig = relaxed("none", CHOICE, [3])
    rig.tap("die", then=1)
    rig.button("die", True)
    assert [sum(map(any, frame.die)) for frame in rig.frames(1.5)][5::8] == [3, 2, 3, 5, 6]


@pytest.mark.parametrize(
    ("position", "roll", "first"),
    [
        ("red:B,B,T7,T20 blue:B,B,B,T8", 1, "T7"),
        ("red:B,B,T7,T46 blue:B,B,B,B", 1, "T46"),
        ("red:B,B,T7,T20 blue:B,B,B,B", 1, "B"),
        ("red:B,T7,T20,H1 blue:B,B,B,B", 2, "T20"),
    ],
)
def test_the_likeliest_move_is_lit_first(position, roll, first):
    rig = Rig("none", position, [roll])
    rig.tap("die")
    assert rig.state["moves"][rig.state["choice"]]["from"] == first


@pytest.mark.parametrize(("after", "tune"), [(1, "step"), (5, "reminder")])
def test_a_tap_that_was_meant_to_roll_is_told_that_the_move_is_unchosen(after, tune):
    rig = Rig("none", CHOICE, [3], names={"red": "Ida"})
    rig.tap("die", then=after)
    rig.tap("die")
    assert rig.message.startswith("Ida has still to choose: hold the die to move your back marble 3")
    assert (rig.tunes[-1], rig.state["roll"], "white" in rig.hues("T7")) == (tune, 3, tune == "reminder")


def with_play_button(*game, **more):
    rig = Rig(*game, **more)
    rig.table = replace(rig.table, has_play_button=True)
    rig.tap("die")
    return rig


def test_the_play_button_plays_the_bright_move_and_never_rolls():
    rig = with_play_button("none", CHOICE, [3])
    assert rig.message == "Red rolled a 3: press play to move your front marble 3, or tap the die for another move."
    rig.tap("die")
    for _ in range(3):
        rig.tap("play")
    assert (rig.red, rollers(rig)) == ("B,B,T10,T20", ["red"])


def test_at_the_relaxed_pace_play_says_why_it_waits_for_a_new_player():
    rig = with_play_button("none", "red:B,B,T7,T20 blue:B,B,T30,T36", [3, 2])
    rig.send(Adjust(pace="relaxed"))
    rig.tap("play")
    rig.send(Roll())
    rig.tap("play", then=1.6)
    assert rig.message == "It is blue's turn: leave the play button alone for a moment, then press it."
    rig.tap("play")
    assert rig.state["turn"] == "red"


def test_a_double_press_of_play_spends_one_die():
    rig = with_play_button("none", "red:B,B,T7,T20 blue:B,B,B,T10", [3, 5], rules="two-dice")
    rig.tap("play", then=0.1)
    rig.tap("play")
    assert rig.state["left"] == (5,)


def test_with_sensors_play_first_lights_a_move_and_a_stuck_one_is_named():
    rig = with_play_button("press", CHOICE, [3])
    rig.tap("play")
    assert (rig.position, rig.state["choice"]) == (CHOICE, 0)
    rig.button("play", True)
    rig.wait(26)
    assert (rig.red, "play button is stuck" in rig.state["health"]["buttons"]) == ("B,B,T10,T20", True)
