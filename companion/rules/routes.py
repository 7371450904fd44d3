"""Every route that a marble could take on an empty board. All the geometry of the rules is here."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.boards.board import BASE, CENTRE, Board
from companion.rules.dice import Count, Total
from companion.rules.position import Move
from companion.rules.ruleset import RuleSet


class Way(NamedTuple):
    """A move, with the bits of the holes that it crosses and of the one that it lands in."""

    crossed: int
    landing: int
    move: Move


# For one colour and one count: the ways from each hole, by that hole's bit (0 for base).
Ways = dict[int, tuple[Way, ...]]
# Enough for eight seats with every total of two dice.
_TABLES = 256


@lru_cache(maxsize=_TABLES)
def route_table(board: Board, rules: RuleSet, colour: str, count: Count) -> Ways:
    bits = board.bit_of
    # The very strings that key `bits`, as a dictionary finds those without comparing letters.
    names = {hole: hole for hole in bits}
    path, corners = (tuple(names[hole] for hole in holes) for holes in (board.path(colour), board.corners(colour)))
    if isinstance(count, int):
        count = Total(count, count in rules.entry_rolls, count in rules.centre_exit_rolls)

    def way(origin: str, route: tuple[str, ...]) -> Way:
        crossed = sum(bits[hole] for hole in route[:-1])
        return Way(crossed, bits[route[-1]], Move(colour, origin, route[-1], route))

    return {
        bits[origin]: tuple(way(origin, route) for route in _routes(rules, path, corners, origin, count))
        for origin in (BASE, CENTRE, *path)
    }


# A way as the referee's inner loop wants it, in a plain tuple as those unpack fastest: the bits of the holes where the
# mover's own marbles would block it, the bit of the hole where it could capture (0 in home), and the move.
Lane = tuple[int, int, Move]
# For one colour and one count: its seat; the bits of home; the lanes out of base; those inside home, for each way to
# fill it; and each hole's bit and lanes, listed by that bit's length.
Lanes = tuple[int, int, tuple[Lane, ...], list[tuple[Lane, ...]], list[tuple[int, tuple[Lane, ...]]]]


@lru_cache(maxsize=_TABLES)
def lane_table(board: Board, rules: RuleSet, colour: str, count: Count) -> Lanes:
    def lane(way: Way) -> Lane:
        blockers = way.landing if rules.jump_own else way.landing | way.crossed
        return blockers, 0 if way.landing & board.home_bits else way.landing, way.move

    ways = route_table(board, rules, colour, count)
    holes = [(bit, tuple(map(lane, ways.get(bit, ())))) for bit in sorted(board.bit_of.values())]
    in_home = [
        tuple(lane for bit, some in holes[: board.marbles + 1] if bit & home for lane in some if not lane[0] & home)
        for home in range(board.home_bits + 1)
    ]
    return board.seat_of[colour], board.home_bits, holes[0][1], in_home, holes


def centre_doors(rules: RuleSet, corners: tuple[str, ...]) -> tuple[str, ...]:
    """The corners from which a colour may step into the centre."""
    return {"off": (), "first": corners[:1], "ahead": corners[:-1], "any": corners}[rules.centre_entry]


def _routes(
    rules: RuleSet, path: tuple[str, ...], corners: tuple[str, ...], origin: str, count: Total
) -> Iterator[tuple[str, ...]]:
    def onward(begun: tuple[str, ...], pips: int) -> Iterator[tuple[str, ...]]:
        """The route that goes on down the path from there, if the pips fit."""
        first = path.index(begun[-1] if begun else origin) + 1
        if first + pips <= len(path):
            yield (*begun, *path[first : first + pips])

    if origin == BASE:
        if count.enters:
            yield (path[0],)
        return
    if origin == CENTRE:
        exits = corners if rules.centre_exit_to == "any" else corners[-1:]
        for corner in exits if count.exits else ():
            yield from onward((corner,), count.pips - 1 if rules.centre_exit == "continue" else 0)
        return

    for walk in onward((), count.pips):
        yield walk
        if (origin, *walk)[-2] in centre_doors(rules, corners):
            yield (*walk[:-1], CENTRE)
    if rules.arrows != "off" and origin in corners[:-1]:
        ride = corners[corners.index(origin) + 1 :][: count.pips]
        shortest = 1 if rules.arrows == "leave_anywhere" else len(ride)
        for hops in range(shortest, len(ride) + 1):
            yield from onward(ride[:hops], count.pips - hops)
