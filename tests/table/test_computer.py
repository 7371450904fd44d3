"""Computer seats and the coach, at the table."""

import pytest

from companion.bots.players import LEVELS
from companion.faults.sensors import BROKEN
from companion.games.entries import Rolled
from companion.rules.position import landing
from companion.runtime.thinker import answer
from companion.table.events import Adjust, MakeMove, Report, Roll, Undo
from tests.support.rig import Rig, marbles_of

# With a 3, blue would rather capture on T33 than move from T40.
CHOICE = "red:B,B,T5,T33 blue:B,B,T30,T40"


def computers_turn(sensors, *dice, **request):
    return Rig(sensors, CHOICE, dice, **{"turn": "blue", "bots": {"blue": "normal"}} | request)


def rolls(rig):
    return [row.entry.face for row in rig.rows if isinstance(row.entry, Rolled)]


def test_it_waits_a_moment_rolls_lights_its_one_move_and_waits_for_a_person_to_make_it():
    rig = computers_turn("press", 3)
    rig.wait(1.9)
    assert (rolls(rig), rig.message) == ([], "It is blue's turn: watch the computer.")
    rig.wait(600)
    assert (rolls(rig), rig.position, rig.lit()) == ([3], CHOICE, {"T30", "T31", "T32", "T33"})
    assert rig.state["moves"] == [{"colour": "blue", "from": "T30", "to": "T33", "captures": "red"}]
    rig.press("T33")
    assert rig.red == "B,B,B,T5"


def test_with_no_sensors_a_persons_press_starts_each_roll_and_the_move_stays_lit():
    rig = Rig("none", "red:B,B,B,T5 blue:B,B,T30,T40", [6, 2], turn="blue", bots={"blue": "expert"})
    for count in (0, 1):
        rig.wait(600)
        assert (len(rolls(rig)), "press the die for the computer" in rig.message) == (count, True)
        rig.tap("die")
        assert landing(rig.table.match.past[-1].move) in rig.lit()
    assert rig.state["turn"] == "red"


def test_with_the_sensor_cable_out_or_its_own_die_it_does_not_roll_by_itself():
    unplugged, by_hand = computers_turn("press"), computers_turn("press", own_die=True)
    unplugged.send(Report("sensors", BROKEN))
    for rig in (unplugged, by_hand):
        rig.wait(60)
        assert (rolls(rig), "for the computer" in rig.message) == ([], True)


def test_a_misplayed_move_is_refused_by_press_and_by_phone():
    rig = computers_turn("press", 3)
    rig.wait(3)
    rig.press("T43")
    wants = "The computer wants to move blue's back marble 3, onto red's."
    assert (rig.message, str(rig.send(MakeMove("T40", "T43"))), rig.position) == (wants, wants, CHOICE)
    rig.press("T33", "T43")
    assert "T33" in rig.position.split()[1]


def test_on_presence_sensors_the_lights_insist_on_its_choice_over_another_legal_move():
    rig = computers_turn("presence", 3)
    rig.wait(3)
    rig.carry("T40", "T43", then=5)
    assert (
        rig.message == "The computer wants to move blue's back marble 3, onto red's: "
        "move blue's marble back 3 holes, to the fourth hole after green's start."
    )
    assert (rig.position, {"T43", "T40", "T30", "T33"} <= rig.lit()) == (CHOICE, True)
    rig.carry("T43", "T40")
    rig.carry("T30", "red-B3")
    assert rig.red == "B,B,B,T5"


def test_it_does_not_roll_while_the_board_is_wrong_or_just_after_it_is_put_right():
    rig = computers_turn("presence", 6, 2, turn="red")
    rig.send(Roll())
    rig.carry("T5", "T11")
    rig.send(Roll())
    rig.carry("T11", "T13")
    rig.carry("T40", "T41", then=60)
    rig.carry("T41", "T40", then=1.9)
    assert rolls(rig) == [6, 2]
    rig.wait(0.2)
    assert len(rolls(rig)) == 3


def test_undo_takes_back_a_persons_move_with_the_computers_since_and_the_same_rolls_come_again():
    rig = Rig("none", "red:B,B,B,T5 blue:B,B,T30,T40", [2, 6, 3], bots={"blue": "easy"})
    for _ in range(3):
        rig.tap("die", then=2)
    end = rig.position
    rig.tap("undo", then=60)
    assert (rig.position, rig.state["turn"], rig.state["roll"]) == ("red:B,B,B,T5 blue:B,B,T30,T40", "red", 2)
    rig.tap("die", 0.7)
    for _ in range(2):
        rig.tap("die", then=2)
    assert (rig.position, rolls(rig)) == (end, [2, 6, 3, 6, 3])


def test_undoing_the_computers_first_move_does_not_replay_it():
    rig = computers_turn("none", 3)
    rig.tap("die")
    rig.tap("undo", then=60)
    assert (rig.position, rig.state["phase"]) == (CHOICE, "move")


@pytest.mark.parametrize("interruption", ["undo", "new game"])
def test_a_stale_answer_is_dropped(interruption):
    rig = Rig("none", "red:B,B,B,T5 blue:B,B,T30,T40", [2, 3], bots={"blue": "normal"})
    rig.tap("die", then=2)
    rig.slow_witted = True
    rig.tap("die", then=3)
    assert (rig.message, rig.state["health"]["storage"]) == ("The computer is thinking.", "ok")
    if interruption == "undo":
        rig.send(Undo())
    else:
        rig.new_game(position=CHOICE, turn="blue", bots={"blue": "normal"})
    before = rig.state
    rig.send(answer(rig.questions[0]))
    assert rig.state == before


@pytest.mark.parametrize("sensors", ["none", "press", "presence"])
def test_four_computers_play_a_game_out_as_long_as_a_person_follows_the_lights(sensors):
    bots = dict(zip(("red", "yellow", "blue", "green"), LEVELS, strict=True))
    rig = Rig(sensors, turn=None, rules="pressman", teams=True, bots=bots)
    for _ in range(2000):
        rig.wait(2.6)
        if rig.state["winners"]:
            return
        if sensors == "none":
            rig.tap("die")
        elif rig.table.moves:
            (move,) = rig.table.moves
            assert landing(move) in rig.lit()
            if sensors == "press":
                rig.press(landing(move))
            else:
                rig.sense(off=[landing(move)])
                rig.sense(off=rig.active, on=marbles_of(rig.table.game.position.after(move)))
    pytest.fail(rig.message)


def test_the_coach_is_off_until_a_seat_asks_and_then_its_move_shines_brighter_and_binds_nobody():
    rig = Rig("press", "red:B,B,T5,T30 blue:B,B,T33,H4", [3])
    rig.send(Adjust(coach=frozenset(["blue"])))
    rig.tap("die")
    assert (rig.state["advice"], {"T5", "T30"} <= rig.lit(at_least=255)) == (None, True)
    rig.send(Adjust(coach=frozenset(["red"])))
    best = rig.table.moves[rig.state["advice"]["index"]]
    (other,) = set(rig.table.moves) - {best}
    assert ({"T5", "T30"} & rig.lit(at_least=200), other.origin in rig.lit()) == ({best.origin}, True)
    rig.press(landing(other))
    assert rig.table.match.past[-1].move == other
