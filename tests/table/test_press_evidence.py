"""What `press` sensors make of presses that are no plain move."""

import pytest

from companion.faults.sensors import BROKEN
from companion.table.events import Report, Roll
from tests.support.rig import Rig

START = "red:B,B,T5,T20 blue:B,B,T8,T30"
CAPTURED = "red:B,B,T8,T20 blue:B,B,B,T30"
CHECK = "Check the marbles against the lights, then blue rolls."


def rolled(position=START, face=3, **request):
    rig = Rig("press", position, [face, 2], **request)
    rig.tap("die")
    return rig


@pytest.mark.parametrize("touches", [["T8"], ["T8", "T8"], ["T30", "T30"]])
def test_touching_a_marble_never_replaces_a_move_or_holds_its_owners_roll(touches):
    rig = rolled()
    rig.press("T23", *touches, then=2)
    rig.tap("die")
    assert (rig.position, rig.state["roll"]) == ("red:B,B,T5,T23 blue:B,B,T8,T30", 2)


def test_touching_a_marble_just_past_the_landing_hole_does_not_take_the_move_back():
    rig = rolled("red:C,T37,H3,H4 blue:B,B,B,T41", 6)
    rig.press("T40", then=5)
    rig.press("T41", then=5)
    assert rig.red == "T37,T40,H3,H4"


def test_touching_a_marble_on_one_route_does_not_say_which_marble_moved():
    rig = rolled("red:B,B,T2,T14 blue:B,B,B,T3")
    rig.press("T3", "C")
    assert rig.message.startswith("More than one marble can land there")


@pytest.mark.parametrize("presses", ["T5 T8", "T8 T5", "T7 T8", "blue-B3 T8", "T8 blue-B3"])
def test_with_a_second_press_the_capture_does_replace_it(presses):
    rig = rolled()
    rig.press("T23", *presses.split())
    assert rig.position == CAPTURED


@pytest.mark.parametrize("again", ["T8", "T5 T8", "T5 T6 T7 T8 blue-B3"])
@pytest.mark.parametrize("back", ["T5 T8", "T8 T5", "T8 T5 blue-B3 T8", "blue-B3 T8 T8 T5"])
@pytest.mark.parametrize("restart", ["never", "before", "after"])
def test_a_capture_that_was_undone_and_put_back_is_made_again_like_any_move(restart, back, again):
    rig = rolled()
    rig.press("T8")
    rig.tap("undo")
    if restart == "before":
        rig.restart()
    rig.press(*back.split())
    assert rig.position == START or (restart, back) == ("before", "T5 T8")
    if restart == "after":
        rig.restart()
    rig.press(*again.split())
    assert rig.position == CAPTURED


def test_so_it_is_when_the_marbles_went_back_with_no_press():
    rig = rolled()
    rig.press("T8")
    rig.tap("undo", then=5)
    rig.press("T8")
    assert rig.position == CAPTURED


@pytest.mark.parametrize("setting_up", ["", "T30 T8 T5 T20"])
@pytest.mark.parametrize(("presses", "red"), [("T8", "B,B,T8,T20"), ("T5 T8", "B,B,T8,T20"), ("T23", "B,B,T5,T23")])
def test_and_so_is_any_move_after_undoing_a_new_game(setting_up, presses, red):
    rig = rolled()
    rig.new_game()
    rig.tap("undo")
    rig.press(*setting_up.split())
    assert rig.position == START
    rig.press(*presses.split())
    assert rig.red == red


@pytest.mark.parametrize(
    ("red", "presses", "reason"),
    [
        ("T5,T20", "T30", "None of red's marbles can land there with a 3, so blue's stays."),
        ("T5,T20", "T5 T30", "A 3 takes red's back marble 3 holes, not there."),
        ("T5,T20", "T5 T20", "Red cannot land on their own marble, but you can move your front marble 3."),
        ("T17,T20", "T20", "Red cannot land on their own marble, but you can move your front marble 3."),
        ("T45,H4", "T45 red-H4", "Red cannot land on their own marble, and that one cannot move: red's marble"),
        ("T5,T20", "T21 T22 T23 T24", "A 3 takes red's front marble 3 holes, not 4."),
        ("T5,T20", "T8 red-B3", "A captured marble goes to its own base, so put that one in blue's."),
    ],
)
def test_a_refusal_says_why_the_marble_cannot_land_there(red, presses, reason):
    rig = rolled(f"red:B,B,{red} blue:B,B,T8,T30")
    rig.press(*presses.split())
    assert rig.message.startswith(reason)


def test_what_must_go_back_is_still_asked_for_after_a_restart():
    rig = rolled("red:B,B,T5,T20 blue:B,B,B,T30")
    rig.press("T8", "T23")
    rig.restart()
    assert (rig.message, rig.hues("T5"), rig.hues("T8")) == (
        "Move red's back marble back 3 holes, then blue rolls.",
        {"red"},
        {"white"},
    )


@pytest.mark.parametrize(("answer", "red"), [("T7", "B,B,T5,T10"), ("T5", "B,B,T5,T7")])
def test_a_miscount_into_another_marbles_landing_hole_is_asked_about(answer, red):
    rig = rolled("red:B,B,T5,T7 blue:B,B,B,T30")
    rig.press("T5", "T10", "T10")
    assert rig.message == "Only your front marble can land there: press where yours stood."
    rig.press(answer)
    assert (rig.red, "refusal" in rig.tunes[-1:]) == (red, answer == "T5")


@pytest.mark.parametrize(
    "presses",
    [
        "T21 T22 T23 T24",  # Counted on too far.
        "T23 T20",  # Moved back.
        "T23 T32",  # Blue moved before rolling.
        "T9 T23",  # Blue moved out of turn.
        "T23 T5 red-B3",  # Red's marble was captured out of turn.
        "T23 T30 T23",  # Two changed places.
        "T8 red-B3",  # The victim is in the wrong base.
    ],
)
def test_presses_that_the_move_leaves_unexplained_hold_the_die_until_the_board_has_been_shown(presses):
    rig = rolled()
    rig.press(*presses.split())
    position = rig.position
    rig.tap("die")
    rig.tap("die", then=3)
    assert (rig.state["roll"], rig.message, rig.hues("T30")) == (3, CHECK, {"blue"})
    rig.press("T30", "T24", "blue-B1")
    rig.tap("die")
    assert (rig.position, rig.state["roll"]) == (position, 2)


def test_a_check_outlasts_a_sensor_cable_that_is_pulled_and_put_back():
    rig = rolled()
    rig.press("T23", "T24")
    for health in (BROKEN, "ok"):
        rig.send(Report("sensors", health))
    rig.sense()
    assert str(rig.send(Roll())) == "Check the marbles against the lights first."
    rig.wait(3)
    assert rig.send(Roll()) is None


def test_while_the_board_is_being_checked_a_press_cannot_change_the_move():
    rig = rolled()
    rig.press("T23", "T24")
    rig.tap("die", then=3)
    rig.press("T5", "T8")
    assert (rig.red, rig.message.endswith("or tap undo to change the move.")) == ("B,B,T5,T23", True)
    rig.tap("die", then=2)
    assert rig.state["roll"] == 3
    rig.tap("die")
    assert rig.state["roll"] == 2


def test_a_capture_before_the_first_roll_holds_it_too():
    rig = Rig("press", "red:B,B,T5,T20 blue:B,B,T2,T30")
    rig.press("T2", "T5", "red-B3")
    rig.tap("die")
    assert (rig.state["roll"], rig.message) == (None, "Check the marbles against the lights, then press the die again.")


def test_a_question_that_arises_during_the_check_can_be_answered():
    rig = rolled("red:B,B,T16,T18 blue:B,B,B,T30", 1)
    rig.press("T17", "T18")
    rig.tap("die")
    rig.press("T19", "T18")
    assert rig.red == "B,B,T16,T19"


def test_a_count_over_other_marbles_into_another_landing_hole_is_asked_about():
    rig = rolled("red:B,B,T5,T7 blue:B,B,B,T6")
    rig.press("T6", "T7", "T8", "T9", "T10")
    assert rig.message == "Only your front marble can land there: press where yours stood."


def test_two_marbles_that_change_places_on_the_route_of_a_move_taken_as_made_are_still_felt():
    rig = Rig("press", "red:B,B,B,T5 yellow:B,B,B,T20 blue:B,B,B,T6 green:B,B,B,T7", [3, 5])
    rig.tap("die", then=2)
    rig.tap("die")
    rig.press("T6", "T7", "T25")
    assert rig.message.startswith("Check the marbles")


def test_a_victim_of_a_miscount_is_remembered_after_the_marble_has_gone_on_to_its_hole():
    rig = rolled("red:B,B,T5,T20 blue:B,B,T9,T30")
    rig.press("T9", "T8")
    assert (rig.message, rig.hues("T9"), "Check the marbles" in str(rig.send(Roll()))) == (CHECK, {"blue"}, True)
    rig.wait(2)
    assert rig.send(Roll()) is None


@pytest.mark.parametrize(("counting_on", "roll"), [([], 2), (["T24"], 3)])
def test_after_a_marble_went_too_far_and_came_back_the_die_only_waits_out_a_second_count(counting_on, roll):
    rig = rolled()
    rig.press("T23", "T24", "T23")
    rig.tap("die", then=2)
    rig.press(*counting_on)
    rig.wait(2)
    assert rig.state["roll"] == roll


def test_the_computer_does_not_roll_past_such_presses():
    rig = rolled(bots={"blue": "normal"})
    rig.press("T23", "T24")
    rig.wait(60)
    assert (rig.state["roll"], rig.message.endswith("press the die for the computer.")) == (3, True)


@pytest.mark.parametrize("hole", ["T7", "T9"])
def test_a_lone_move_is_not_taken_as_made_after_its_marble_was_felt_in_another_hole(hole):
    rig = rolled("red:B,B,B,T5 blue:B,B,B,T30")
    rig.press(hole, then=10)
    rig.tap("die")
    assert rig.message == "Red still has a 3 to play: move your front marble 3 and press it down where it lands."


@pytest.mark.parametrize(("blue", "presses"), [("T3", ("T2", "T3")), ("T30", ("T1", "T2"))])
def test_a_lone_move_is_not_taken_as_made_in_the_middle_of_a_count(blue, presses):
    rig = Rig("press", f"red:B,B,T1,T2 blue:B,B,B,{blue}", [5, 4])
    rig.tap("die", then=3)
    rig.press(*presses)
    rig.wait(4)
    rig.tap("die")
    assert (rig.red, rig.state["roll"]) == ("B,B,T1,T2", 5)
    rig.press("T7", "T2", then=2)
    assert rig.red == "B,B,T1,T7"


def test_one_touch_of_a_victim_while_another_move_is_being_counted_holds_the_roll():
    rig = Rig("press", "red:B,B,T12,T23 blue:B,B,B,T25", [2, 3])
    rig.tap("die")
    rig.press("T13", "T25")
    rig.tap("die")
    assert rig.state["roll"] == 2
    assert rig.message.startswith("Check the marbles")


def test_a_marble_that_goes_on_past_the_hole_that_was_asked_about_ends_the_question():
    rig = Rig("press", "red:B,B,T5,T6 blue:B,B,B,T30", [5])
    rig.tap("die")
    rig.press("T5", "T11")
    assert "press where yours stood" in rig.message
    rig.press("T12", "T6", then=2)
    assert rig.red == "B,B,T5,T6"


def test_counting_onto_the_marble_that_has_just_left_the_centre_holds_the_roll():
    rig = Rig("press", "red:B,B,B,C blue:B,B,B,T37", [1, 3])
    rig.tap("die")
    rig.press("T40", then=2)
    rig.press("T38", "T39", "T40", then=5)
    rig.tap("die")
    assert rig.state["roll"] == 1
    assert rig.message.startswith("Check the marbles")


def test_a_victim_in_its_base_does_not_say_which_of_two_marbles_took_it():
    rig = Rig("press", "red:B,B,T0,T24 yellow:B,B,B,C", [5])
    rig.tap("die")
    rig.press("T29", then=2)
    rig.press("C", "yellow-B4")
    assert (rig.red, "press where that marble stood" in rig.message) == ("B,B,T0,T29", True)
    rig.press("T24")
    assert rig.red == "B,B,C,T0"


def test_pressing_the_moved_marble_into_its_place_does_not_end_a_check():
    rig = Rig("press", "red:B,B,T5,T20 blue:B,B,B,T30", [3])
    rig.tap("die")
    rig.press("T8", "T9", "T5", "T9", then=4)
    rig.tap("die")
    rig.press("T8", "T20", "T23", then=2)
    assert rig.red == "B,B,T8,T20"
