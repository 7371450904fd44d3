"""What the net knows of a board under a rule set: each spot's worth, and which spots a lone marble there threatens."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.bots.journey import SWEEPS, steps, worth
from companion.bots.spots import start_spot
from companion.rules import Board, RuleSet
from companion.rules.dice import FACES

# How much a threat counts for each turn that it has to wait.
PATIENCE = 0.7


class Survey(NamedTuple):
    worth: Sequence[float]
    # now[a][b]: the chance that a marble on spot a can land on spot b this turn. `soon` adds later turns, faded.
    now: Sequence[Sequence[float]]
    soon: Sequence[Sequence[float]]


@lru_cache(maxsize=8)
def survey(board: Board, rules: RuleSet) -> Survey:
    """For rules with one die."""
    # The net learnt with 0 for the holes that a colour never reaches.
    worths = array("f", [max(0, share) for share in worth(board, rules)])
    return Survey(worths, _reach(board, rules, 0), _reach(board, rules, PATIENCE))


def _reach(board: Board, rules: RuleSet, patience: float) -> Sequence[Sequence[float]]:
    spots, start = len(board.bit_of), start_spot(board)
    reach = [array("f", [0] * spots)] * spots
    on_the_way = [(origin, some) for origin, some in steps(board, rules).items() if not 0 < origin < start]
    for origin, some in on_the_way * SWEEPS:
        rows, waiting = [], 0.0
        for _, face, targets in some:
            again = face in rules.bonus_rolls and (targets or rules.bonus_without_move)
            fade = 1 if again else patience
            if not targets:
                waiting += fade
                continue
            onward = map(max, *(reach[target] for target in targets)) if targets[1:] else reach[targets[0]]
            row = [fade * chance for chance in onward]
            for target in targets:
                row[target] = 1 if target >= start else 0
            rows.append(row)
        tries = len(FACES) - waiting
        reach[origin] = array("f", [sum(column) / tries for column in zip(*rows, strict=True)])
    return reach
