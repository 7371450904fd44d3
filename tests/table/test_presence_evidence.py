"""What `presence` sensors make of the touches, where the filled holes alone would mislead."""

import pytest

from companion.table.events import Correct, MakeMove, Roll
from tests.support.rig import Rig

NEIGHBOURS = "red:B,B,T5,T20 blue:B,B,T8,T9"
NO_CAPTURE = "red:B,B,T5,T20 blue:B,B,T9,T30"
ONE_CAPTURE = "red:B,B,T5,T20 blue:B,B,T8,T30"
ONTO_T9 = ["-T5 -T9 +T9 +blue-B3", "-T9 -T5 +T9 +blue-B3", "-T9 +blue-B3 -T5 +T9"]


def rolled(position, *faces):
    rig = Rig("presence", position, faces)
    rig.tap("die")
    return rig


def problem(rig):
    found = rig.state["problem"]
    return found and (set(found["remove"]), set(found["fill"]))


@pytest.mark.parametrize("pause", [0.2, 2])
@pytest.mark.parametrize("edges", ONTO_T9)
@pytest.mark.parametrize("position", [NEIGHBOURS, NO_CAPTURE])
def test_a_miscount_onto_an_opponent_is_refused_and_the_repair_puts_each_colour_back(position, edges, pause):
    rig = rolled(position, 3)
    rig.edges(edges, pause, then=2)
    assert (rig.position, problem(rig)) == (position, ({"T9", "blue-B3"}, {"T5", "T9"}))
    assert rig.message.startswith("A 3 takes red's back marble 3 holes, not 4: move red's marble back 4 holes, to the")
    assert (rig.hues("T9"), rig.hues("T5")) == ({"white", "blue"}, {"red"})
    rig.edges("-T9 +T5 -blue-B3 +T9")
    assert (rig.position, problem(rig), rig.state["seq"]) == (position, None, 2)


def test_filling_the_right_holes_with_the_wrong_colours_is_no_repair():
    rig = rolled(NO_CAPTURE, 3)
    rig.edges("-T5 -T9 +T9 +blue-B3", then=2)
    rig.edges("-blue-B3 +T5", then=5)
    assert "T9" in problem(rig)[0]


def test_a_miscounted_capture_may_go_straight_on_to_the_right_one():
    rig = rolled(NEIGHBOURS, 3)
    rig.edges("-T5 -T9 +T9 +blue-B3", then=2)
    rig.edges("-T9 -T8 +T8 +T9")
    assert (rig.position, problem(rig)) == ("red:B,B,T8,T20 blue:B,B,B,T9", None)


@pytest.mark.parametrize("edges", ["-T5 +blue-B3", "-T5 -T8 -T9 +T8 +T9 +blue-B3"])
@pytest.mark.parametrize("answer", ["T8", "T9"])
def test_where_the_touches_fit_the_capture_and_the_miscount_alike_the_table_asks(edges, answer):
    rig = rolled(NEIGHBOURS, 3, 2)
    rig.edges(edges, then=5)
    rig.tap("die", then=5)
    assert (rig.position, problem(rig), rig.lit()) == (NEIGHBOURS, None, {"T8", "T9"})
    assert "either blinking hole: lift it and put it back" in rig.message
    rig.edges(f"-{answer} +{answer}")
    if answer == "T8":
        assert (rig.red, problem(rig)) == ("B,B,T8,T20", None)
    else:
        assert (rig.position, "T9" in problem(rig)[0]) == (NEIGHBOURS, True)


def test_a_phone_answers_that_question_too():
    rig = rolled(NEIGHBOURS, 3)
    rig.edges("-T5 +blue-B3")
    rig.send(MakeMove("T5", "T8"))
    rig.wait(5)
    assert (rig.red, problem(rig)) == ("B,B,T8,T20", None)


def test_an_illegal_capture_too_fast_to_feel_points_at_the_victims_within_reach():
    rig = rolled(NO_CAPTURE, 3)
    rig.edges("-T5 +blue-B3", then=2)
    assert problem(rig) == ({"T9", "blue-B3"}, {"T5", "T9"})


@pytest.mark.parametrize("edges", ["-T17 -T20 +T20 +red-B3", "-T17 +red-B3"])
@pytest.mark.parametrize("red_has_rolled", [False, True])
def test_a_capture_out_of_turn_is_refused_as_that(edges, red_has_rolled):
    start = "red:B,B,T5,T20 blue:B,B,T17,T30"
    rig = rolled(start, 3) if red_has_rolled else Rig("presence", start)
    rig.edges(edges, then=2)
    assert (rig.position, problem(rig)) == (start, ({"T20", "red-B3"}, {"T17", "T20"}))
    assert rig.message.startswith("That marble is blue's, and it is red's turn: move blue's marble back 3 holes")


@pytest.mark.parametrize("edges", ["-T9 -T12 +T12 +red-B3", "-T12 +red-B3 -T9 +T12", "-T9 +red-B3"])
def test_a_victim_in_the_wrong_base_is_sent_to_its_own(edges):
    rig = rolled("red:B,B,T1,T9 blue:B,B,T12,T30", 3)
    rig.edges(edges, then=2)
    assert (problem(rig), rig.hues("blue-B3")) == (({"red-B3"}, {"blue-B3"}), {"blue"})
    assert rig.message.endswith("take blue's out of red's base and put it in blue's base.")
    rig.edges("-red-B3 +blue-B4")
    assert (rig.position, problem(rig)) == ("red:B,B,T1,T12 blue:B,B,B,T30", None)


def test_another_marble_of_that_base_will_not_do():
    rig = rolled("red:B,B,T1,T9 blue:B,B,T12,T30", 3)
    rig.edges("-T9 -T12 +T12 +red-B3", then=2)
    rig.edges("-red-B1 +blue-B3", then=2)
    assert {"red-B3", "blue-B3"} <= problem(rig)[0]


def test_no_roll_follows_two_marbles_changing_places_until_both_were_lifted():
    rig = Rig("presence", ONE_CAPTURE, [3])
    rig.edges("-T5 -T8 +T8 +T5")
    rig.tap("die", then=5)
    assert (rig.state["roll"], problem(rig)) == (None, ({"T5", "T8"}, {"T5", "T8"}))
    assert "changed places" in str(rig.send(Roll()))
    rig.edges("-T5 +T5")
    assert problem(rig) == ({"T8"}, {"T8"})
    rig.edges("-T8 +T8")
    rig.tap("die", then=3)
    assert rig.state["roll"] == 3


def test_a_repair_in_the_hole_of_a_capture_that_was_passed_up_does_not_change_the_move():
    rig = Rig("presence", "red:B,B,B,T0 yellow:B,B,B,T3 blue:B,B,C,T5", [5])
    rig.tap("die")
    rig.edges("-T0 -C +C +blue-B3")
    made = rig.position
    rig.edges("-T5 +blue-B4 -T3 +T5", then=2)
    rig.edges("-blue-B4 +T3 -T5 +T5", then=2)
    assert (rig.position, rig.red, problem(rig)) == (made, "B,B,B,C", None)


def test_a_capture_that_is_hurried_back_and_made_again_by_a_fast_swap_asks_which():
    rig = Rig("presence", "red:B,B,B,T0 blue:B,B,C,T5", [5])
    rig.tap("die")
    rig.edges("-T0 -C +C +blue-B3")
    rig.edges("-C +T0 -blue-B3")
    rig.edges("+C -T0 +blue-B3", pause=0.05)
    assert "either blinking hole" in rig.message
    rig.edges("-T5 +T5")
    assert (rig.red, problem(rig)) == ("B,B,B,T5", None)


def test_the_repair_of_a_capture_out_of_turn_is_not_taken_for_a_victim_in_the_wrong_base():
    rig = rolled("red:B,B,B,C blue:B,B,B,T40", 6)
    rig.edges("-T40 -C +C +red-B4", then=2)
    rig.edges("-C +T40")
    assert problem(rig) == ({"red-B4"}, {"C"})


@pytest.mark.parametrize("word", ["hold", "fix"])
def test_players_may_vouch_for_the_colours(word):
    rig = Rig("presence", ONE_CAPTURE, [3])
    rig.edges("-T5 -T8 +T8 +T5", then=2)
    rig.tap("die", 3.1) if word == "hold" else rig.send(Correct(ONE_CAPTURE, "red"))
    rig.wait(2)
    assert (problem(rig), rig.state["ignored"]) == (None, [])


def test_after_a_knock_mended_from_memory_the_roll_waits_while_the_colours_show():
    rig = Rig("presence", ONE_CAPTURE, [3])
    rig.edges("-T5 -T8 -T30 +T8 +T5 +T30")
    rig.tap("die")
    assert (problem(rig), rig.state["roll"], rig.hues("T8")) == (None, None, {"blue"})
    assert rig.message == "Check the marbles against the lights, then red rolls."
    rig.wait(2)
    assert rig.state["roll"] == 3


@pytest.mark.parametrize(("own_die", "then"), [(False, 0.05), (False, 0.5), (True, 0.5)])
def test_a_roll_from_a_phone_also_waits_while_mixed_colours_show(own_die, then):
    rig, roll = Rig("presence", ONE_CAPTURE, [3], own_die=own_die), Roll(face=3 if own_die else None)
    rig.edges("-T5 -T8 -T30 +T8 +T5 +T30", then=then)
    assert "Check the marbles" in str(rig.send(roll))
    rig.wait(3)
    assert (rig.send(roll), rig.state["roll"]) == (None, 3)


def test_your_own_die_is_not_entered_by_the_button_while_mixed_colours_show():
    rig = Rig("presence", ONE_CAPTURE, own_die=True)
    rig.edges("-T5 -T8 -T30 +T8 +T5 +T30")
    rig.tap("die")
    assert rig.table.selection is None
    rig.wait(3)
    rig.tap("die")
    assert rig.table.selection is not None


@pytest.mark.parametrize("edges", ["-T30 +T30 -T20 +T23", "-T20 -T30 +T30 +T23", "-blue-B1 -T20 +T23 +blue-B4"])
def test_a_player_who_toys_with_their_own_marble_does_not_hold_up_a_move(edges):
    rig = rolled(ONE_CAPTURE, 3, 2)
    rig.edges(edges)
    rig.tap("die")
    assert (rig.red, rig.state["roll"]) == ("B,B,T5,T23", 2)


@pytest.mark.parametrize("restart", [False, True])
def test_after_undoing_a_capture_the_lights_lead_each_colour_home(restart):
    rig = rolled(ONE_CAPTURE, 3)
    rig.edges("-T5 -T8 +T8 +blue-B3")
    rig.tap("undo")
    if restart:
        rig.restart()
    rig.wait(2)
    assert problem(rig) == ({"T8", "blue-B1" if restart else "blue-B3"}, {"T5", "T8"})
    rig.edges("-blue-B3 +T5", then=2)
    assert "T8" in problem(rig)[0]


def test_a_capture_moved_back_by_its_own_player_needs_no_proof():
    rig = rolled(ONE_CAPTURE, 3)
    rig.edges("-T5 +blue-B3")
    rig.edges("-blue-B3 +T5", then=2)
    assert (rig.position, problem(rig)) == (ONE_CAPTURE, None)
