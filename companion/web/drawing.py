"""A board as the pages draw it."""

from companion.boards.board import BASE, CENTRE, HOME, MARBLES, logical, physical
from companion.boards.layout import layout
from companion.rules import Board


def drawing(board: Board) -> dict[str, object]:
    return {
        "size": board.size,
        "edge": board.corner + 2,
        "holes": layout(board),
        "track": board.track,
        "centre": CENTRE,
        "base": BASE,
        "allInBase": [BASE] * MARBLES,
        # What the rules call each hole that belongs to a seat.
        "owned": {name: logical(name) for name in board.holes if logical(name)[0]},
        "spoken": {BASE: "base", CENTRE: "centre"},
        "seats": [_seat(board, colour) for colour in board.colours],
    }


def _seat(board: Board, colour: str) -> dict[str, object]:
    path = board.path(colour)
    return {
        "colour": colour,
        "start": path[0],
        "corner": board.corners(colour)[0],
        "base": physical(colour, BASE),
        "home": [physical(colour, hole)[0] for hole in HOME],
        "turnsHomeAt": path[-len(HOME) - 1],
        # The pairs of holes between which the way round is painted.
        "arrows": [path[step : step + 2] for step in (0, 2, board.size // len(board.colours) - 6)],
    }
