"""Whole games by clumsy hands on a virtual clock: python -m bench.fumbling [MOVES [FIRST_SEED [KIND...]]]"""

import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from tests.support.hands.evening import Evening, StuckError, WrongRollError

MOST_ASKED = 1 / 200
GAMES_AT_A_TIME = 96
# No fix has seen these. After one that a seed has led to, move on to fresh ones.
FIRST_SEEDS = {"press": 8_000_000, "presence": 5_000_000}


def one_game(sensors, seed):
    evening = Evening(sensors, seed)
    try:
        evening.play()
    except (WrongRollError, StuckError) as error:
        print(f"{sensors}, seed {seed}, roll {len(evening.turns)}: {error}", flush=True)
        evening.tally["wrong" if isinstance(error, WrongRollError) else "stuck"] += 1
    return evening.tally


def holds(tally):
    return tally["wrong"] == tally["stuck"] == 0 and tally["asked"] < MOST_ASKED * tally["correct moves"]


def trial(sensors, moves, first_seed):
    tally = Counter()
    with Pool() as pool:
        while tally["moves"] < moves:
            first = first_seed + tally["games"]
            tally = sum(pool.imap_unordered(partial(one_game, sensors), range(first, first + GAMES_AT_A_TIME)), tally)
    return tally


def main(moves=1_000_000, first_seed=None, *kinds):
    good = True
    for sensors in kinds or ("press", "presence"):
        tally = trial(sensors, int(moves), int(first_seed or FIRST_SEEDS[sensors]))
        print(f"{sensors}: {tally['wrong']} wrong, {tally['stuck']} stuck, asked about one correct move in", end=" ")
        print(f"{tally['correct moves'] / max(1, tally['asked']):.0f}")
        print("".join(f"  {number:7} {what}\n" for what, number in sorted(tally.items())), flush=True)
        good &= holds(tally)
    return not good


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
