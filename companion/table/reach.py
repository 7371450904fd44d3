"""Where a marble could end up in the hands of somebody who miscounts, or who plays out of turn."""

from functools import lru_cache

from companion.boards.board import BASE, CENTRE, Board, physical_hole
from companion.rules import Referee, RuleSet
from companion.rules.dice import Count, Roll, every_roll, plays_each_die, ways_to_count
from companion.rules.routes import route_table

# Counting the hole that a marble stands in, or skipping a filled one, puts a count out by one or two.
OUT_BY = 2


def miscounts(referee: Referee, colour: str, origin: str, roll: Roll, left: tuple[int, ...] = ()) -> frozenset[str]:
    """The physical holes in which a count of `roll` from `origin` could end, rightly or not, on an empty board.

    With two dice that is a count of either face, of the total, or of one face and then the other; or of a face `left`.
    """
    return _miscounts(referee.board, referee.rules, colour, origin, roll, left)


def reach(referee: Referee, colour: str, origin: str) -> frozenset[str]:
    """The same, for any roll."""
    return _reach(referee.board, referee.rules, colour, origin)


def exact_reach(referee: Referee, colour: str, origin: str) -> set[str]:
    """Where one move could end with any roll, counted rightly."""
    board, rules = referee.board, referee.rules
    ends = (_ends(board, rules, colour, origin, count) for count in _every_count(rules))
    return {physical_hole(colour, hole) for holes in ends for hole in holes}


def _counts(rules: RuleSet, roll: Roll, left: tuple[int, ...] = ()) -> set[Count]:
    return {count for group in ways_to_count(rules, roll, left) for count in group}


@lru_cache(maxsize=4)
def _every_count(rules: RuleSet) -> frozenset[Count]:
    return frozenset(count for roll in every_roll(rules) for count in _counts(rules, roll))


def pips_of(count: Count) -> int:
    return count if isinstance(count, int) else count.pips


def _ends(board: Board, rules: RuleSet, colour: str, origin: str, count: Count) -> set[str]:
    return {way.move.target for way in route_table(board, rules, colour, count).get(board.bit_of[origin], ())}


@lru_cache(maxsize=256)
def _reach(board: Board, rules: RuleSet, colour: str, origin: str) -> frozenset[str]:
    return frozenset().union(*(_miscounts(board, rules, colour, origin, roll, ()) for roll in every_roll(rules)))


@lru_cache(maxsize=256)
def _miscounts(
    board: Board, rules: RuleSet, colour: str, origin: str, roll: Roll, left: tuple[int, ...]
) -> frozenset[str]:
    counts = {(origin, count) for count in _counts(rules, roll, left)}
    if plays_each_die(rules) and isinstance(roll, tuple) and not left:
        for first, second in (roll, roll[::-1]):
            counts.update((stop, second) for stop in _ends(board, rules, colour, origin, first))
    return frozenset().union(*(_one_count(board, rules, colour, start, count) for start, count in counts))


@lru_cache(maxsize=1024)
def _one_count(board: Board, rules: RuleSet, colour: str, origin: str, count: Count) -> frozenset[str]:
    path, counted = board.path(colour), origin not in (BASE, CENTRE)
    near = (other for other in _every_count(rules) if not counted or abs(pips_of(other) - pips_of(count)) <= OUT_BY)
    holes = {hole for other in near for hole in _ends(board, rules, colour, origin, other)}
    first = path.index(origin) + 1 if counted and origin in path else 0
    for index in map(path.index, _ends(board, rules, colour, origin, count) - {CENTRE}):
        holes.update(path[max(first, index - OUT_BY) : index + OUT_BY + 1])
    if counted and any(path[path.index(corner) + 1] in holes for corner in board.corners(colour)):
        holes.add(CENTRE)  # It is one step on from a corner, as that hole is.
    return frozenset(physical_hole(colour, hole) for hole in holes)
