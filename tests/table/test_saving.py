import random

import msgspec
import pytest

from companion.faults.fault import Fault
from companion.games.entries import Corrected, Entry, Moved, Rolled, Started, Undone
from companion.games.match import apply
from companion.rules import IllegalError
from companion.table.events import Adjust, MakeMove, Report, Roll, Saved, Undo
from companion.table.inputs.kinds import READERS
from tests.support.process import pips
from tests.support.rig import Rig, marbles_of

TWO = "red:B,B,T7,T20 blue:B,B,B,B"


def stalled_roll():
    rig = Rig("none", TWO, [3])
    rig.stalled = True
    rig.tap("die", then=2)
    return rig


def test_a_roll_tumbles_at_once_but_shows_only_when_it_is_saved():
    rig = stalled_roll()
    assert (rig.state["roll"], rig.state["seq"], rig.lit(), rig.tunes) == (None, 1, set(), ["started"])
    assert {pips(frame._asdict()) for frame in rig.frames()} == {1}
    rig.send(Saved(2))
    assert (rig.state["roll"], pips(rig.frame._asdict()), rig.state["health"]["storage"]) == (3, 3, "ok")


def test_after_three_seconds_it_shows_with_a_warning_until_saving_catches_up():
    rig = stalled_roll()
    rig.wait(1)
    assert rig.state["roll"] == 3
    assert "not saved" in rig.state["health"]["storage"]
    rig.send(MakeMove("T7", "T10"))
    assert rig.red == "B,B,T10,T20"
    rig.send(Saved(2))
    assert "not saved" in rig.state["health"]["storage"]
    rig.send(Saved(3))
    assert rig.state["health"]["storage"] == "ok"


def test_with_a_known_fault_play_does_not_wait():
    rig = stalled_roll()
    rig.send(Report("storage", Fault("card-full", "The card is full")))
    assert (rig.state["roll"], rig.state["health"]["storage"]) == (3, "The card is full.")


def test_the_die_cannot_play_a_roll_that_nobody_has_seen():
    rig = stalled_roll()
    rig.tap("die", 0.7, then=0)
    assert rig.table.seq == 2


def test_an_illegal_or_stale_command_changes_nothing():
    rig = Rig("none", TWO, [3])
    assert str(rig.send(MakeMove("T7", "T10"))) == "Red has to roll first."
    assert "moved on" in str(rig.send(Roll(seq=0)))
    rig.send(Roll(seq=1))
    before = rig.table
    assert str(rig.send(Roll())) == "Red has a 3 to play first."
    assert str(rig.send(MakeMove("T7", "T11"))) == "A 3 takes red's back marble 3 holes, not 4."
    assert rig.table is before


def replayed(rows):
    match = None
    for row in rows:
        match = apply(match, msgspec.json.decode(msgspec.json.encode(row.entry), type=Entry), row.seq)
    return match


@pytest.mark.parametrize("sensors", tuple(READERS))
@pytest.mark.parametrize("seed", range(4))
def test_whatever_a_toddler_does_the_journal_replays_to_the_state(sensors, seed):
    rng = random.Random(seed)
    rig = Rig(
        sensors,
        seed=seed,
        rules="pressman",
        teams=seed % 2 == 1,
        board=(48, 56)[seed // 2],
        bots={"blue": "easy"} if seed else {},
    )
    rig.send(Adjust(coach=frozenset(["red"])))
    holes = rig.table.board.holes
    for count in range(1000):
        move = rng.choice(rig.table.moves or [None])
        match rng.randrange(9):
            case 0 | 1:
                rig.button("die", rng.random() < 0.5)
            case 2:
                rig.button("undo", rng.random() < 0.05)
            case 3 if sensors != "none":
                rig.press(rng.choice([hole for hole in move.route if hole in holes] or holes if move else holes))
            case 8 if sensors == "presence" and rig.table.game:
                position = rig.table.game.position
                rig.sense(off=rig.active, on=marbles_of(position.after(move) if move else position))
            case 4:
                rig.send(rng.choice([Roll(), Roll(), Roll(), Undo()]))
            case 5 | 6 if move:
                rig.send(MakeMove(move.origin, rng.choice(move.route[-2:])))
            case 7:
                rig.stalled, rig.slow_witted = rng.random() < 0.1, rng.random() < 0.1
                rig.send(Saved(rig.table.seq))
        rig.wait(rng.choice([0, 0.05, 0.3, 1, 3]))
        assert rig.message.endswith(".")
        assert set(rig.frame.holes) <= set(holes)
        if count % 100 == 0:
            assert replayed(row for row in rig.rows if row.seq >= rig.rows[-1].replay_from) == rig.table.match
    assert [row.seq for row in rig.rows] == list(range(1, rig.table.seq + 1))
    assert {type(row.entry) for row in rig.rows} == {Started, Rolled, Moved, Undone}


def test_a_correction_replays_and_can_be_undone():
    match = apply(Rig("none", TWO).table.match, Corrected("red:B,B,B,C blue:B,B,B,T30", "blue"), 2)
    assert (str(match.game.position), match.game.turn) == ("red:B,B,B,C blue:B,B,B,T30", "blue")
    assert str(apply(match, Undone(), 3).game.position) == TWO


def test_the_journal_cannot_hold_an_illegal_move():
    match = apply(Rig("none", TWO).table.match, Rolled(3), 2)
    with pytest.raises(IllegalError):
        apply(match, Moved("red", "T7", "T11", "phone"), 3)
