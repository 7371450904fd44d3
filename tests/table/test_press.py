import pytest

from companion.faults.sensors import BROKEN
from companion.table.events import Adjust, Correct, MakeMove, Report, Sensed
from tests.support.rig import Rig

TWO = "red:B,B,T7,T20 blue:B,B,B,B"
# With a 3, both marbles can end in the centre.
RIVALS = "red:B,B,T2,T14 blue:B,B,B,B"
# With a 6, the marble in the centre lands on T40, which the other one crosses on its way to T43.
CROSSING = "red:C,T37,H3,H4 blue:B,B,B,B"


def rolled(position, face, *more, **request):
    rig = Rig("press", position, [face, *more], **request)
    rig.tap("die")
    return rig


def test_pressing_a_landing_hole_makes_that_move():
    rig = rolled(TWO, 3)
    rig.press("T23", then=0)
    assert (rig.red, rig.state["turn"]) == ("B,B,T7,T23", "blue")


@pytest.mark.parametrize(
    ("red", "face", "hole", "after"), [("B,B,B,B", 6, "T0", "B,B,B,T0"), ("B,B,B,T45", 3, "red-H2", "B,B,B,H2")]
)
def test_entering_and_going_home_are_pressed_like_any_move(red, face, hole, after):
    rig = rolled(f"red:{red} blue:B,B,B,B", face)
    rig.press(hole)
    assert rig.red == after


def test_pressing_a_marble_narrows_the_hints_to_it_and_binds_nobody():
    rig = rolled(TWO, 3)
    rig.press("T20")
    assert (rig.lit(), rig.position) == ({"T20", "T21", "T22", "T23"}, TWO)
    rig.press("T10")
    assert (rig.red, rig.message) == (
        "B,B,T10,T20",
        "Only red's back marble can land there, so that is the one that has moved.",
    )


def test_where_two_moves_end_in_a_hole_both_marbles_blink_until_one_is_named():
    rig = rolled(RIVALS, 3)
    rig.press("C", then=30)
    assert (rig.position, rig.hues("T2"), rig.hues("T14")) == (RIVALS, {"red", None}, {"red", None})
    rig.press("T14")
    assert rig.red == "B,B,C,T2"


@pytest.mark.parametrize("first", ["T14", "T16"])
def test_a_press_on_the_marble_or_its_route_settles_that_beforehand(first):
    rig = rolled(RIVALS, 3)
    rig.press(first, "C")
    assert rig.red == "B,B,C,T2"


def test_a_landing_hole_on_another_route_waits_a_second_for_more_presses():
    rig = rolled(CROSSING, 6)
    rig.press("T40", then=0.9)
    assert rig.position == CROSSING
    rig.wait(0.1)
    assert rig.red == "T37,T40,H3,H4"


@pytest.mark.parametrize(("first", "pause"), [(37, 3), (38, 3), (40, 0.5)])
def test_tapping_along_a_route_across_another_landing_hole_makes_only_the_move_meant(first, pause):
    rig = rolled(CROSSING, 6)
    rig.press(*(f"T{n}" for n in range(first, 44)), then=pause)
    assert (rig.red, rig.state["seq"]) == ("C,T43,H3,H4", 3)


def test_tapping_on_after_a_long_pause_takes_back_the_move_that_the_pause_made():
    rig = rolled(CROSSING, 6)
    rig.press("T40", "T41", then=2)
    assert rig.position == CROSSING
    rig.press("T42", "T43")
    assert rig.red == "C,T43,H3,H4"


def test_pressing_a_crossed_hole_twice_insists_on_landing_there():
    rig = rolled(CROSSING, 6)
    rig.press("T37", "T40", "T40", then=1.5)
    assert rig.red == "T37,T40,H3,H4"


def test_a_die_press_during_the_wait_gives_the_move_and_then_the_roll():
    rig = rolled(CROSSING, 6, 2)
    rig.press("T40")
    rig.tap("die", then=5)
    assert (rig.red, rig.state["roll"]) == ("T37,T40,H3,H4", 2)


def test_undo_during_the_wait_cancels_that_move_and_no_earlier_one():
    rig = rolled(CROSSING, 6)
    rig.press("T40")
    rig.tap("undo", then=5)
    assert (rig.position, rig.state["seq"]) == (CROSSING, 2)


def test_before_the_next_roll_another_landing_hole_replaces_the_move_and_the_lights_say_so():
    rig = rolled(TWO, 3, 2)
    rig.press("T10", "T10", "T23")
    assert (rig.red, rig.hues("T10"), rig.hues("T23")) == ("B,B,T7,T23", {"white"}, {"red"})
    assert rig.message == "The move is changed: put the other marble back, and move red's front marble 3."
    rig.tap("die")
    rig.press("T10")
    assert (rig.red, rig.message) == ("B,B,T7,T23", "Red has to roll first.")


def test_replacing_a_capture_shows_what_to_put_back():
    rig = rolled("red:B,B,T5,T10 blue:B,B,T13,T30", 3)
    rig.press("T13", "T8", then=0.5)
    assert (rig.hues("T10"), rig.hues("T13")) == ({"red"}, {"blue"})
    rig.wait(60)
    assert rig.message == "Move red's front marble back 3 holes and put blue's in its place, then blue rolls."


def test_pressing_the_marbles_back_after_undoing_a_capture_does_not_replay_it():
    rig = rolled("red:B,B,T5,T10 blue:B,B,T13,T30", 3)
    rig.press("T13")
    rig.tap("undo")
    rig.press("T10", "T13")
    assert rig.red == "B,B,T5,T10"
    rig.press("T13")
    assert rig.red == "B,B,T5,T13"


@pytest.mark.parametrize("order", [["T13", "T10"], ["T13", "T10", "blue-B3", "T13"]])
def test_the_marbles_of_an_undone_capture_may_be_pressed_back_in_any_order(order):
    rig = rolled("red:B,B,T5,T10 blue:B,B,T13,T30", 3)
    rig.press("T13")
    rig.tap("undo")
    rig.press(*order)
    assert (rig.red, rig.state["seq"], "refusal" in rig.tunes) == ("B,B,T5,T10", 4, False)


@pytest.mark.parametrize(
    ("start", "move", "back"),
    [
        ("red:B,B,T5,T10 blue:B,B,T13,T30", "T13", "T12 T11 T10 T13"),
        ("red:B,B,T5,T10 blue:B,B,T13,T30", "T13", "die T10 T13"),
        (TWO, "T10", "T10 T9 T8 T7"),
        (RIVALS, "T2 C", "C T2"),
        ("red:B,B,B,T7 blue:B,B,B,B", "T10", "T7 die"),
    ],
)
def test_counting_a_marble_back_or_an_eager_die_after_an_undo_makes_no_move(start, move, back):
    rig = rolled(start, 3, 2, bots={"blue": "normal"})
    rig.press(*move.split())
    rig.tap("undo", then=2.5)
    for step in back.split():
        rig.tap("die") if step == "die" else rig.press(step, then=3)
    assert (rig.position, rig.state["phase"], "refusal" in rig.tunes) == (start, "move", False)


def test_pressing_back_the_marble_of_a_replaced_move_keeps_the_new_one_and_the_computer_waits_for_it():
    rig = rolled(TWO, 3, 2, bots={"blue": "normal"})
    rig.press("T10", "T23", then=1.5)
    rig.press("T10", "T7", then=5)
    assert (rig.red, rig.state["roll"]) == ("B,B,T7,T23", 3)
    rig.wait(3)
    assert rig.state["roll"] == 2


def test_a_second_undo_still_shows_the_whole_board_and_the_computer_waits_for_a_press():
    rig = rolled(TWO, 3, bots={"blue": "normal"})
    rig.press("T10")
    rig.send(Correct("red:B,B,T10,T25 blue:B,B,B,T35", "red", False))
    rig.tap("undo", then=600)
    assert rig.message.endswith("then press the die for the computer.")
    rig.tap("undo")
    assert (rig.position, {"T7", "T20", "blue-B4"} <= rig.lit()) == (TWO, True)


@pytest.mark.parametrize("pressed_in_time", [False, True])
def test_a_late_press_for_a_move_chosen_by_phone_is_not_a_capture_of_it(pressed_in_time):
    rig = rolled("red:B,B,T7,T20 blue:B,B,B,T8", 3, 2)
    rig.send(MakeMove("T7", "T10"))
    rig.press(*["T10"] * pressed_in_time)
    rig.tap("die")
    rig.press("T10")
    assert rig.red == ("B,B,B,T20" if pressed_in_time else "B,B,T10,T20")


@pytest.mark.parametrize("fault", [Report("sensors", BROKEN), Adjust(ignored=frozenset({"T10"}))])
def test_a_lone_move_that_cannot_be_pressed_is_told_in_full(fault):
    rig = rolled("red:B,B,B,T7 blue:B,B,B,B", 3, 2)
    rig.send(fault)
    assert rig.message == "Red rolled a 3: move your front marble 3, then press the die."
    rig.wait(2)
    rig.tap("die")
    assert (rig.red, rig.state["roll"]) == ("B,B,B,T10", 2)


def test_pressing_another_players_marble_back_is_not_a_capture_of_it():
    start = "red:B,B,T2,T10 blue:B,B,B,T13"
    rig = rolled(start, 3, 2, bots={"blue": "normal"})
    rig.press("T5", then=3)
    rig.press("T15")
    rig.tap("undo")
    rig.press("T15", "T13", "T2", then=5)
    assert (rig.position, rig.state["phase"]) == (start, "move")


def test_pressing_a_marble_back_does_not_choose_it_for_the_next_move():
    rig = rolled(RIVALS, 3)
    rig.press("T5")
    rig.tap("undo")
    rig.press("T2", "C", "T14")
    assert rig.red == "B,B,C,T2"


def test_one_press_makes_an_undone_move_again_unless_the_marble_then_goes_back():
    rig = rolled(TWO, 3)
    rig.press("T10")
    rig.tap("undo")
    rig.press("T10")
    assert rig.red == "B,B,T10,T20"
    rig.press("T7")
    assert (rig.position, rig.state["phase"]) == (TWO, "move")


def test_the_marbles_of_a_game_that_is_brought_back_may_be_pressed_into_place():
    start = "red:B,B,T5,T10 blue:B,B,T13,T30"
    rig = rolled(start, 3)
    rig.new_game()
    rig.tap("undo")
    rig.press("T30", "T13", "T10", "T5")
    assert (rig.position, "refusal" in rig.tunes) == (start, False)


def test_a_late_press_for_a_move_taken_as_made_is_not_the_next_players_move():
    rig = rolled("red:B,B,B,T7 blue:B,B,T8,T30", 3, 2)
    rig.wait(2)
    rig.tap("die")
    rig.press("T9", "T10")
    assert (rig.state["phase"], rig.message) == ("move", "If that was the move that is due now, press it again.")
    rig.press("T10")
    assert rig.position == "red:B,B,B,B blue:B,B,T10,T30"


@pytest.mark.parametrize("steps", ["+hole +die -die -hole +hole", "+hole -hole +die +hole"])
def test_a_double_press_with_the_next_roll_inside_it_is_not_a_capture(steps):
    rig = rolled("red:B,B,B,T7 blue:B,B,T8,T30", 3, 2)
    for step in steps.split():
        down = step[0] == "+"
        rig.button("die", down) if "die" in step else rig.sense(**{"on" if down else "off": ["T10"]})
        rig.wait(0.08)
    assert (rig.red, rig.state["roll"]) == ("B,B,B,T10", 2)


def test_an_early_die_press_waits_out_a_slow_count():
    rig = rolled("red:C,T39,H3,H4 blue:B,B,B,B", 6, 2)
    rig.press("T40", then=1.5)
    rig.tap("die", then=1)
    rig.press("T41", "T42", "T43", "T44", "T45")
    assert (rig.red, rig.state["roll"]) == ("C,T45,H3,H4", 6)


def test_in_the_middle_of_a_change_of_mind_the_die_asks_once():
    rig = rolled(TWO, 3, 2)
    rig.press("T10", "T20")
    rig.tap("die", then=2)
    assert rig.state["roll"] == 3
    rig.press("T23")
    rig.tap("die")
    assert (rig.red, rig.state["roll"]) == ("B,B,T7,T23", 2)


def test_a_flickering_switch_is_ignored_and_named_until_it_is_quiet():
    rig = rolled(TWO, 3)
    rig.press(*["T40"] * 8, then=0.05)
    assert "T40 is ignored" in rig.state["health"]["sensors"]
    rig.wait(10)
    assert rig.state["health"]["sensors"] == "ok"


def test_with_the_cable_out_the_message_says_how_to_choose_by_button():
    rig = rolled(RIVALS, 3)
    rig.press("C")
    rig.send(Report("sensors", BROKEN))
    assert "tap the die" in rig.message


def test_a_change_of_mind_that_could_be_two_moves_is_asked_about():
    rig = rolled(RIVALS, 3)
    rig.press("T5", "C")
    assert (rig.position, rig.state["phase"]) == (RIVALS, "move")
    rig.press("T2")
    assert rig.red == "B,B,C,T14"


def test_a_later_press_in_a_hole_that_two_moves_end_in_asks_again():
    rig = rolled(RIVALS, 3)
    rig.press("T2", "C", "C", then=0.7)
    assert rig.red == "B,B,C,T14"
    rig.press("C", "T14")
    assert rig.red == "B,B,C,T2"


def test_a_marble_moved_but_not_pressed_is_never_guessed_at():
    rig = rolled(TWO, 3)
    for _ in range(5):
        rig.tap("die", then=3)
    assert (rig.position, rig.state["seq"]) == (TWO, 2)


@pytest.mark.parametrize(
    ("hole", "reason"),
    [
        ("T13", "None of red's marbles can land there with a 3."),
        ("T7", "Red's own front marble is in the way."),
        ("T30", "None of red's marbles can land there with a 3, so blue's stays."),
        ("red-B2", "It takes a 1 or 6 to leave base."),
        ("green-H1", "That is green's home, and red is to move."),
    ],
)
def test_any_other_hole_gets_a_short_refusal_with_the_reason(hole, reason):
    rig = rolled("red:B,B,T7,T9 blue:B,B,B,T30", 3)
    before = rig.state
    rig.press(hole)
    assert (rig.message, rig.hues(hole), rig.tunes[-1]) == (reason, {"white", None}, "refusal")
    rig.wait(3)
    assert rig.state == before


def test_pressing_a_captured_marble_into_its_base_is_no_mistake():
    rig = rolled("red:B,B,B,T7 blue:B,B,B,T10", 3)
    rig.press("T10", "blue-B4")
    assert rig.message == "Send blue's marble back to its base, then blue rolls."


def test_a_hand_on_two_landing_holes_makes_neither_move():
    rig = rolled(TWO, 3)
    rig.sense(on=["T10", "T23"])
    assert (rig.position, rig.message) == (TWO, "Press one landing hole at a time.")


def test_a_jammed_switch_counts_once_the_rest_work_and_the_page_names_it():
    rig = rolled(TWO, 3)
    rig.sense(on=["T10"])
    rig.wait(10)
    assert "T10" in rig.state["health"]["sensors"]
    rig.press("T23")
    assert rig.red == "B,B,T7,T23"
    rig.sense(off=["T10"])
    assert (rig.red, rig.state["health"]["sensors"]) == ("B,B,T7,T23", "ok")


def test_a_switch_that_is_down_when_the_cable_comes_back_was_not_pressed():
    rig = rolled(TWO, 3)
    rig.send(Report("sensors", BROKEN))
    rig.send(Report("sensors", "ok"))
    rig.send(Sensed(frozenset({"T10"})))
    assert rig.position == TWO
