"""Rolls entered by hand, and corrected positions."""

import pytest

from companion.games.record import RollStep, steps
from companion.table.events import Correct, MakeMove, Retype, Roll, Undo
from tests.support.process import pips
from tests.support.rig import Rig

LONE = "red:B,B,B,T7 blue:B,B,B,B"
TWO = "red:B,B,T7,T20 blue:B,B,B,B"


def test_a_roll_is_entered_only_in_a_game_that_chose_to_and_is_never_thrown_there():
    assert "table's die" in str(Rig("press", TWO).send(Roll(6)))
    rig = Rig("press", TWO, own_die=True)
    assert "your own die" in str(rig.send(Roll()))
    assert (rig.send(Roll(6)), rig.state["roll"]) == (None, 6)


def test_with_no_phone_the_die_button_steps_to_the_face_and_a_hold_enters_it():
    rig = Rig("none", TWO, own_die=True)
    for _ in range(3):
        rig.tap("die")
    assert (rig.state["roll"], pips(rig.frame._asdict())) == (None, 3)
    rig.tap("die", 2)
    assert (rig.state["roll"], rig.position) == (3, TWO)


def test_a_mistyped_roll_is_corrected_even_after_it_was_forfeited():
    rig = Rig("press", "red:B,B,B,B blue:B,B,B,B", own_die=True)
    rig.send(Roll(5))
    rig.send(Retype(6))
    assert (rig.state["turn"], rig.state["phase"]) == ("red", "move")
    assert [step for step, _ in steps(rig.table.match)] == [RollStep("red", 6, by_hand=True, mistyped=(5,))]


def test_correcting_a_roll_takes_back_the_move_made_with_it():
    rig = Rig("none", TWO, own_die=True)
    rig.send(Roll(2))
    rig.send(MakeMove("T7", "T9"))
    rig.send(Retype(3))
    assert (rig.position, rig.state["roll"], rig.message[:22]) == (TWO, 3, "Move red's back marble")
    rig = Rig("none", LONE, own_die=True)
    rig.send(Roll(2))
    rig.send(Retype(3))
    assert rig.red == "B,B,B,T10"


def test_the_tables_own_roll_cannot_be_corrected():
    rig = Rig("none", LONE, [3])
    rig.send(Roll())
    before = rig.table
    assert "entered by hand" in str(rig.send(Retype(6)))
    assert rig.table is before


def test_a_correction_keeps_the_roll_that_is_standing_unless_told_otherwise():
    for turn, keep, phase in (("red", True, "move"), ("red", False, "roll"), ("blue", True, "roll")):
        rig = Rig("press", TWO, [3])
        rig.send(Roll())
        rig.send(Correct(LONE, turn, keep))
        assert (rig.position, rig.state["turn"], rig.state["phase"]) == (LONE, turn, phase)
        rig.send(Undo())
        assert (rig.position, rig.state["roll"], rig.state["phase"]) == (TWO, 3, "move")


def test_a_correction_cannot_change_who_plays():
    assert "red and blue" in str(Rig("press", TWO).send(Correct("red:B,B,B,B green:B,B,B,B", "red")))


def test_a_correction_to_what_the_sensors_see_clears_the_problem():
    rig = Rig("presence", TWO)
    rig.carry("T7", "T9", then=2)
    rig.send(Correct("red:B,B,T9,T20 blue:B,B,B,B", "red"))
    rig.tap("die")
    assert (rig.state["problem"], bool(rig.state["roll"])) == (None, True)


@pytest.mark.parametrize("bots", [{}, {"red": "normal"}])
def test_correcting_a_roll_says_both_what_to_put_back_and_what_to_move(bots):
    rig = Rig("none", "red:B,B,B,T10 blue:B,B,T13,T30", own_die=True, bots=bots)
    rig.send(Roll(3))
    rig.send(Retype(4))
    assert (
        rig.message == "Put blue's marble back in the first hole after yellow's start, then move red's front marble 4."
    )


def entered(rig):
    return [(roll["colour"], roll["face"]) for roll in rig.state["entered_rolls"]]


@pytest.mark.parametrize("after_a_move", [False, True])
def test_a_roll_that_had_no_move_is_corrected_after_the_next_was_entered(after_a_move):
    rig = Rig("press", TWO, own_die=True, turn="red" if after_a_move else "blue")
    for command in [Roll(2), MakeMove("T7", "T9")] * after_a_move + [Roll(5), Roll(3), MakeMove("T20", "T23")]:
        assert rig.send(command) is None
    position = rig.position
    rig.send(Retype(4, back=1))
    assert (entered(rig), rig.position) == ([("blue", 4), ("red", 3)], position)
    rig.send(Retype(6, back=1))
    assert (entered(rig), rig.state["turn"], rig.state["phase"]) == ([("blue", 6)], "blue", "move")
    assert (steps(rig.table.match)[-1][0].mistyped, "T20" in rig.position) == ((5, 4), True)


def test_a_roll_is_corrected_after_a_fix_and_the_fix_stays():
    rig = Rig("press", TWO, own_die=True)
    for command in (Roll(2), Correct(LONE, "red"), Retype(3), MakeMove("T7", "T10"), Retype(4)):
        assert rig.send(command) is None
    assert (rig.position, [move["to"] for move in rig.state["moves"]]) == (LONE, ["T11"])

    rig = Rig("press", TWO, own_die=True, turn="blue")
    for command in (Roll(5), Correct(LONE, "red"), Retype(6)):
        assert rig.send(command) is None
    assert (rig.position, rig.state["turn"], rig.state["phase"]) == (LONE, "blue", "move")


def test_the_same_face_records_nothing_and_leaves_the_move():
    rig = Rig("none", LONE, own_die=True)
    rig.send(Roll(2))
    before = rig.state
    assert (rig.send(Retype(2)), rig.state) == (None, before)


@pytest.mark.parametrize("own_die", [False, True])
def test_undo_after_a_take_over_and_a_roll_with_no_move_keeps_the_marbles_and_names(own_die):
    rig = Rig("press", LONE, [5])
    rig.new_game(position=TWO, turn="blue", names={"red": "Ann"}, own_die=own_die)
    rig.send(Roll(5 if own_die else None))
    assert (rig.state["undo_asks"] is None, rig.send(Undo()) is None) == (own_die, own_die)
    assert (rig.position, rig.state["names"], rig.state["roll"]) == (TWO, {"red": "Ann"}, None if own_die else 5)
    assert rig.state["undo_asks"]["loses"] == "game"
    rig.send(Undo(sure=True))
    assert (rig.position, rig.state["undo_asks"]) == (LONE, None)
