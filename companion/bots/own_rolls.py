"""One colour's marbles by themselves: what its next few rolls can do for them."""

from collections.abc import Callable

from companion.rules import Board, RuleSet
from companion.rules.dice import FACES
from companion.rules.routes import route_table


class OwnRolls:
    """Looking ahead finds what no marble's own cost can: a spare move to wait with, or two marbles at one door."""

    def __init__(self, board: Board, rules: RuleSet, colour: str, marbles: int, cost: Callable[[int], float]) -> None:
        """`cost` gives the rolls that are still needed, from a mask of the filled holes."""
        self._tables = [route_table(board, rules, colour, face) for face in FACES]
        self._may_jump, self._marbles, self._cost = rules.jump_own, marbles, cost
        self._known: dict[tuple[int, int], float] = {}

    def cost_after(self, mask: int, rolls: int) -> float:
        """The cost to expect once so many rolls of one die have each been played as well as they can be."""
        if not rolls:
            return self._cost(mask)
        if (mask, rolls) not in self._known:
            origins, rest = [0] * (mask.bit_count() < self._marbles), mask
            while rest:
                origins.append(rest & -rest)
                rest &= rest - 1
            blockers, total = 0 if self._may_jump else mask, 0.0
            for ways in self._tables:
                masks = [
                    mask ^ origin | way.landing
                    for origin in origins
                    for way in ways[origin]
                    if not (way.landing & mask or way.crossed & blockers)
                ]
                total += min([self.cost_after(after, rolls - 1) for after in masks or [mask]])
            self._known[mask, rolls] = total / len(FACES)
        return self._known[mask, rolls]
