"""The template's lettering, and finding each piece a place that is clear of the holes and of the rest."""

from collections.abc import Iterator
from math import dist, hypot
from typing import NamedTuple

from companion.template.curves import Box, Point

_GAP = 0.5
_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))


class Circle(NamedTuple):
    layer: str
    centre: Point
    diameter: float


class Label(NamedTuple):
    """Centred on `at`."""

    text: str
    at: Point
    size: float

    @property
    def box(self) -> Box:
        """Near enough, in any font."""
        return self.at, 0.6 * self.size * len(self.text), self.size

    def cuts(self, circle: Circle) -> bool:
        (x, y), width, height = self.box
        across, down = abs(circle.centre[0] - x) - width / 2, abs(circle.centre[1] - y) - height / 2
        return hypot(max(0, across), max(0, down)) < circle.diameter / 2

    def covers(self, other: "Label") -> bool:
        ((x, y), width, height), ((u, v), its_width, its_height) = self.box, other.box
        return abs(x - u) < (width + its_width) / 2 and abs(y - v) < (height + its_height) / 2


def beside(text: str, size: float, centre: Point, diameter: float) -> Iterator[Label]:
    """The label on each side of a hole, and at each corner."""
    _, width, height = Label(text, centre, size).box
    for x, y in _SIDES:
        reach = (diameter / 2 + _GAP) / hypot(x, y)
        yield Label(text, (centre[0] + x * (reach + width / 2), centre[1] + y * (reach + height / 2)), size)


def placed(wanted: list[list[Label]], circles: list[Circle]) -> list[Label]:
    """One label from each list: the first that is clear. Where the pitch leaves no room at all, the first."""
    labels: list[Label] = []
    for choices in wanted:
        at = choices[0].at
        within = 2 * choices[0].box[1] + max(dist(at, choice.at) for choice in choices)
        holes = [circle for circle in circles if dist(circle.centre, at) < within + circle.diameter]
        clear = (each for each in choices if not any(map(each.cuts, holes)) and not any(map(each.covers, labels)))
        labels.append(next(clear, choices[0]))
    return labels
