"""Two dice at a table: the buttons, the pips, the words, undo and restarts. The readers have their own tests."""

from itertools import groupby

import pytest

from companion.games.entries import Rolled
from companion.table.events import Adjust, Correct, MakeMove, Retype, Roll, Undo
from tests.support.rig import Rig

LONE = "red:B,B,B,B blue:B,B,B,T30"
TWO = "red:B,B,T7,T20 blue:B,B,B,T30"


def two_dice(position, *dice, sensors="none", **request):
    return Rig(sensors, position, dice, rules="two-dice", **request)


def faces(rig, seconds=5):
    """What the pips will show, with 0 for dark."""
    return [face for face, _ in groupby(sum(map(any, frame.die)) for frame in rig.frames(seconds))]


def bright(frame):
    return {hole for hole, rgb in frame.holes.items() if max(rgb) > 100 and "blue" not in hole}


def rolls(rig):
    return [row.entry.face for row in rig.rows if isinstance(row.entry, Rolled)]


@pytest.mark.parametrize("dice", [(3, 5), (4, 4)])
def test_the_pips_show_both_faces_in_turn_so_that_a_double_winks(dice):
    rig = two_dice(TWO, *dice)
    rig.tap("die", then=0.3)
    assert faces(rig, 4.9) == [dice[0], 0, dice[1], 0] * 2


def test_once_the_whole_roll_has_been_seen_the_pips_hold_the_face_that_is_left():
    rig = two_dice(TWO, 3, 5)
    rig.tap("die", then=0.3)
    rig.send(MakeMove("T7", "T10"))
    assert faces(rig, 10) == [3, 0, 5, 0, 5]


def test_the_buttons_choose_one_move_and_then_the_other():
    rig = two_dice(TWO, 3, 5)
    rig.tap("die")
    rig.tap("die")
    rig.tap("die", 0.7, then=0)
    assert (rig.red, rig.state["left"], rig.state["turn"]) == ("B,B,T7,T25", (3,), "red")
    left = "a 3 left: hold the die to move your front marble 3, or tap it for another move."
    assert (rig.message, bright(rig.frame)) == (f"Red, move your front marble 5, then you have {left}", {"T20", "T25"})
    assert rig.state["message_in_place"] == f"Red has {left}"
    rig.tap("die")
    assert bright(rig.frame) == {"T7", "T10"}
    rig.tap("die", 0.7)
    assert rig.message == "Red, move your back marble 3, then blue rolls."


def test_one_long_hold_plays_only_one_move():
    rig = two_dice(TWO, 3, 5)
    rig.tap("die")
    rig.tap("die")
    rig.tap("die", 5)
    assert rig.state["left"] == (3,)


def test_two_lone_moves_are_taken_and_lit_in_turn_and_the_die_waits_for_both():
    rig = two_dice(LONE, 6, 3, 2, 2)
    rig.tap("die", then=0.3)
    assert rig.message == "Red, bring a marble out, then move your front marble 3, then blue rolls."
    assert ["T3" in lit for lit, _ in groupby(map(bright, rig.frames(9)))] == [False, True, False, True]
    rig.wait(3)
    rig.tap("die", then=1.2)
    assert rolls(rig) == [(6, 3)]
    rig.tap("die")
    assert rolls(rig) == [(6, 3), (2, 2)]


def test_a_lone_first_move_is_seen_before_a_hold_can_play_the_second_and_comes_round_again():
    rig = two_dice(LONE, 6, 1)
    rig.tap("die")
    rig.tap("die", 0.7, then=0)
    assert (rig.red, rig.state["left"]) == ("B,B,B,T0", (1, 6))
    rig.wait(3)
    assert "you have a 1 or a 6 left" in rig.message
    shown = ["red-B1" in frame.holes for frame in rig.frames(10)]
    assert [first for first, _ in groupby(shown)] == [False, True, False]
    rig.tap("die", 0.7)
    assert rig.red == "B,B,B,T6"


def test_a_capture_by_the_first_of_two_moves_that_are_taken_sounds_and_is_lit():
    rig = two_dice("red:B,B,B,B blue:B,B,B,T0", 6, 3)
    rig.tap("die")
    assert (rig.red, rig.tunes[-1], rig.hues("blue-B4")) == ("B,B,B,T3", "capture", {"blue", None})


def test_a_roll_with_no_move_names_both_faces():
    rig = two_dice(LONE, 3, 5)
    rig.tap("die")
    assert rig.message == "Red cannot move with a 3 and a 5, so it is blue's turn: press the die."


def test_undo_takes_one_move_at_a_time_and_the_next_roll_comes_again():
    rig = two_dice(TWO, 3, 5, 2, 4)
    for command in (Roll(), MakeMove("T7", "T10"), MakeMove("T20", "T25"), Roll()):
        assert rig.send(command) is None
    while rig.state["turn"] != "red" or not rig.state["moves"]:
        rig.tap("undo")
    assert (rig.position, rig.state["left"]) == (TWO.replace("T7", "T10"), (5,))
    assert rig.message == "Move red's front marble back 5 holes, then red plays the 5 again."
    rig.tap("undo")
    assert (rig.position, rig.message[-34:]) == (TWO, "then red plays the 3 and 5 again.".rjust(34))
    rig.send(MakeMove("T7", "T15"))
    rig.send(Roll())
    assert rolls(rig) == [(3, 5), (2, 4), (2, 4)]


def test_faces_that_undo_took_back_come_again_whether_one_die_is_due_or_two():
    rig = two_dice(LONE, 2, 5, 4, 3, 1, turn=None)
    for command in (Correct(LONE, "red"), Roll(), Undo(), Roll(), Roll()):
        rig.send(command)
    assert (rolls(rig), rig.state["turn"]) == ([(2, 5), 2, 5], "blue")

    rig = two_dice(LONE, 2, 5, 4, turn=None)
    for command in (Correct(LONE, "red"), Roll(), Undo(), Roll(), Correct(LONE, "red"), Roll()):
        rig.send(command)
    assert rolls(rig) == [(2, 5), 2, (5, 4)]


@pytest.mark.parametrize("sensors", ["none", "press"])
def test_a_restart_between_the_two_moves_keeps_the_face_that_is_left(sensors):
    rig = two_dice(TWO, 3, 5, sensors=sensors)
    rig.send(Roll())
    rig.send(MakeMove("T7", "T10"))
    moves = rig.state["moves"]
    rig.restart()
    assert (rig.state["moves"], faces(rig), "a 5 left" in rig.message) == (moves, [5], True)


def test_a_restart_does_not_ask_to_put_back_two_moves_that_were_made_again():
    rig = two_dice(TWO, 3, 5)
    both = (MakeMove("T7", "T10"), MakeMove("T20", "T25"))
    for command in (Roll(), *both, Undo(), Undo(), *both):
        rig.send(command)
    rig.restart()
    assert rig.message == "Red, move your front marble 5, then blue rolls."


def enter(rig, face):
    for _ in range(face):
        rig.tap("die")
    rig.tap("die", 0.7)


def test_the_buttons_enter_the_familys_own_dice_one_at_a_time_and_undo_starts_again():
    rig = two_dice(TWO, own_die=True)
    assert rig.message == "It is red's turn: enter both dice."
    enter(rig, 2)
    assert (rolls(rig), faces(rig), rig.message[:21]) == ([], [2], "The first die is a 2:")
    rig.tap("die", 0.7)
    assert rig.message == "Tap the die to light your other die, then hold it."
    rig.tap("undo")
    assert rig.position == TWO
    enter(rig, 3)
    rig.tap("die")
    assert rig.message == "Hold the die to enter a 1 for the second die, or tap it for another number."
    enter(rig, 4)
    assert rolls(rig) == [(3, 5)]


def test_the_lead_is_entered_with_one_die():
    rig = two_dice(TWO, own_die=True, turn=None)
    assert "one die" in str(rig.send(Roll((3, 5))))
    enter(rig, 4)
    assert (rolls(rig), rig.state["dice"]) == ([4], 1)


def test_correcting_a_pair_takes_back_the_moves_that_no_longer_fit():
    rig = two_dice(TWO, own_die=True)
    for command in (Roll((3, 5)), MakeMove("T7", "T10"), MakeMove("T20", "T25"), Retype((3, 4))):
        assert rig.send(command) is None
    assert rig.red == "B,B,T10,T20"
    assert rig.message == "Move red's front marble back 5 holes, then red plays the 4 again."


def test_with_no_sensors_the_computer_plays_both_dice_at_one_press():
    rig = two_dice("red:B,B,T7,T20 blue:B,B,T10,T25", 3, 5, bots={"red": "normal"})
    rig.tap("die")
    assert (rig.position, rig.message.count("onto blue's")) == ("red:B,B,T10,T25 blue:B,B,B,B", 2)


def test_with_sensors_the_computer_wants_one_move_at_a_time_and_rolls_on_only_after_both():
    rig = two_dice("red:B,B,T7,T20 blue:B,B,T10,T25", 3, 5, sensors="press", bots={"red": "normal", "blue": "easy"})
    for left in (False, True):
        rig.wait(60)
        (move,) = rig.state["moves"]
        assert (len(rolls(rig)), bool(rig.state["left"])) == (1, left)
        rig.send(MakeMove(move["from"], move["to"]))
    rig.wait(3)
    assert len(rolls(rig)) == 2


def test_the_coach_advises_on_the_second_die_and_the_die_button_starts_there():
    rig = two_dice("red:B,B,T7,T20 blue:B,B,B,T25", 3, 5)
    for command in (Adjust(coach={"red": True}), Roll(), MakeMove("T7", "T10")):
        rig.send(command)
    state = rig.state
    assert (state["moves"][state["advice"]["index"]]["to"], state["choice"]) == ("T25", state["advice"]["index"])
