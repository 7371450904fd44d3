"""Whole games by clumsy hands on a virtual clock: python -m bench.fumbling [MOVES [FIRST_SEED [NAME...]]]

MOVES is for each kind of sensor in each group of games. A NAME is a kind or a group; with none of either, all play.
"""

import sys
from collections import Counter
from functools import partial
from itertools import product
from multiprocessing import Pool

from tests.support.hands.evening import Evening, StuckError, WrongRollError
from tests.support.hands.groups import GROUPS

# A target for the `classic` group alone.
MOST_ASKED = 1 / 200
GAMES_AT_A_TIME = 96
# No fix has seen these. After one that a seed has led to, move on to fresh ones.
FIRST_SEEDS = {"press": 9_000_000, "presence": 6_000_000}


def one_game(sensors, seed, group="classic"):
    evening = Evening(sensors, seed, group)
    try:
        evening.play()
    except (WrongRollError, StuckError) as error:
        print(f"{sensors}, {group}, seed {seed}, roll {len(evening.turns)}: {error}", flush=True)
        evening.tally["wrong" if isinstance(error, WrongRollError) else "stuck"] += 1
    except Exception as error:
        error.add_note(f"{sensors}, {group}, seed {seed}")
        raise
    return evening.tally


def holds(tally, group):
    asks_too_much = group == "classic" and tally["asked"] >= MOST_ASKED * tally["correct moves"]
    return tally["wrong"] == tally["stuck"] == 0 and not asks_too_much


def trial(sensors, group, moves, first_seed):
    tally, play = Counter(), partial(one_game, sensors, group=group)
    games = min(GAMES_AT_A_TIME, 2 + moves // 2000)
    with Pool() as pool:
        while tally["moves"] < moves:
            first = first_seed + tally["games"]
            tally = sum(pool.imap_unordered(play, range(first, first + games)), tally)
    return tally


def main(moves=100_000, first_seed=None, *names):
    if unknown := [name for name in names if name not in (*FIRST_SEEDS, *GROUPS)]:
        return f"{unknown[0]} is none of {', '.join((*FIRST_SEEDS, *GROUPS))}."
    good = True
    for sensors, group in product(
        *([name for name in names if name in some] or some for some in (FIRST_SEEDS, GROUPS))
    ):
        tally = trial(sensors, group, int(moves), int(first_seed or FIRST_SEEDS[sensors]))
        print(f"{sensors}, {group}: {tally['wrong']} wrong, {tally['stuck']} stuck,", end=" ")
        print(f"asked about one correct move in {tally['correct moves'] / max(1, tally['asked']):.0f}")
        print("".join(f"  {number:7} {what}\n" for what, number in sorted(tally.items())), flush=True)
        good &= holds(tally, group)
    return not good


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
