"""Games on any board and by any rules: stored, exported, corrected, and played again on another board."""

import random
from collections import Counter

import msgspec
import pytest

from companion.games import amending, scorebook
from companion.games.entries import Corrected, Earlier, entry_json
from companion.games.match import Throw, apply
from companion.games.record import Record, match_of, record_of, summary
from companion.games.rematch import carried_to
from companion.games.twins import same_game
from companion.parsing.json_input import decode
from companion.rules import IllegalError, parse_board
from companion.rules.dice import faces_of
from companion.store import audit, journal
from companion.store.history import History
from companion.store.plausible import is_plausible_entry
from tests.rules.drawn import any_description
from tests.support import journals
from tests.support.scribe import Scribe, any_request, do_anything

POSITION = "red:B,B,T1,T20 blue:B,B,B,B"


@pytest.mark.parametrize("seed", range(10))
def test_any_game_comes_back_from_the_journal_an_export_and_a_resume(seed, tmp_path):
    rng = random.Random(seed)
    scribe = Scribe(**any_request(rng))
    for number in range(120):
        do_anything(scribe, rng)
        if number % 10 == 9:
            match, record = scribe.match, record_of(scribe.match, None)
            imported = match_of(decode(msgspec.json.encode(record), Record))
            resumed = Scribe().write(*amending.copied(match, Earlier())).match
            for again in (imported, resumed):
                assert (again.game, record_of(again, None), summary(again)) == (match.game, record, summary(match))

    throws = (step for step in match.backwards() if isinstance(step, Throw))
    faces = Counter((throw.before.turn, face) for throw in throws for face in faces_of(throw.face))
    assert summary(match).rolls == {c: [faces[c, face] for face in range(1, 7)] for c in match.setup.colours}
    assert summary(match).exceptions == sum(played.exception for played in match.past)
    assert all(is_plausible_entry(entry_json(row.entry)) for row in scribe.rows)

    journals.store_at_once(path := tmp_path / journal.FILE, scribe.rows)
    history, stored = History(path), journal.load(path)
    assert (stored.match, stored.fault, audit.damage(path)) == (match, None, None)
    assert record_of(history.match(history.started_at(match.start)), None) == record


def two_dice(**more):
    return Scribe(**{"rules": "two-dice", "position": POSITION, "turn": "red", "own_die": True} | more)


@pytest.mark.parametrize(
    ("right", "dropped", "red", "left"),
    [
        ((5, 3), [], "T4,T25", ()),
        ((3, 2), [("T20", "T25")], "T4,T20", (2,)),
        ((2, 5), [("T20", "T25"), ("T1", "T4")], "T1,T20", ()),
        ((1, 2), [("T20", "T25")], "T4,T20", ()),
    ],
)
def test_a_corrected_pair_keeps_the_moves_that_it_still_allows(right, dropped, red, left):
    scribe = two_dice().roll((3, 5)).move("T1", "T4").move("T20", "T25")
    assert scribe.retype(right) == dropped
    assert (str(scribe.game.position), scribe.game.left) == (f"red:B,B,{red} blue:B,B,B,B", left)


def test_a_throw_of_two_moves_is_settled_by_the_next_roll_or_a_fix_between_them():
    scribe = two_dice().roll((3, 5)).move("T1", "T4").move("T20", "T25").roll((2, 3))
    assert [throw.face for throw in amending.entered_rolls(scribe.match)] == [(2, 3)]
    scribe = two_dice().roll((3, 5)).move("T1", "T4").write(Corrected("red:B,B,T4,T21 blue:B,B,B,B", "red", (3, 5)))
    assert scribe.game.left == (5,)
    with pytest.raises(IllegalError, match="Only the latest"):
        scribe.retype((2, 6))


def test_a_fix_after_a_move_that_stays_does_not_give_the_corrected_roll_again():
    scribe = two_dice().roll((3, 5)).move("T20", "T28").write(Corrected("red:B,B,T2,T28 blue:B,B,B,B", "blue"))
    assert (scribe.retype((2, 6)), scribe.game.phase, scribe.game.turn) == ([], "roll", "blue")


def test_a_corrected_third_double_is_no_longer_punished():
    scribe = two_dice(house={"third_bonus": "sends_back"})
    scribe.roll((2, 2)).move("T20", "T24").roll((2, 2)).move("T24", "T28").roll((3, 3)).move("T28", "B")
    assert (scribe.retype((3, 4)), scribe.game.streak) == ([("T28", "B")], 2)
    assert "B" not in {move.target for move in scribe.game.moves}


def test_a_lead_that_is_corrected_into_a_tie_takes_back_the_pairs_thrown_since():
    scribe = two_dice(turn=None).roll(5, 2, (3, 4))
    scribe.retype(5, back=1)
    assert (scribe.game.phase, [throw.face for throw in scribe.match.rolls]) == ("opening", [5, 5])


@pytest.mark.parametrize(("back", "dropped"), [(0, [("B", "T30")]), (1, [])])
def test_an_exception_goes_with_its_own_roll_and_outlasts_a_correction_of_another(back, dropped):
    scribe = Scribe(colours=["red", "blue"], turn="red").roll(2, 3).move("B", "T30", "blue", exception=True)
    assert (scribe.retype(4, back), summary(scribe.match).exceptions) == (dropped, back)


def test_a_game_exported_before_and_after_an_exception_is_one_game():
    scribe = Scribe(position=POSITION, turn="red").roll(3).move("T1", "T4")
    before = record_of(scribe.match, None)
    after = record_of(scribe.roll(2).move("B", "T30", "blue", exception=True).match, None)
    assert (before.version, after.version, same_game(before, after)) == (1, 2, True)


def test_the_same_rolls_on_another_board_of_that_size_are_another_game():
    boards = "48", {"seats": 4, "share": 12, "corner": 3}
    assert not same_game(*(record_of(Scribe(board=board, turn="red").roll(2).match, None) for board in boards))


def test_every_member_of_a_team_of_three_has_the_win():
    teams = [["red", "blue", "purple"], ["yellow", "green", "orange"]]
    position = "red:T70,H2 blue:H1,H2 purple:H1,H4 yellow:B,B green:B,B orange:B,B"
    names = {"red": "Ann", "blue": "Ann", "purple": "Cy"}
    scribe = Scribe(board="six-72", teams=teams, marbles=2, position=position, turn="red", names=names)
    totals = scorebook.totals([summary(scribe.roll(1).move("T70", "H1").match)], {})
    assert [(player.label, player.games, player.wins) for player in totals] == [
        *[("Ann", 1, 1), ("Cy", 1, 1)],
        *[("Yellow", 1, 0), ("Green", 1, 0), ("Orange", 1, 0)],
    ]


def moved_to(board, **request):
    return carried_to(Scribe(turn="red", **request).match.setup.rematch(), parse_board(board))


def test_a_rematch_on_another_board_keeps_what_fits():
    assert len(moved_to("six-84").colours) == 6
    pairs = moved_to("six-84", teams=True, marbles=3)
    assert (len(pairs.colours), pairs.teams, pairs.marbles) == (4, (("red", "blue"), ("yellow", "green")), 3)
    small = {"seats": 3, "share": 12, "corner": 4, "marbles": 3, "colours": ["pink", "green", "teal"]}
    three = moved_to(small, teams=True, marbles=3, names={"blue": "Bo", "green": "Gus"}, bots={"red": "easy"})
    assert (three.names, three.bots, three.teams, three.marbles) == ({"green": "Gus", "teal": "Bo"}, {}, False, None)


def test_a_rematch_can_start_on_any_board():
    rng = random.Random(1)
    for _ in range(100):
        old, board = Scribe(**any_request(rng)).match.setup, parse_board(any_description(rng))
        new = apply(None, carried_to(old.rematch(), board), 1).setup
        assert (new.board, new.options, list(new.names.values())) == (board, old.options, ["Ann"])
        assert len(new.colours) == min(len(old.colours), board.seats)
