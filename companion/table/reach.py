"""Where a marble could end up in the hands of somebody who miscounts, or who plays out of turn."""

from functools import lru_cache

from companion.boards.board import BASE, CENTRE, Board, physical
from companion.rules import Referee, RuleSet
from companion.rules.dice import FACES
from companion.rules.position import landing
from companion.rules.routes import route_table

# Counting the hole that a marble stands in, or skipping a filled one, puts a count out by one or two.
OUT_BY = 2


def miscounts(referee: Referee, colour: str, origin: str, roll: int) -> frozenset[str]:
    """The physical holes in which a count of `roll` from `origin` could end, rightly or not, on an empty board."""
    return _miscounts(referee.board, referee.rules, colour, origin, roll)


def reach(referee: Referee, colour: str, origin: str) -> frozenset[str]:
    """The same, for any roll."""
    return frozenset().union(*(miscounts(referee, colour, origin, face) for face in FACES))


def exact_reach(referee: Referee, colour: str, origin: str) -> set[str]:
    """The same, counted rightly."""
    table, bit = {n: route_table(referee.board, referee.rules, colour, n) for n in FACES}, referee.board.bit_of[origin]
    return {landing(way.move) for face in FACES for way in table[face][bit]}


@lru_cache(maxsize=256)
def _miscounts(board: Board, rules: RuleSet, colour: str, origin: str, roll: int) -> frozenset[str]:
    path, table = board.path(colour), {n: route_table(board, rules, colour, n) for n in FACES}

    def ends(face: int) -> set[str]:
        return {way.move.target for way in table[face][board.bit_of[origin]]}

    counted = origin not in (BASE, CENTRE)
    holes = {hole for face in FACES if not counted or abs(face - roll) <= OUT_BY for hole in ends(face)}
    first = path.index(origin) + 1 if counted else 0
    for index in map(path.index, ends(roll) - {CENTRE}):
        holes.update(path[max(first, index - OUT_BY) : index + OUT_BY + 1])
    if counted and any(path[path.index(corner) + 1] in holes for corner in board.corners(colour)):
        holes.add(CENTRE)  # It is one step on from a corner, as that hole is.
    return frozenset(physical(colour, hole)[0] for hole in holes)
