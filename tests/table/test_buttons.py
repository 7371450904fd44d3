import pytest

from companion.games.entries import Rolled
from companion.table.events import Button, HeldAtStart, MakeMove, PowerOff, Roll, Undo
from tests.support.rig import Rig, base

LONE = "red:B,B,B,T7 blue:B,B,B,B"
TWO = "red:B,B,T7,T20 blue:B,B,B,B"
NEARLY = "red:T44,H2,H3,H4 blue:B,B,B,B"


def rolls(rig):
    return [row.entry.face for row in rig.rows if isinstance(row.entry, Rolled)]


def test_the_die_starts_a_game_and_then_rolls_for_the_lead():
    rig = Rig("none", dice=[2, 6, 3, 1])
    rig.tap("die")
    assert (rig.state["phase"], rig.state["turn"], rolls(rig)) == ("opening", "red", [])
    for _ in range(4):
        rig.tap("die")
    assert rig.message == "Yellow takes the lead: press the die."


@pytest.mark.parametrize("sensors", ["none", "press"])
def test_the_die_rolls_as_it_goes_down_and_that_press_is_spent(sensors):
    rig = Rig(sensors, TWO, [3])
    rig.button("die", True)
    assert rig.state["roll"] == 3
    rig.wait(5)
    rig.button("die", False)
    assert (rig.position, rig.state["choice"]) == (TWO, 0 if sensors == "none" else None)


def test_a_second_press_within_four_tenths_of_a_second_is_spent_too():
    rig = Rig("none", "red:B,B,B,B blue:B,B,B,B", [2, 3])
    rig.tap("die", 0.1, then=0.29)
    rig.tap("die", 1, then=0)
    assert rolls(rig) == [2]
    rig.tap("die")
    assert rolls(rig) == [2, 3]


def test_a_roll_with_no_move_passes_by_itself():
    rig = Rig("press", "red:B,B,B,B blue:B,B,B,B", [4])
    rig.tap("die")
    assert rig.message == "Red cannot move with a 4, so it is blue's turn: press the die."
    assert rig.tunes[-1] == "passed"


def test_with_no_sensors_a_lone_move_is_taken_as_made_and_the_die_waits_two_seconds():
    rig = Rig("none", LONE, [3, 2])
    rig.tap("die", then=1.8)
    assert (rig.red, rig.message) == ("B,B,B,T10", "Red, move your front marble 3, then blue rolls.")
    rig.tap("die", then=60)
    assert rolls(rig) == [3]
    assert rig.lit() == {"T7", "T8", "T9", "T10"} | base("blue")
    rig.tap("die")
    assert (rolls(rig), rig.lit()) == ([3, 2], base("red"))


@pytest.mark.parametrize(("taps", "red"), [(0, "B,B,T7,T23"), (1, "B,B,T10,T20"), (2, "B,B,T7,T23")])
def test_with_no_sensors_taps_step_and_a_hold_plays_the_lit_move(taps, red):
    rig = Rig("none", TWO, [3])
    for _ in range(1 + taps):
        rig.tap("die", 0.55)
    assert len(rig.lit(at_least=200) & {"T10", "T23"}) == 1
    rig.button("die", True)
    rig.wait(0.61)
    assert rig.red == red
    rig.wait(3)
    rig.button("die", False)
    assert rolls(rig) == [3]


def test_with_sensors_the_first_press_only_reminds_and_a_hold_needs_a_choice():
    rig = Rig("press", TWO, [3])
    rig.tap("die")
    rig.tap("die", 1)
    assert rig.message.startswith("Red still has a 3 to play")
    rig.tap("die", 1)
    assert (rig.position, rig.state["choice"]) == (TWO, None)
    rig.tap("die")
    rig.tap("die")
    rig.tap("die", 0.7)
    assert rig.red == "B,B,T7,T23"


def test_in_press_a_lone_move_that_has_shown_for_two_seconds_is_taken_by_the_next_roll():
    rig = Rig("press", LONE, [3, 2])
    rig.tap("die", then=1.8)
    rig.tap("die")
    assert rig.position == LONE
    rig.tap("die")
    assert (rig.red, rolls(rig)) == ("B,B,B,T10", [3, 2])


def test_a_winning_move_taken_as_made_is_followed_by_no_roll():
    rig = Rig("press", NEARLY, [3])
    rig.tap("die", then=2)
    rig.tap("die")
    assert (rig.state["winners"], rolls(rig)) == (("red",), [3])


def test_five_seconds_after_a_win_the_die_starts_a_game_with_the_last_settings():
    rig = Rig("none", NEARLY, [3], rules="pressman", house={"jump_own": True})
    rig.tap("die", then=4.8)
    rig.tap("die")
    assert rig.state["phase"] == "over"
    rig.tap("die")
    assert (rig.state["phase"], rig.position) == ("opening", "red:B,B,B,B blue:B,B,B,B")
    assert (rig.state["rules"], rig.table.game.referee.rules.jump_own) == ("pressman", True)


def test_undo_takes_back_a_move_lights_what_to_put_back_and_replays_nothing():
    rig = Rig("none", "red:B,B,B,T7 blue:B,B,B,T10", [3])
    rig.tap("die")
    rig.tap("undo")
    undoing = "Move red's front marble back 3 holes and put blue's in its place"
    assert rig.message == f"{undoing}, then red plays the 3 again."
    assert (rig.lit(), rig.hues("T7"), rig.hues("T10")) == ({"T7", "T10"}, {"red"}, {"blue"})
    rig.wait(600)
    assert (rig.hues("T10"), rig.message[:28]) == ({"blue"}, "Move red's front marble back")
    assert (rig.position, rig.state["phase"], rig.state["roll"]) == ("red:B,B,B,T7 blue:B,B,B,T10", "move", 3)
    rig.tap("die", 0.7)
    assert rig.red == "B,B,B,T10"


def test_undo_cannot_fish_for_a_six():
    rig = Rig("none", LONE, [3, 2, 4, 5, 6])
    for _ in range(4):
        rig.tap("die", then=2)
    rig.tap("undo")
    rig.tap("undo")
    assert (rig.position, rig.state["roll"]) == (LONE, 3)
    rig.tap("die", 0.7)
    for _ in range(4):
        rig.tap("die", then=2)
    assert rolls(rig) == [3, 2, 4, 5, 2, 4, 5, 6]


def test_undo_takes_back_a_win():
    rig = Rig("none", NEARLY, [3])
    rig.tap("die")
    rig.tap("undo")
    assert (rig.position, rig.state["winners"]) == (NEARLY, ())


def test_with_nothing_to_take_back_undo_says_so():
    rig = Rig("none", LONE)
    rig.tap("undo")
    assert (rig.message, rig.state["seq"]) == ("There is no move to take back.", 1)


def test_holding_undo_lights_the_whole_position_and_takes_nothing_back():
    rig = Rig("none", "red:B,T7,H3,H4 blue:B,B,C,T30", [3])
    rig.tap("die")
    rig.button("undo", True)
    rig.wait(1)
    red, blue = {"red-B1", "T10", "red-H3", "red-H4"}, {"blue-B1", "blue-B2", "C", "T30"}
    assert {hole: rig.hues(hole) for hole in rig.lit()} == {h: {"red" if h in red else "blue"} for h in red | blue}
    rig.button("undo", False)
    assert rig.red == "B,T10,H3,H4"


def new_game_by_buttons(rig):
    rig.button("undo", True)
    rig.wait(1.2)
    rig.tap("die")
    rig.button("undo", False)


def test_undo_and_a_tap_of_the_die_start_a_new_game_and_undo_brings_the_old_one_back():
    rig = Rig("none", TWO, [3, 6, 1])
    rig.tap("die")
    old = rig.state
    new_game_by_buttons(rig)
    assert (rig.state["phase"], rolls(rig)) == ("opening", [3])
    new_game_by_buttons(rig)
    rig.tap("die")
    rig.tap("undo")
    rig.tap("undo", then=10)
    apart_from = {"seq": 0, "message": "", "speech": "", "tip": None}
    assert rig.state | apart_from == old | apart_from
    assert rig.message.startswith("The last game is back")


def test_drumming_on_the_die_with_undo_held_or_starting_game_after_game_cannot_lose_the_real_one():
    rig = Rig("none", TWO)
    rig.button("undo", True)
    for _ in range(5):
        rig.tap("die")
    rig.button("undo", False)
    assert rig.state["seq"] == 2
    for _ in range(20):
        new_game_by_buttons(rig)
    while rig.state["can_undo"]:
        rig.tap("undo")
    assert rig.position == TWO


@pytest.mark.parametrize("first_up", ["die", "undo"])
def test_one_player_tapping_undo_as_another_taps_the_die_is_only_an_undo(first_up):
    rig = Rig("none", "red:B,B,B,T7 blue:B,B,B,B", [3])
    rig.tap("die", then=3)
    for name, down in [("undo", True), ("die", True), (first_up, False), ("die", False), ("undo", False)]:
        rig.button(name, down)
        rig.wait(0.04)
    assert (rig.red, rig.state["phase"], rolls(rig)) == ("B,B,B,T7", "move", [3])


def test_the_first_move_gives_up_the_old_game():
    rig = Rig("none", TWO, [6, 1, 6])
    new_game_by_buttons(rig)
    for _ in range(3):
        rig.tap("die")
    rig.tap("undo")
    assert "no move to take back" in str(rig.send(Undo()))


@pytest.mark.parametrize(("seconds", "off"), [(2.9, False), (3.1, True)])
def test_holding_both_for_three_seconds_powers_off_and_less_does_nothing(seconds, off):
    rig = Rig("none", TWO)
    rig.button("undo", True)
    rig.wait(1.2)
    rig.tap("die", seconds)
    rig.button("undo", False)
    assert (PowerOff() in rig.effects, rig.state["seq"]) == (off, 1)


def test_a_move_from_a_phone_spends_a_hold_that_was_under_way():
    rig = Rig("none", TWO, [6, 3])
    rig.tap("die")
    rig.button("die", True)
    rig.send(MakeMove("T7", "T13"))
    rig.send(Roll())
    rig.wait(1)
    rig.button("die", False)
    assert (rig.red, rig.state["phase"], rig.state["choice"]) == ("B,B,T13,T20", "move", 0)


def test_players_are_called_by_their_names_as_they_wrote_them_and_marbles_by_colour():
    rig = Rig("none", "red:T46,H2,H3,H4 blue:B,B,B,T9", [3, 2, 1], names={"red": "de Vries"})
    said = [rig.message]
    for _ in range(3):
        rig.tap("die", then=2.5)
        said.append(rig.message)
    assert said == [
        "It is de Vries's turn: press the die.",
        "de Vries cannot move with a 3, so it is blue's turn: press the die.",
        "Blue, move your front marble 2, then de Vries rolls.",
        "de Vries wins the game.",
    ]


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_stuck_undo_button_is_named_and_the_die_works_without_it(from_the_start):
    rig = Rig("none", TWO, [3])
    rig.send(HeldAtStart("undo") if from_the_start else Button("undo", True))
    rig.wait(29)
    assert "undo button is stuck" in rig.state["health"]["buttons"]
    rig.tap("die")
    rig.tap("die", 5)
    assert (rig.red, PowerOff() in rig.effects) == ("B,B,T7,T23", False)
    rig.button("undo", False)
    assert (rig.red, "buttons" in rig.state["health"]) == ("B,B,T7,T23", False)


def test_a_stuck_die_rolls_once_is_named_and_leaves_undo_and_phones_working():
    rig = Rig("none", LONE, [3])
    rig.button("die", True)
    rig.wait(29)
    rig.tap("undo")
    assert ("die button is stuck" in rig.state["health"]["buttons"], rolls(rig), rig.position) == (True, [3], LONE)
    assert rig.send(MakeMove("T7", "T10")) is None


def test_the_computer_plays_on_past_a_stuck_undo_button():
    rig = Rig("press", TWO, [3], bots={"red": "easy"})
    rig.button("undo", True)
    rig.wait(30)
    assert rolls(rig) == [3]


def test_another_game_is_offered_only_once_the_die_would_start_it():
    rig = Rig("none", NEARLY, [3])
    rig.tap("die", then=4.8)
    assert rig.message == "Red wins the game."
    rig.wait(0.2)
    assert rig.message == "Red wins the game: press the die for another."


def test_a_die_press_too_soon_after_a_lone_move_is_answered():
    rig = Rig("none", LONE, [3])
    rig.tap("die")
    rig.tap("die", then=0)
    assert (rolls(rig), rig.tunes[-1], rig.hues("T10")) == ([3], "reminder", {"white", None})


def test_with_your_own_die_a_computers_roll_is_asked_to_be_entered_also_after_an_undo():
    rig = Rig("press", TWO, own_die=True, bots={"blue": "easy"})
    rig.send(Roll(face=3))
    rig.press("T10", "T23", then=5)
    assert rig.message == "Move red's back marble back 3 holes, then enter a roll for the computer."


@pytest.mark.parametrize("later", ["a minute", "a restart", "another game"])
def test_the_undo_button_leaves_an_old_result_alone(later):
    rig = Rig("none", NEARLY, [3])
    rig.tap("die", then=60 if later == "a minute" else 6)
    if later == "a restart":
        rig.restart()
    elif later == "another game":
        rig.tap("die")
        rig.tap("undo")
    rig.tap("undo")
    assert (rig.state["winners"], rig.state["refused"]) == (("red",), True)


def test_the_undo_button_does_not_discard_marbles_that_were_placed():
    rig = Rig("none", TWO)
    rig.new_game(position="red:B,B,B,B blue:B,B,B,T9", turn="red", names={"red": "Ann"})
    rig.dice = [2]
    rig.tap("die")
    rig.tap("undo")
    assert (rig.state["names"], rig.message) == ({"red": "Ann"}, "There is no move to take back.")
