"""What `press` sensors make of a throw that may be two moves."""

from functools import partial

import pytest

from tests.support.two_dice import START, rolls_after, thrown

VICTIM = "red:B,B,T7,T20 blue:B,B,T10,T40"
rolled, rolls_on = partial(thrown, "press"), partial(rolls_after, 4)


@pytest.mark.parametrize("pause", [0.2, 2])
@pytest.mark.parametrize(
    ("presses", "outcome"),
    [
        ("T10 T25", "B,B,T10,T25"),
        ("T23 T12", "B,B,T12,T23"),
        ("T15", "B,B,T15,T20"),
        ("T10 T15", "B,B,T15,T20"),
        ("T7 T8 T9 T10 T11 T12 T13 T14 T15", "B,B,T15,T20"),
        ("T8 T9 T10 T11 T12 T21 T22 T23", "B,B,T12,T23"),
    ],
)
def test_any_way_of_playing_the_throw_is_read_however_slowly_it_is_counted(presses, outcome, pause):
    rig = rolled()
    rig.press(*presses.split(), then=pause)
    assert (rolls_on(rig), rig.red) == (True, outcome)


def test_a_second_move_is_never_taken_for_a_change_of_mind():
    rig = rolled()
    rig.press("T10", "T25", then=2)
    assert rig.red == "B,B,T10,T25"
    rig.press("T23")
    assert (rig.red, rig.message) == ("B,B,T10,T25", "With two dice, tap undo to change a move.")


def test_undo_is_the_way_to_change_a_move():
    rig = rolled()
    rig.press("T10", then=2)
    rig.tap("undo")
    rig.press("T7", "T23", "T12", then=2)
    assert (rolls_on(rig), rig.red) == (True, "B,B,T12,T23")


def test_the_die_does_not_roll_over_a_face_that_is_left():
    rig = rolled("red:B,B,B,T7 blue:B,B,B,T40")
    rig.press("T10", then=5)
    assert (rolls_on(rig), rig.state["left"]) == (False, (5,))


@pytest.mark.parametrize(("answer", "blue"), [("T10", "B,B,B,T40"), ("T7", "B,B,T10,T40")])
def test_a_stop_on_a_victim_and_a_count_past_it_press_alike_so_it_asks_even_after_a_die_press(answer, blue):
    rig = rolled(VICTIM)
    rig.press("T10", "T15", then=2)
    rig.tap("die")
    assert (
        rig.message == "Did red stop and capture? "
        "If so, press the hole of that capture again. If not, press where the marble stood."
    )
    assert rig.hues("T10") == rig.hues("T7") == {"red", None}
    rig.press(answer, then=2)
    assert rig.position == f"red:B,B,T15,T20 blue:{blue}"


def test_a_victim_in_its_base_settles_that():
    rig = rolled(VICTIM)
    rig.press("T10", "blue-B3", "T15", then=2)
    assert rig.position == "red:B,B,T15,T20 blue:B,B,B,T40"


def test_an_answer_that_was_the_other_marble_setting_out_is_put_right():
    rig = rolled("red:B,B,T0,T24 blue:B,B,B,T40", (5, 1))
    rig.press("C", "T24", "T25", then=0.5)
    assert (rolls_on(rig), rig.red) == (True, "B,B,C,T25")


def test_a_press_behind_a_count_starts_afresh():
    rig = rolled("red:B,B,T29,T33 blue:B,B,B,T10", (5, 2))
    rig.press("T35", "T36", "T37", then=0.3)
    rig.press("T35", "T34", then=2)
    assert rig.red == "B,B,T34,T35"


def test_a_stray_press_is_not_explained_by_a_second_move_that_had_not_begun():
    rig = rolled("red:B,B,B,B blue:B,B,B,T1", (6, 3))
    rig.press("T2", "T0", "T3", then=2)
    assert (rolls_on(rig), rig.red) == (False, "B,B,B,T3")
    assert rig.message.startswith("Check the marbles")


def test_after_an_undo_a_capture_that_may_be_its_victim_going_back_holds_the_roll():
    rig = rolled(VICTIM)
    rig.press("T23", then=2)
    rig.tap("undo")
    rig.press("T20", then=2)
    rig.press("T10", "T25", then=2)
    assert (rolls_on(rig), rig.position) == (False, "red:B,B,T10,T25 blue:B,B,B,T40")


def test_with_the_sum_another_landing_is_still_a_change_of_mind():
    rig = rolled(house={"dice_use": "sum"})
    rig.press("T15", "T28", then=2)
    assert rig.red == "B,B,T7,T28"


def test_a_team_mate_that_was_counted_onto_and_left_in_its_base_holds_the_roll():
    position = "red:H2,H3,H4,T16 yellow:B,B,B,B blue:B,B,T19,T27 green:B,B,B,B"
    rig = rolled(position, (4, 2), teams=True, house={"jump_partner": False})
    rig.press("T17", "T18", "T19", "blue-B2", "T18", "T31", then=1.5)
    assert (rolls_on(rig), "T19,T31" in rig.position) == (False, True)


@pytest.mark.parametrize("presses", ["T3", "red-B2 T3"])
def test_a_marble_that_can_only_enter_may_be_carried_straight_on(presses):
    rig = rolled("red:B,B,B,B blue:B,B,B,T40", (6, 3))
    rig.press(*presses.split(), then=2)
    assert (rolls_on(rig), rig.red) == (True, "B,B,B,T3")


def test_with_a_choice_it_is_told_to_land_between_the_two_moves():
    rig = rolled(START, (6, 3))
    rig.press("T3")
    assert rig.message == "That is two moves, so land in red's start first."
    rig.press("T0", "T3", then=2)
    assert (rolls_on(rig), rig.red) == (True, "B,T3,T7,T20")


def test_a_pause_that_was_misread_excuses_no_press_between_the_two_moves():
    rig = rolled("red:B,B,T39,H2 blue:B,B,B,T44", (5, 1))
    rig.press("T40", then=2)
    rig.press("T41", "T42", "T43", "T44", "blue-B2")
    rig.press("T40", "T45", then=2)
    assert (rolls_on(rig), rig.red) == (False, "B,B,T45,H2")


def test_an_answer_that_can_neither_land_there_nor_begin_the_second_move_ends_the_question():
    rig = rolled("red:T0,T12,T45,H1 blue:B,B,B,T30", (5, 4))
    rig.press("C", "T45", then=4)
    assert rig.message.startswith("Red rolled a 5 and a 4")
