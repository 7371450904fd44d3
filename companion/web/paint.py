"""Where the paint goes between the holes of any layout: a yard around a base, its stencils, and the star.

Points are complex numbers, in pitches from the centre with y downwards, so that turning is multiplying.
"""

import cmath
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

Line = Sequence[complex]

# How far a yard may reach from the middle of its base.
_REACH = 9
# One share of the star, from a long point: how far round the share each vertex is, and how far out.
_STAR = ((0, 1.379), (0.258, 0.539), (0.5, 0.9), (0.742, 0.539))
_SLACK = 1e-6


class Cut(NamedTuple):
    """Keeps the points that lie at least `limit` in the direction `towards`."""

    towards: complex
    limit: float

    def depth(self, point: complex) -> float:
        return _along(point, self.towards) - self.limit


def bounds(holes: Iterable[complex]) -> tuple[complex, complex]:
    xs, ys = zip(*((hole.real, hole.imag) for hole in holes), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def yard(base: Line, lanes: Sequence[Line], other_bases: Sequence[Line], turns: Sequence[complex]) -> list[complex]:
    """The convex patch around `base` that keeps a pitch from the lanes, and stays on the wood in all its `turns`."""
    middle = sum(base) / len(base)
    patch = [middle + _REACH * _unit(middle) * 1j**quarter for quarter in range(4)]
    holes = [hole for line in (base, *lanes, *other_bases) for hole in line]
    sides = (turn * side for turn in turns for side in (1, 1j, -1, -1j))
    edges = [Cut(side, min(_along(hole, side) for hole in holes)) for side in sides]
    for cut in (*edges, *_fences(base, lanes, other_bases)):
        patch = list(_clipped(patch, cut))
    return [point for n, point in enumerate(patch) if abs(point - patch[n - 1]) > _SLACK] or list(base)


def stencils(base: Line, patch: Line) -> Iterator[tuple[complex, float]]:
    """A place for the colour's shape on each side of its base that has room, and its size as a share of the usual."""
    middle = sum(bounds(patch)) / 2
    for side in (1j, -1j):
        towards = _unit(sum(base)) * side
        reach = max(_along(point, towards) for point in patch)
        tips = [point for point in patch if _along(point, towards) > reach - 0.05]
        tip = sum(tips) / len(tips)
        for spot in (tip + pull * (middle - tip) for pull in (0.3, 0.15, 0.05)):
            if (room := min(abs(spot - _nearest(spot, *step)) for step in pairwise(base))) >= 0.85:
                yield spot, min(1, (room - 0.45) / 0.6)
                break


def star(corner: complex, turn: complex, holes: Iterable[complex]) -> list[complex]:
    """One seat's share of it. Its long points aim at the corners, from which the centre is entered."""
    size = min(abs(corner) / abs(2 + 2j), min(abs(hole) for hole in holes if hole) / 2, 2.4)
    return [cmath.rect(max(size, 0.6) * out, cmath.phase(corner) + part * cmath.phase(turn)) for part, out in _STAR]


def _fences(base: Line, lanes: Sequence[Line], other_bases: Sequence[Line]) -> list[Cut]:
    """Nearest first, a cut for each stretch that no earlier cut keeps away. Two yards share the room between them."""
    stretches = [(step, line in other_bases) for line in (*lanes, *other_bases) for step in pairwise(line)]
    gaps = [(*_gap(base, step), step, is_base) for step, is_base in stretches]
    cuts: list[Cut] = []
    for ours, theirs, step, is_base in sorted(gaps, key=lambda gap: abs(gap[0] - gap[1])):
        clear = abs(ours - theirs) / 2 + 0.55 if is_base else 1
        if not any(max(map(cut.depth, step)) <= _SLACK - clear for cut in cuts):
            towards = _unit(ours - theirs)
            cuts.append(Cut(towards, min(_along(theirs, towards) + clear, *(_along(hole, towards) for hole in base))))
    return cuts


def _gap(base: Line, step: Line) -> tuple[complex, complex]:
    """The two nearest points, the base's first."""
    pairs = [(hole, _nearest(hole, *step)) for hole in base]
    pairs += [(_nearest(end, *own), end) for end in step for own in pairwise(base)]
    return min(pairs, key=lambda pair: abs(pair[0] - pair[1]))


def _clipped(patch: Line, cut: Cut) -> Iterator[complex]:
    for start, end in pairwise((*patch, *patch[:1])):
        first, second = cut.depth(start) + _SLACK / 4, cut.depth(end) + _SLACK / 4
        if first >= 0:
            yield start
        if first * second < 0:
            yield start + (end - start) * first / (first - second)


def _nearest(point: complex, start: complex, end: complex) -> complex:
    towards = _unit(end - start)
    return start + towards * min(max(_along(point - start, towards), 0), abs(end - start))


def _along(point: complex, towards: complex) -> float:
    return (point * towards.conjugate()).real


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1
