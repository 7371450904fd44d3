"""Random play on one core: our engine beside OpenSpiel's C++ `maedn` driven from Python.

Both play four-player games from the start. A move is a marble moved, so neither is credited for a roll that passes.
The driver is a large part of maedn's time, so each engine is timed twice: in the same bare loop, and as it is
normally used. The four take turns, so that a busy machine slows all alike.
"""

import argparse
import random
import sys
import time
from functools import partial
from math import floor
from statistics import median

from companion.bots.arena import Contest
from companion.rules import Game, Referee

PASS = 0


def ours_bare(games, seed):
    chance, moves, start = random.Random(seed).random, 0, Game.new(Referee(), turn="red")
    for _ in range(games):
        game = start
        while game.turn:
            game = game.rolled(floor(chance() * 6.0) + 1)
            if options := game.moves:
                game = game.moved(options[floor(chance() * len(options))] if len(options) > 1 else options[0])
                moves += 1
    return moves


def maedn_bare(maedn, games, seed):
    """Never asks whether a roll is due or what the die can show, as rolls and moves alternate."""
    chance, moves = random.Random(seed).random, 0
    for _ in range(games):
        state = maedn.new_initial_state()
        while not state.is_terminal():
            state.apply_action(floor(chance() * 6.0))
            options = state.legal_actions()
            action = options[floor(chance() * len(options))] if len(options) > 1 else options[0]
            state.apply_action(action)
            moves += action != PASS
    return moves


def ours_usual(games, seed):
    """What `wahoo arena` runs, with its roll for the lead and its seeding of every game."""
    return Contest(Referee(), ("random",) * 4, seed).play(range(games)).moves


def maedn_usual(maedn, games, seed):
    """The loop that plays any OpenSpiel game whose chances are even."""
    choice, moves = random.Random(seed).choice, 0
    for _ in range(games):
        state = maedn.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choice(state.chance_outcomes())[0])
            else:
                action = choice(state.legal_actions())
                state.apply_action(action)
                moves += action != PASS
    return moves


def rate(play, games, seed):
    start = time.process_time()
    return play(games, seed) / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--games", type=int, default=300, help="for each engine in each round")
    flags = parser.parse_args()
    try:
        import pyspiel
    except ImportError:
        sys.exit("This needs OpenSpiel: pip install -e '.[bench]'")

    maedn = pyspiel.load_game("maedn", {"players": 4})
    assert "pass" in maedn.new_initial_state().child(0).action_to_string(PASS)
    loops = {"bare": (ours_bare, partial(maedn_bare, maedn)), "usual": (ours_usual, partial(maedn_usual, maedn))}
    ours_bare(1, 0)
    rounds = [
        {loop: [rate(play, flags.games, seed) for play in pair] for loop, pair in loops.items()}
        for seed in range(flags.rounds)
    ]
    print("loop    companion     maedn   ratio (moves a second; medians, and the range of the ratio)")
    for loop in loops:
        ours, theirs = zip(*(rates[loop] for rates in rounds), strict=True)
        ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{loop:<7}{median(ours):>10,.0f}{median(theirs):>10,.0f}{median(ratios):>8.2f} ({spread})")


if __name__ == "__main__":
    main()
