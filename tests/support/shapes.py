"""Every board within the limits, and what would be wrong with a drawing of one."""

from itertools import product

import numpy as np

from companion.boards.board import BASE, physical_hole
from companion.boards.description import COUNTS, parse_board
from companion.boards.layout import layout

LONGEST_STEP = 3.2


def every_count():
    for counts in product(*(range(count.low, count.high + 1) for count in COUNTS.values())):
        described = dict(zip(COUNTS, counts, strict=True))
        if described["corner"] + described["home_turn"] <= described["share"]:
            yield described


def counted(seats, share, corner, home_turn=2, marbles=4, **more):
    return parse_board(dict(zip(COUNTS, (seats, share, corner, home_turn, marbles), strict=True)) | more)


LARGEST = counted(COUNTS["seats"].high, COUNTS["share"].high, 10, marbles=COUNTS["marbles"].high)


def flaws(board):
    """Only the first seat is looked at, against the whole board, as the others are the same."""
    spots = {name: complex(*spot) for name, spot in layout(board).items()}
    lines = [_lines(board, colour) for colour in board.colours]
    names, holes = np.array(list(spots)), np.array(list(spots.values()))
    steps = np.array([step for seat in lines for step in seat])
    starts, ends = (np.array([spots[name] for name in column]) for column in steps.T)
    own = len(lines[0])
    start, way = starts[:own, None], (ends - starts)[:own, None]

    mine = np.array([spots[name] for name in set(steps[:own].flat)])
    if np.sort(abs(mine[:, None] - holes))[:, 1].min() < 1 - 1e-8:
        yield "two holes are closer than the pitch"
    if abs(way).max() > LONGEST_STEP:
        yield f"a step is {abs(way).max():.1f} pitches long"
    off_line = abs(start + way * ((holes - start) / way).real.clip(0, 1) - holes)
    if off_line[(names != steps[:own, :1]) & (names != steps[:own, 1:])].min() < 0.44:
        yield "a line runs over a hole"
    parts_them = ((starts - start) / way).imag * ((ends - start) / way).imag < -1e-6
    is_parted = ((start - starts) / (ends - starts)).imag * ((start + way - starts) / (ends - starts)).imag < -1e-6
    if (parts_them & is_parted).any():
        yield "two lines cross"


def _lines(board, colour):
    """The pairs of holes that are joined along a seat's share of the track, into its home and through its base."""
    path = [physical_hole(colour, hole) for hole in board.path(colour)]
    rows = (path[: board.share + 1], path[-board.marbles - 1 :], board.physical(colour, BASE))
    return [row[n : n + 2] for row in map(list, rows) for n in range(len(row) - 1)]
