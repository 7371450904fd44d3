"""Every route that a marble could take on an empty board. All the geometry of the rules is here."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.boards.board import BASE, CENTRE, HOME_BITS, MARBLES, Board
from companion.rules.position import Move
from companion.rules.ruleset import FACES, RuleSet


class Way(NamedTuple):
    """A move, with the bits of the holes that it crosses and of the one that it lands in."""

    crossed: int
    landing: int
    move: Move


# For one colour and one roll: the ways from each hole, by that hole's bit (0 for base).
Ways = dict[int, tuple[Way, ...]]


@lru_cache(maxsize=64)
def route_table(board: Board, rules: RuleSet, colour: str) -> dict[int, Ways]:
    """One colour's ways, by roll."""
    bits = board.bit_of
    # The very strings that key `bits`, as a dictionary finds those without comparing letters.
    names = {hole: hole for hole in bits}
    path, corners = (tuple(names[hole] for hole in holes) for holes in (board.path(colour), board.corners(colour)))

    def way(origin: str, route: tuple[str, ...]) -> Way:
        crossed = sum(bits[hole] for hole in route[:-1])
        return Way(crossed, bits[route[-1]], Move(colour, origin, route[-1], route))

    return {
        roll: {
            bits[origin]: tuple(way(origin, route) for route in _routes(rules, path, corners, origin, roll))
            for origin in (BASE, CENTRE, *path)
        }
        for roll in FACES
    }


# A way as the referee's inner loop wants it, in a plain tuple as those unpack fastest: the bits of the holes where the
# mover's own marbles would block it, the bit of the hole where it could capture (0 in home), and the move.
Lane = tuple[int, int, Move]
# For one colour and one roll: its seat; the lanes out of base; those inside home, for each way to fill it; and each
# hole's bit and lanes, listed by that bit's length.
Lanes = tuple[int, tuple[Lane, ...], list[tuple[Lane, ...]], list[tuple[int, tuple[Lane, ...]]]]


@lru_cache(maxsize=64)
def lane_table(board: Board, rules: RuleSet, colour: str) -> dict[int, Lanes]:
    """One colour's lanes, by roll."""

    def lane(way: Way) -> Lane:
        blockers = way.landing if rules.jump_own else way.landing | way.crossed
        return blockers, 0 if way.landing & HOME_BITS else way.landing, way.move

    def lanes(ways: Ways) -> Lanes:
        holes = [(bit, tuple(map(lane, ways.get(bit, ())))) for bit in sorted(board.bit_of.values())]
        in_home = [
            tuple(lane for bit, some in holes[: MARBLES + 1] if bit & home for lane in some if not lane[0] & home)
            for home in range(HOME_BITS + 1)
        ]
        return board.seat_of[colour], holes[0][1], in_home, holes

    return {roll: lanes(ways) for roll, ways in route_table(board, rules, colour).items()}


def centre_doors(rules: RuleSet, corners: tuple[str, ...]) -> tuple[str, ...]:
    """The corners from which a colour may step into the centre."""
    return {"off": (), "first": corners[:1], "ahead": corners[:-1], "any": corners}[rules.centre_entry]


def _routes(
    rules: RuleSet, path: tuple[str, ...], corners: tuple[str, ...], origin: str, roll: int
) -> Iterator[tuple[str, ...]]:
    def onward(hole: str, pips: int) -> tuple[str, ...]:
        first = path.index(hole) + 1
        return path[first : first + pips]

    if origin == BASE:
        if roll in rules.entry_rolls:
            yield (path[0],)
        return
    if origin == CENTRE:
        if roll in rules.centre_exit_rolls:
            yield (corners[-1], *onward(corners[-1], roll - 1 if rules.centre_exit == "continue" else 0))
        return

    walk = onward(origin, roll)
    if len(walk) < roll:
        return
    yield walk
    if (origin, *walk)[-2] in centre_doors(rules, corners):
        yield (*walk[:-1], CENTRE)
    if rules.arrows != "off" and origin in corners[:-1]:
        ride = corners[corners.index(origin) + 1 :][:roll]
        shortest = 1 if rules.arrows == "leave_anywhere" else len(ride)
        for hops in range(shortest, len(ride) + 1):
            yield (*ride[:hops], *onward(ride[hops - 1], roll - hops))
