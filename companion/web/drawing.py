"""A board as the pages draw it."""

import cmath
from functools import lru_cache

from companion.boards.board import BASE, CENTRE, logical, physical_hole
from companion.boards.layout import layout
from companion.rules import Board
from companion.table.views.snapshot import board_id
from companion.web import paint


@lru_cache(maxsize=8)
def drawing(board: Board) -> dict[str, object]:
    """All that a page needs to draw the board. Lengths are in pitches."""
    spots = {name: complex(*point) for name, point in layout(board).items()}
    low, high = paint.bounds(spots.values())
    return {
        "id": board_id(board),
        "size": board.size,
        # The holes fit in a square that reaches this far from `middle`, whichever seat is nearest.
        "edge": _rounded(max((high - low).real, (high - low).imag) / 2),
        "middle": _point((low + high) / 2),
        "holes": {name: _point(spot) for name, spot in spots.items()},
        "track": board.track,
        "centre": CENTRE,
        "base": BASE,
        "allInBase": [BASE] * board.marbles,
        # What the rules call each hole that belongs to a seat.
        "owned": {name: logical(name) for name in board.holes if logical(name)[0]},
        "spoken": {BASE: "base", CENTRE: "centre"},
        "seats": [_seat(board, colour) for colour in board.colours],
        "clockwise": board.clockwise,
        **_first_seats_paint(board, spots),
    }


def _seat(board: Board, colour: str) -> dict[str, object]:
    path = board.path(colour)
    return {
        "colour": colour,
        "start": path[0],
        "corner": board.corners(colour)[0],
        "base": board.physical(colour, BASE),
        "home": [physical_hole(colour, hole) for hole in board.home],
        "turnsHomeAt": path[-board.marbles - 1],
        "neverReaches": [hole for hole in board.track if hole not in path],
        # The pairs of holes between which the way round is painted.
        "arrows": [path[step : step + 2] for step in (0, 2, max(4, board.share - 6))],
    }


def _first_seats_paint(board: Board, spots: dict[str, complex]) -> dict[str, object]:
    """The page turns it to each of the other seats."""
    turn = cmath.rect(1, (cmath.tau if board.clockwise else -cmath.tau) / board.seats)
    base, *others = ([spots[hole] for hole in board.physical(colour, BASE)] for colour in board.colours)
    ways_home = ([physical_hole(c, hole) for hole in board.path(c)[-board.marbles - 1 :]] for c in board.colours)
    lanes = [[spots[hole] for hole in lane] for lane in ((*board.track, board.track[0]), (CENTRE, CENTRE), *ways_home)]
    yard = paint.yard(base, lanes, others, [turn**seat for seat in range(board.seats)])
    return {
        "yard": [_point(point) for point in yard],
        "stencils": [(*_point(spot), _rounded(size)) for spot, size in paint.stencils(base, yard)],
        "star": [_point(point) for point in paint.star(spots[board.track[board.corner]], turn, spots.values())],
    }


def _point(spot: complex) -> tuple[float, float]:
    return _rounded(spot.real), _rounded(spot.imag)


def _rounded(length: float) -> float:
    """To less than a pixel on a television. A whole number is sent as one."""
    near = round(length, 2)
    return int(near) if near == int(near) else near
