"""Points on the wood, from the centre hole, with y downwards."""

from math import cos, sin, tau
from typing import NamedTuple

Point = tuple[float, float]


class SeatHoles(NamedTuple):
    """The first seat's share of the track from its start hole on, its base and its home."""

    track: list[Point]
    base: list[Point]
    home: list[Point]


def turned(point: Point, seats_on: float, seats: int) -> Point:
    """The same place for a seat further round, clockwise."""
    (x, y), angle = point, tau * seats_on / seats
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)
