"""The move that "our rules allow"."""

import pytest

from companion.games.entries import Rolled
from companion.table.events import MakeMove, Roll, Undo
from tests.support.rig import Rig

NONE_OUT = "red:B,B,B,B blue:B,B,T30,T40"
LONE = "red:B,B,C,T7 blue:B,B,B,T30"
TWO = "red:B,B,T7,T20 blue:B,B,B,T30"


def allow(rig, origin, target, colour=None):
    return rig.send(MakeMove(origin, target, colour, allow=True))


def rolled(sensors, position, *dice, **request):
    rig = Rig(sensors, position, dice, **request)
    rig.send(Roll())
    rig.wait(0.5)
    return rig


def test_it_makes_a_refused_move_spends_the_roll_and_can_be_undone():
    rig = rolled("none", TWO, 3)
    assert rig.send(MakeMove("T7", "T30"))
    assert allow(rig, "T7", "T30") is None
    assert (rig.position, rig.state["last_move"]["exception"]) == ("red:B,B,T20,T30 blue:B,B,B,B", True)
    assert (
        rig.message == "Red, move your back marble to the sixth hole after blue's start, onto blue's, then blue rolls."
    )
    assert rig.lit(at_least=200) >= {"T7", "T30"}
    assert (rig.state["can_allow"], str(allow(rig, "T20", "T21"))) == (False, "Blue has to roll first.")
    rig.tap("undo")
    assert (rig.position, rig.state["phase"], rig.state["roll"]) == (TWO, "move", 3)


def test_a_legal_move_is_an_ordinary_one():
    rig = rolled("none", TWO, 3)
    allow(rig, "T7", "T10")
    assert (rig.red, "exception" in rig.state["last_move"]) == ("B,B,T10,T20", False)


def test_it_spends_a_roll_that_has_just_passed():
    rig = rolled("none", NONE_OUT, 3)
    assert (rig.state["turn"], rig.state["allow"]["roller"]) == ("blue", "red")
    allow(rig, "B", "T0")
    assert (rig.red, rig.state["turn"], rig.state["last_move"]["roller"]) == ("B,B,B,T0", "blue", "red")


def test_a_roll_for_the_lead_cannot_be_spent():
    rig = rolled("none", NONE_OUT, 3, 5, turn=None)
    rig.send(Roll())
    assert (rig.state["can_allow"], str(allow(rig, "B", "T0"))) == (False, "Blue has to roll first.")


def test_it_replaces_a_move_that_was_taken_as_made_in_one_change():
    rig = rolled("none", LONE, 3)
    assert (rig.red, rig.state["allow"]["marbles"]["red"]) == ("B,B,C,T10", ("B", "B", "C", "T7"))
    rig.stalled = True
    allow(rig, "C", "T40")
    assert rig.red == "B,B,C,T10"
    rig.wait(3)
    assert (rig.red, rig.message) == (
        "B,B,T7,T40",
        "Move red's back marble back 3 holes, then move red's marble in the centre out to the last corner.",
    )
    assert len(rig.state["recent"]) == 1


@pytest.mark.parametrize("origin", ["T7", "T10"])
def test_a_marble_that_was_taken_as_moved_goes_by_either_hole(origin):
    rig = rolled("none", LONE, 3)
    allow(rig, origin, "T4")
    assert (rig.red, rig.state["last_move"]["from"]) == ("B,B,C,T4", "T7")


def test_allowing_the_move_that_was_taken_or_an_impossible_one_changes_nothing():
    rig = rolled("none", LONE, 3)
    before = rig.state
    assert allow(rig, "T7", "T10") is None
    assert "turn home before that hole" in str(allow(rig, "T7", "T47"))
    assert "no marble there" in str(allow(rig, "T8", "T9"))
    assert rig.state == before


def test_it_replaces_both_lone_moves_of_two_dice_but_never_one_that_was_chosen():
    rig = rolled("none", NONE_OUT, 6, 3, rules="two-dice")
    allow(rig, "B", "T9")
    assert (rig.red, len(rig.state["recent"])) == ("B,B,B,T9", 1)

    rig = rolled("none", "red:B,B,B,T7 blue:B,B,B,T30", 2, 3, rules="two-dice")
    rig.send(MakeMove("T7", "T9"))
    assert rig.red == "B,B,B,T12"
    allow(rig, "B", "T0")
    assert (rig.red, rig.state["turn"]) == ("B,B,T0,T9", "blue")


def test_a_win_that_was_taken_as_made_can_be_replaced():
    rig = rolled("none", "red:T44,H2,H3,H4 blue:B,B,B,B", 3)
    allow(rig, "T44", "T41")
    assert (rig.state["winners"], rig.state["turn"]) == ((), "blue")


def test_a_persons_roll_stays_open_while_the_computer_rolls_on_and_the_computers_face_comes_again():
    rig = Rig("press", NONE_OUT, [2, 3, 4, 5], turn="blue", bots={"blue": "normal"})
    rig.wait(3)
    rig.send(MakeMove(*(rig.state["moves"][0][end] for end in ("from", "to"))))
    rig.send(Roll())
    rig.wait(30)
    assert (rig.state["roll"], rig.state["allow"]["roll"], rig.state["allow"]["roller"]) == (4, 3, "red")
    allow(rig, "B", "T0", "red")
    assert (rig.red, rig.state["turn"], rig.state["phase"]) == ("B,B,B,T0", "blue", "roll")
    rig.wait(30)
    assert (rig.state["roller"], rig.state["roll"], rig.dice) == ("blue", 4, [5])


def test_the_computers_own_marble_spends_the_computers_roll_and_undo_takes_back_only_that():
    rig = rolled("press", TWO, 3, 4, bots={"blue": "normal"})
    rig.send(MakeMove("T7", "T10"))
    rig.wait(30)
    allow(rig, "T30", "T26")
    assert (rig.position, rig.state["turn"]) == ("red:B,B,T10,T20 blue:B,B,B,T26", "red")
    rig.send(Undo())
    assert rig.position == "red:B,B,T10,T20 blue:B,B,B,T30"


@pytest.mark.parametrize("sensors", ["none", "press"])
def test_it_does_not_choose_another_legal_move_for_the_computer(sensors):
    rig = rolled(sensors, "red:B,B,T7,T20 blue:B,B,B,T10", 3, bots={"red": "normal"})
    assert str(allow(rig, "T20", "T23")) == "The computer wants to move red's back marble 3, onto blue's."


@pytest.mark.parametrize("moved_first", [False, True])
def test_presence_sensors_never_make_it_and_then_expect_it(moved_first):
    rig = rolled("presence", TWO, 3, 2)
    if moved_first:
        rig.carry("T7", "T4", then=5)
        assert (rig.position, bool(rig.state["problem"])) == (TWO, True)
    allow(rig, "T7", "T4")
    rig.wait(5)
    if not moved_first:
        rig.tap("die")
        assert (rig.state["roller"], {"T7", "T4"} <= rig.lit()) == ("red", True)
        rig.carry("T7", "T4", then=5)
    rig.tap("die")
    assert (rig.red, rig.state["problem"], rig.state["roller"]) == ("B,B,T4,T20", None, "blue")


def test_a_press_where_it_lands_or_on_a_legal_landing_does_not_replace_it():
    rig = rolled("press", TWO, 3)
    allow(rig, "T7", "T4")
    rig.press("T4", "T23", then=2)
    assert (rig.red, sum(isinstance(row.entry, Rolled) for row in rig.rows)) == ("B,B,T4,T20", 1)
