"""Comparing the holes that are filled with a position. Sensors see no colours, and a base only has a count."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from companion.boards.board import BASE, logical, physical
from companion.rules import Board, Move, Position
from companion.rules.position import landing
from companion.table.marbles import victims_base
from companion.table.state import Table

# A hole that filled this long before the marble was lifted has a stuck sensor, not that marble.
STUCK_FOR = 1.5
# Three changes of one sensor in this time are chatter.
CHATTER_WITHIN = 0.6


class Difference(NamedTuple):
    """Holes outside the bases that are wrongly filled or empty, and each base's surplus or lack."""

    extra: frozenset[str]
    missing: frozenset[str]
    bases: dict[str, int]

    @property
    def size(self) -> int:
        return len(self.extra) + len(self.missing) + sum(map(abs, self.bases.values()))


@lru_cache(maxsize=32)
def _expected(position: Position) -> tuple[frozenset[str], frozenset[str], dict[str, int]]:
    """The holes that are filled, the ones that matter, and the count in each base. Empty seats do not matter."""
    sides = {colour: position.marbles(colour) for colour in position.colours}
    filled = frozenset(physical(colour, hole)[0] for colour, holes in sides.items() for hole in holes if hole != BASE)
    return filled, _watched(position.board, position.colours), {c: holes.count(BASE) for c, holes in sides.items()}


@lru_cache(maxsize=4)
def _watched(board: Board, colours: tuple[str, ...]) -> frozenset[str]:
    holes = ((name, *logical(name)) for name in board.holes)
    return frozenset(name for name, owner, hole in holes if hole != BASE and owner in (None, *colours))


def matters(position: Position, name: str) -> bool:
    return logical(name)[0] in (None, *position.colours)


def difference(table: Table, position: Position) -> Difference:
    filled, watched, counts = _expected(position)
    ignored = table.ignored
    seen = (table.sensors.active or frozenset()) - ignored
    bases = {}
    for colour, count in counts.items():
        holes = physical(colour, BASE)
        least = len(seen.intersection(holes))
        most = least + len(ignored.intersection(holes))
        if not least <= count <= most:
            bases[colour] = (least if count < least else most) - count
    return Difference((seen & watched) - filled, filled - seen - ignored, bases)


def in_the_course_of(table: Table, change: Difference, move: Move) -> bool:
    """Whether a board that differs so from the position before `move` is somewhere in the course of it."""
    origin, end = physical(move.colour, move.origin)[0], landing(move)
    lifted = change.bases.get(move.colour) == -1 if move.origin == BASE else origin in change.missing
    bases = {move.colour: -1 if move.origin == BASE else 0, move.captures: 1}
    set_down = len(change.extra) + (move.captures in change.bases)
    return (
        change.missing <= {origin, end}
        and all(bases.get(colour) == surplus for colour, surplus in change.bases.items())
        and change.extra <= {physical(move.colour, hole)[0] for hole in move.route}
        and len(change.extra) <= 1
        and set_down <= (lifted or origin in table.ignored) + (end in change.missing)
    )


def completed(table: Table, before: Position, moves: tuple[Move, ...]) -> list[Move]:
    """The moves whose outcome the board shows. A marble must have been seen to arrive: with an ignored
    landing hole, merely lifting it would look the same."""
    change = difference(table, before)
    return [
        move
        for move in moves
        if (change.bases.get(move.captures) == 1 if move.captures else landing(move) in change.extra)
        and not difference(table, before.after(move)).size
        and _arrived(table, move) > _last_change(table, *physical(move.colour, move.origin)) - STUCK_FOR
    ]


def _arrived(table: Table, move: Move) -> float:
    if move.captures and landing(move) in table.ignored:
        return inf  # The victim may have gone first, and then the arrival cannot be seen.
    return _last_change(table, landing(move), *victims_base(move))


def _last_change(table: Table, *holes: str) -> float:
    return max(
        (table.sensors.edges[hole][-1] for hole in holes if hole in table.sensors.edges and hole not in table.ignored),
        default=0,
    )


def repairs(table: Table, change: Difference) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The holes to empty and to fill. In a base any would do, so it names those that changed last."""
    remove, fill = set(change.extra), set(change.missing)
    filled = table.sensors.active or ()
    for colour, surplus in change.bases.items():
        believed = (hole for hole in physical(colour, BASE) if hole not in table.ignored)
        holes = [hole for hole in believed if (hole in filled) == (surplus > 0)]
        holes.sort(key=lambda hole: -table.sensors.edges.get(hole, (0,))[-1])
        (remove if surplus > 0 else fill).update(holes[: abs(surplus)])
    order = table.board.holes.index
    return tuple(sorted(remove, key=order)), tuple(sorted(fill, key=order))


def steady_at(table: Table) -> float:
    """When the last believed sensor will have stopped chattering."""
    edges, ignored = table.sensors.edges.items(), table.ignored
    third_last = (times[-3] for hole, times in edges if len(times) >= 3 and hole not in ignored)
    return max(third_last, default=-inf) + CHATTER_WITHIN
