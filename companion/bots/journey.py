"""Where each roll takes a lone marble, and so how much of its journey it has behind it.

It is all read off the engine's route tables, which is how the players follow boards and rules that they have never met.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import inf
from typing import NamedTuple

from companion.boards.board import BASE, CENTRE
from companion.bots.spots import start_spot
from companion.rules import Board, RuleSet
from companion.rules.dice import FACES, Count, Total, every_roll, plays_each_die, ways_to_count
from companion.rules.routes import route_table

# Each step up the home row makes room for the next marble.
DEPTH_WORTH = 0.02
# Marbles only go forward, so a sweep back from home settles the track. The next adds the way through the centre.
SWEEPS = 2


class Step(NamedTuple):
    """One kind of roll for a marble on one spot. Two dice that are played one at a time are two rolls."""

    # How often it comes, against the spot's other steps.
    weight: int
    pips: int
    targets: tuple[int, ...]


def targets(board: Board, rules: RuleSet, count: Count) -> dict[int, tuple[int, ...]]:
    """The spots that one count leads to from each spot. The first seat's spots are the board's own numbering."""
    ways = route_table(board, rules, board.colours[0], count)
    return {bit.bit_length(): tuple([way.landing.bit_length() for way in some]) for bit, some in ways.items()}


@lru_cache(maxsize=4)
def steps(board: Board, rules: RuleSet) -> dict[int, list[Step]]:
    """For every spot that a marble can stand on: those nearest the end first, and then the centre and base."""
    holes = (*reversed(board.path(board.colours[0])), CENTRE, BASE)
    found: dict[int, list[Step]] = {board.bit_of[hole].bit_length(): [] for hole in holes}
    rolls = _rolls(rules)
    tables = {count: targets(board, rules, count) for _, groups in rolls for group in groups for count in group}
    for (pips, groups), weight in rolls.items():
        for origin, some in found.items():
            reached: tuple[int, ...] = ()
            for group in groups:
                if reached := sum([tables[count][origin] for count in group], ()):
                    break
            some.append(Step(weight, pips, reached))
    return found


def _rolls(rules: RuleSet) -> Counter[tuple[int, tuple[tuple[Count, ...], ...]]]:
    """How often each roll comes, by its pips and its `ways_to_count`."""
    if not plays_each_die(rules):
        ways = (ways_to_count(rules, roll, ()) for roll in every_roll(rules))
        return Counter((count.pips if isinstance(count := way[0][0], Total) else count, way) for way in ways)
    rolls: Counter[tuple[int, tuple[tuple[Count, ...], ...]]] = Counter()
    for throw in product(FACES, FACES):
        total = ways_to_count(rules, throw, ())[0][-1]
        # A total adds nothing to its two dice, unless it opens base or the centre.
        opens = isinstance(total, Total) and (total.enters or total.exits)
        rolls[throw[0], ((throw[0],), (total,)) if opens else ((throw[0],),)] += 1
        rolls[throw[1], ((throw[1],),)] += 1
    return rolls


@lru_cache(maxsize=8)
def worth(board: Board, rules: RuleSet) -> Sequence[float]:
    """The share of the journey's rolls that a marble on each spot has behind it: 0 in base, 1 on reaching home."""
    home = range(1, start_spot(board))
    rolls_left = [0 if spot in home else inf for spot in range(len(board.bit_of))]
    on_the_way = [(origin, some) for origin, some in steps(board, rules).items() if origin not in home]
    for origin, some in on_the_way * SWEEPS:
        best = [(step.weight, min(rolls_left[target] for target in step.targets)) for step in some if step.targets]
        if best:  # Some rules let no marble out of the centre.
            rolls = sum(step.weight for step in some) + sum([weight * left for weight, left in best])
            rolls_left[origin] = rolls / sum(weight for weight, _ in best)
    shares = [max(0, 1 - left / rolls_left[0]) if left < inf else -1 for left in rolls_left]
    for depth in home:
        shares[depth] += DEPTH_WORTH * (depth - 1)
    return array("f", shares)
