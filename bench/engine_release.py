"""Random four-player games on the 48 board: this engine beside the last release's, in turns on one core."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench.released import RELEASE, released_files

HERE = Path(__file__).parent
TARGET = 0.9
# Each engine stays up in a process of its own, and times one short round whenever it is given a seed.
PLAYER = """
import sys, engine
engine.ours_bare(20, 0), engine.ours_usual(20, 0)
for line in sys.stdin:
    loops = engine.ours_bare, engine.ours_usual
    print(*(engine.rate(play, int(sys.argv[1]), int(line)) for play in loops), flush=True)
"""


def player(root, games):
    environment = os.environ | {"PYTHONPATH": f"{root}{os.pathsep}{HERE}"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", PLAYER, str(games)], cwd=root, env=environment, text=True, **pipes)


def rates(process, seed):
    print(seed, file=process.stdin, flush=True)
    return [float(rate) for rate in process.stdout.readline().split()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--games", type=int, default=60, help="for each engine and loop in each round")
    flags = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        player(HERE.parent, flags.games) as ours,
        player(released_files(Path(folder)), flags.games) as theirs,
    ):
        rounds = [(rates(ours, seed), rates(theirs, seed)) for seed in range(flags.rounds)]
    print(f"loop        today{RELEASE:>10}   ratio (moves a second; medians; target {TARGET})")
    ratios = []
    for n, loop in enumerate(("bare", "usual")):
        now, then = ([pair[side][n] for pair in rounds] for side in (0, 1))
        ratios.append(median(a / b for a, b in zip(now, then, strict=True)))
        print(f"{loop:<7}{median(now):>10,.0f}{median(then):>10,.0f}{ratios[-1]:>8.2f}")
    sys.exit(min(ratios) < TARGET)


if __name__ == "__main__":
    main()
