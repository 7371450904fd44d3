"""Looks for better numbers for the weightless expert: python -m bench.tuning [ROUNDS]

An evolution strategy. Each round plays pairs of opposite random changes against `normal`, with the same dice, and
steps towards the winners. It prints the numbers, to be copied into the two modules.
"""

import random
import sys
from math import exp
from multiprocessing import Pool

from companion.bots import calculated, costs
from companion.bots.arena import Contest
from companion.rules import Referee, parse_board, rule_set

PAIRS, SPREAD, STEP = 12, 0.25, 4.0
NUMBERS = {
    name: module
    for module in (calculated, costs)
    for name, value in vars(module).items()
    if name.isupper() and isinstance(value, float)
}
# Each with its players and games.
TABLES = [
    (Referee(parse_board("six-84")), 2, 120),
    (Referee(parse_board("six-84")), 4, 32),
    (Referee(parse_board("six-72"), rule_set("aggravation")), 2, 24),
    (Referee(rules=rule_set("two-dice")), 2, 16),
]


def share_won(numbers, seed):
    for name, value in numbers.items():
        setattr(NUMBERS[name], name, value)
    calculated.ROLLS_AHEAD = 0  # Looking ahead is fifteen times slower.
    costs.costs.cache_clear()
    contests = ((Contest(referee, ("expert", *["normal"] * (seats - 1)), seed), n) for referee, seats, n in TABLES)
    return sum(contest.play(range(games)).wins[0] for contest, games in contests) / sum(n for *_, n in TABLES)


def changed(numbers, change, by):
    numbers = {name: value * exp(by * change[name]) for name, value in numbers.items()}
    return numbers | {"WAITING": min(0.95, numbers["WAITING"])}


def main(rounds=30):
    rng, numbers = random.Random(), {name: getattr(module, name) for name, module in NUMBERS.items()}
    with Pool() as pool:
        for _ in range(int(rounds)):
            changes = [({name: rng.gauss(0, 1) for name in numbers}, rng.randrange(10**6, 10**9)) for _ in range(PAIRS)]
            tries = [(changed(numbers, change, by), seed) for change, seed in changes for by in (SPREAD, -SPREAD)]
            shares = pool.starmap(share_won, tries, chunksize=1)
            gains = [up - down for up, down in zip(shares[::2], shares[1::2], strict=True)]
            for (change, _), gain in zip(changes, gains, strict=True):
                numbers = changed(numbers, change, STEP * gain / PAIRS)
            print(f"{sum(shares) / len(shares):.1%}", {name: round(n, 2) for name, n in numbers.items()}, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
