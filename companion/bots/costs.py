"""The rolls that a marble still costs its player from each spot, counting the times that it will be sent back.

Unlike a lone marble, one with others behind it can leave a roll to them. So it pays less for waiting, and more for the
rolls that it uses. It must also go deep enough into home to let them in.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from companion.bots.journey import SWEEPS, Step, steps
from companion.bots.spots import start_spot
from companion.rules import Board, RuleSet
from companion.rules.routes import centre_doors

# The share of a roll that the last marble pays just for the time. Marbles with others behind them share it.
WAITING = 0.75
# The rest is paid for the rolls that it uses. A roll's price is so many parts its pips, and so many that it could have
# opened base, each against the average roll's. A small roll that opens nothing is thus worth being rid of.
BY_PIPS = 0.88
BY_OPENING = 1.11
# In rolls: letting one go by that could be played, and leaving the next marble only one hole of home to aim at.
DECLINING = 3.83
CRAMPED = 3.67
# The chance of capture in a roll, for each rival to a track hole, and the more in the centre for each way in.
HAZARD = 0.19
DOOR = 1.2
# Tries at the cost of a whole journey, on which the cost of being sent back depends.
_TRIES = 3


@lru_cache(maxsize=32)
def costs(board: Board, rules: RuleSet, rivals: int, ahead: int, behind: int) -> Sequence[float]:
    """For a marble with so many of its own colour ahead of it, and so many behind."""
    start, deepest = start_spot(board), board.marbles - ahead
    cost = [inf] * len(board.bit_of)
    for depth in range(1, deepest + 1):
        if rules.jump_own or not behind:
            cost[depth] = 0
        elif depth > behind:
            cost[depth] = CRAMPED * (1 / (depth - behind) - 1 / (deepest - behind))
    at_rest = cost

    hazard = HAZARD * rivals / board.size
    hazards = [0.0] * start + [hazard] * board.size
    hazards.append(hazard * (1 + DOOR * len(centre_doors(rules, board.corners(board.colours[0])))))
    waiting = WAITING / (1 + behind)
    prices = [(1 - waiting) * price for price in _prices(steps(board, rules)[0])]
    rolls = sum(step.weight for step in steps(board, rules)[0])
    ways = []
    for spot, some in steps(board, rules).items():
        if not deepest < spot < start:
            plays = [(s.targets, price, s.weight) for s, price in zip(some, prices, strict=True) if s.targets]
            ways.append((spot, hazards[spot] * rolls, plays))

    def given(journey: float) -> list[float]:
        """The costs, if being sent back costs this much."""
        cost = [*at_rest]
        for spot, captures, plays in ways * SWEEPS:
            after = sorted([(price + min(map(cost.__getitem__, to)), weight) for to, price, weight in plays])
            cost[spot] = min(cost[spot], _best_use(after, waiting * rolls + captures * journey, captures))
        return cost

    # The secant method, as the cost from base is nearly a straight line in the cost of being sent back.
    guess, cost = 0.0, given(0)
    next_guess = 2 * cost[0]
    for _ in range(_TRIES):
        miss, last = cost[0] - guess, guess
        guess, cost = next_guess, given(next_guess)
        if abs(cost[0] - guess) < 0.05:
            break
        next_guess = guess + (cost[0] - guess) * (guess - last) / (miss - (cost[0] - guess))
    return cost


def _prices(from_base: list[Step]) -> list[float]:
    """What each roll is worth to the other marbles: 1 on average."""
    rolls, pips = sum(s.weight for s in from_base), sum(s.weight * s.pips for s in from_base)
    opening = sum(s.weight for s in from_base if s.targets)
    shares = (BY_OPENING * bool(s.targets) / opening + BY_PIPS * s.pips / pips for s in from_base)
    return [1 - BY_OPENING - BY_PIPS + rolls * share for share in shares]


def _best_use(plays: list[tuple[float, int]], total: float, leaves: float) -> float:
    """The cost of a spot, when just the best few of its `plays` are made: each has its cost and its weight.

    `total` is what staying there costs over all the rolls, and `leaves` the weight of leaving by being captured.
    """
    plays = [play for play in plays if play[0] < inf]
    total += DECLINING * sum([weight for _, weight in plays])
    best = total / leaves if leaves else inf
    for after, weight in plays:
        leaves += weight
        total += weight * (after - DECLINING)
        best = min(best, total / leaves)
    return best
