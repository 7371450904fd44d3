"""Where each physical hole lies, in pitches from the centre, with y downwards."""

from itertools import chain
from math import dist, hypot, isfinite

from companion.boards.board import BASE, CENTRE, Board, Coordinates, physical_hole
from companion.boards.plane import Point, SeatHoles, turned
from companion.boards.star import star
from companion.parsing.errors import InvalidError

# In pitches. A plain ring of the longest track, with its bases outside it, reaches 36.
FURTHEST = 40


def layout(board: Board) -> dict[str, Point]:
    """The first seat is at the bottom, and each later one is the same drawing, turned. The closest holes are 1 apart.

    Raises `InvalidError`, naming the holes, for coordinates that no wood can have.
    """
    spots = _measured(board, board.coordinates) if board.coordinates else _all_seats(board, star(board))
    mirror = 1 if board.clockwise else -1
    # Rounding keeps a cross on whole numbers, and adding 0.0 turns -0.0 into 0.0.
    return {name: (round(mirror * x, 9) + 0.0, round(y, 9) + 0.0) for name, (x, y) in spots.items()}


def _all_seats(board: Board, first: SeatHoles) -> dict[str, Point]:
    spots = {CENTRE: (0.0, 0.0)}
    for seat in range(board.seats):
        places = (turned(place, seat, board.seats) for place in chain(*first))
        spots.update(zip(_names(board, seat), places, strict=True))
    return {name: spots[name] for name in board.holes}


def _names(board: Board, seat: int) -> tuple[str, ...]:
    colour, track = board.colours[seat], board.track[seat * board.share : (seat + 1) * board.share]
    return (*track, *board.physical(colour, BASE), *(physical_hole(colour, hole) for hole in board.home))


def _measured(board: Board, coordinates: Coordinates) -> dict[str, Point]:
    given = dict(zip(_names(board, 0), (*coordinates.track, *coordinates.base, *coordinates.home), strict=True))
    for name, (x, y) in given.items():
        if not isfinite(hypot(x, y)):
            raise InvalidError(f"{name} is at [{x:g}, {y:g}], which is no place. Measure it again.")
    furthest = max(given, key=lambda name: hypot(*given[name]))
    spots = _all_seats(board, _upright(coordinates, board.seats, hypot(*given[furthest]) or 1))
    pairs = ((one, other) for one in given for other in spots if other != one)
    one, other = min(pairs, key=lambda pair: round(dist(spots[pair[0]], spots[pair[1]]), 12))
    pitch = dist(spots[one], spots[other])
    if pitch < 1e-9:
        turning = "" if other in given or other == CENTRE else ", once the first seat's holes are turned for the others"
        raise InvalidError(f"{one} and {other} are in the same place{turning}. Measure them again.")
    if pitch * FURTHEST < 1:
        raise InvalidError(
            f"{furthest} is {1 / pitch:.0f} times as far from the centre as {one} is from {other}, and {FURTHEST} is "
            "the most. Measure them again, all in one unit and from the centre hole."
        )
    return {name: (x / pitch, y / pitch) for name, (x, y) in spots.items()}


def _upright(coordinates: Coordinates, seats: int, unit: float) -> SeatHoles:
    """With the home at the bottom and the track clockwise, whichever way the family's axes and marbles run."""
    parts = (coordinates.track, coordinates.base, coordinates.home)
    down = -1 if sum(y / unit for _, y in coordinates.home) < 0 else 1
    seat = SeatHoles(*([(x / unit, down * y / unit) for x, y in part] for part in parts))
    start, last = seat.track[0], seat.track[-1]
    if dist(last, turned(start, 1, seats)) <= dist(last, turned(start, -1, seats)):
        return seat
    return SeatHoles(*([(-x, y) for x, y in part] for part in seat))
