"""Comparing the holes that are filled with a position. Sensors see no colours, and a base only has a count."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from companion.boards.board import BASE, logical, physical_hole
from companion.rules import Board, Move, Position
from companion.rules.position import landing, with_move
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
    filled = frozenset(physical_hole(colour, hole) for colour, holes in sides.items() for hole in holes if hole != BASE)
    return filled, _watched(position.board, position.colours), {c: holes.count(BASE) for c, holes in sides.items()}


@lru_cache(maxsize=4)
def _watched(board: Board, colours: tuple[str, ...]) -> frozenset[str]:
    holes = ((name, *logical(name)) for name in board.holes)
    return frozenset(name for name, owner, hole in holes if hole != BASE and owner in (None, *colours))


def matters(position: Position, name: str) -> bool:
    return logical(name)[0] in (None, *position.colours)


def spares(table: Table, position: Position) -> dict[str, int]:
    """How many marbles lie in each base that a short game does without."""
    room, known = position.board.marbles - position.marbles_each, table.sensors.spares
    return {colour: min(known[colour], room) for colour in position.colours if colour in known} if room else {}


def after(position: Position, play: Iterable[Move]) -> Position:
    for move in play:
        position = with_move(position, move)
    return position


def difference(table: Table, position: Position) -> Difference:
    filled, watched, counts = _expected(position)
    ignored = table.ignored
    seen = (table.sensors.active or frozenset()) - ignored
    bases, unused = {}, spares(table, position)
    for colour, in_play in counts.items():
        holes, count = position.board.physical(colour, BASE), in_play + unused.get(colour, 0)
        least = len(seen.intersection(holes))
        most = least + len(ignored.intersection(holes))
        if not least <= count <= most:
            bases[colour] = (least if count < least else most) - count
    return Difference((seen & watched) - filled, filled - seen - ignored, bases)


def in_the_course_of(table: Table, change: Difference, *play: Move) -> bool:
    """Whether a board that differs so from the position before these moves is somewhere in the course of them."""
    origins, ends = {physical_hole(move.colour, move.origin) for move in play}, set(map(landing, play))
    routes = {physical_hole(move.colour, hole) for move in play for hole in move.route}
    if not (change.missing <= origins | ends and change.extra <= routes and len(change.extra) <= len(play)):
        return False
    entering = Counter(move.colour for move in play if move.origin == BASE)
    going_back = Counter(move.colour if move.target == BASE else move.captures for move in play)
    if not all(-entering[colour] <= surplus <= going_back[colour] for colour, surplus in change.bases.items()):
        return False
    # No more marbles can have been set down than were lifted.
    return len(change.extra) + sum(change.bases.values()) <= len(change.missing | (origins & table.ignored))


def completed(table: Table, before: Position, moves: tuple[Move, ...]) -> list[Move]:
    """The moves whose outcome the board shows."""
    change = difference(table, before)
    return [
        move
        for move in moves
        if _has_arrived(table, change, move) and not difference(table, with_move(before, move)).size
    ]


def both_completed(table: Table, before: Position, plays: Iterable[tuple[Move, Move]]) -> list[tuple[Move, Move]]:
    """The same for plays of two moves, the one whose first marble came down first leading."""
    change, fitting = difference(table, before), []
    for first, second in plays:
        if (
            not change.extra <= {landing(first), landing(second)}
            or difference(table, after(before, (first, second))).size
        ):
            continue
        # Where one move starts in the hole that the other ends in, that hole need show nothing.
        shared = {physical_hole(move.colour, move.origin) for move in (first, second)} - table.ignored
        if shared & {landing(first), landing(second)}:
            is_seen = len(change.extra) + sum(surplus > 0 for surplus in change.bases.values()) > 0
        else:
            is_seen = _is_there(change, first) and _is_there(change, second)
        if is_seen:
            fitting.append((first, second))
    return sorted(fitting, key=lambda play: _arrived(table, play[0]))


def _is_there(change: Difference, move: Move) -> bool:
    """A marble must have been seen to arrive: with an ignored landing hole, merely lifting it would look the same."""
    base = move.colour if move.target == BASE else move.captures
    return change.bases.get(base, 0) > 0 if base else landing(move) in change.extra


def _has_arrived(table: Table, change: Difference, move: Move) -> bool:
    origins = table.board.physical(move.colour, move.origin)
    return _is_there(change, move) and _arrived(table, move) > _last_change(table, *origins) - STUCK_FOR


def _arrived(table: Table, move: Move) -> float:
    if move.captures and landing(move) in table.ignored:
        return inf  # The victim may have gone first, and then the arrival cannot be seen.
    return _last_change(table, *table.board.physical(move.colour, move.target), *victims_base(move, table.board))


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
        believed = (hole for hole in table.board.physical(colour, BASE) if hole not in table.ignored)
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
