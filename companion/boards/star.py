"""The usual wood for a board's counts: a cross or star of parallel-sided arms, in pitches.

The first seat's arm points down. The track runs out along its right side, across its end and back up its left side,
from one inner corner to the next. The home lies up the middle of the arm, and the base in the gap beside it.
"""

from collections.abc import Iterator
from math import cos, dist, pi, sin, sqrt, tan

from companion.boards.board import Board
from companion.boards.plane import Point, SeatHoles, turned

# One side of an arm may have its holes this many times further apart than the other, to keep the home in the middle.
_MOST_STRETCH = 2
# A base may lie this far from its start, and stand out this far beyond the arms.
_NEAR_START, _OVERHANG = 4.5, 0.6


def star(board: Board) -> SeatHoles:
    arm = _Arm(board)
    start = board.share - board.corner
    track = [*arm.holes[start:], *(turned(hole, 1, board.seats) for hole in arm.holes[:start])]
    return SeatHoles(track, arm.base(arm.holes[start]), arm.home(arm.holes[start - board.home_turn]))


class _Arm:
    def __init__(self, board: Board) -> None:
        self.seats, self.marbles = board.seats, board.marbles
        self.half_gap = pi / board.seats
        # Two lines that part at the angle between arms are a pitch apart only after this long.
        self.parted = max(1, 0.5 / sin(self.half_gap))
        self.half_width, out, back = _proportions(board)
        self.root = self.half_width / tan(self.half_gap)
        self.end = max(self.root + self.parted + max(out, back) - 1, self.parted + board.marbles)
        self.holes: list[Point] = [
            *((self.half_width, y) for y in self._side(out)),
            *((x, self.end) for x in range(self.half_width - 1, -self.half_width, -1)),
            *((-self.half_width, y) for y in self._side(back)[:0:-1]),
        ]

    def _side(self, steps: int) -> list[float]:
        """How far down each hole of a side lies, from the inner corner to the arm's end."""
        first = self.root + max(self.parted, (self.end - self.root) / steps)
        return [self.root, *(first + (self.end - first) * n / max(1, steps - 1) for n in range(steps))]

    def home(self, turn: Point) -> list[Point]:
        """Inwards from the hole where marbles turn, or outwards if that hole is too near the centre."""
        level, length = turn[1], self.marbles - 1
        inwards = min(max(level, self.parted + length), self.end - 1)
        outwards = min(max(level, self.parted), self.end - 1 - length)
        first, step = (inwards, -1) if abs(inwards - level) <= abs(outwards - level) else (outwards, 1)
        return [(0, first + step * depth) for depth in range(self.marbles)]

    def base(self, start: Point) -> list[Point]:
        """The first shape that is near the start and makes the board no larger, or else the best of the rest."""
        side = 1 if start[0] > 0 else -1
        room = self._reach(self.holes) + _OVERHANG

        def faults(base: list[Point]) -> tuple[float, float]:
            return max(_NEAR_START, min(dist(start, hole) for hole in base)), max(room, self._reach(base))

        shapes = ([(side * x, y) for x, y in reversed(shape)] for shape in self._bases(start[1]))
        return min(shapes, key=faults)

    def _bases(self, level: float) -> Iterator[list[Point]]:
        """Each a pitch clear of both arms, innermost hole first, in the gap to the right."""
        across, down = sin(self.half_gap), cos(self.half_gap)

        def in_gap(along: float, aside: float = 0) -> Point:
            return self.half_width + along * across + aside * down, self.root + along * down - aside * across

        nearest, abreast = 1 / across, (level - self.root) * down
        for spacing in (nearest, 1) if self.seats <= 4 else (1,):
            first = max(nearest, abreast - spacing * (self.marbles - 1))
            yield [in_gap(first + spacing * n) for n in range(self.marbles)]
        pair = max(nearest + sqrt(0.75), (1 + down / 2) / across)
        huddle = [in_gap(nearest), in_gap(pair, -0.5), in_gap(pair, 0.5)]
        behind = [in_gap(pair + sqrt(0.75))] if self.marbles == 4 else [in_gap(pair + 1, 0.5), in_gap(pair + 1, -0.5)]
        yield (huddle + behind)[: self.marbles]
        # Alongside a long arm, whose start is far from the middle of the gap.
        clear = self.root + (1 + 1.5 * cos(2 * self.half_gap)) / sin(2 * self.half_gap)
        first = max(clear, level - self.marbles + 1)
        yield [(self.half_width + 1.5, first + n) for n in range(self.marbles)]

    def _reach(self, holes: list[Point]) -> float:
        """Half the side of the square that holds these holes of every seat."""
        return max(abs(part) for hole in holes for seat in range(self.seats) for part in turned(hole, seat, self.seats))


def _proportions(board: Board) -> tuple[int, int, int]:
    """Half an arm's width, and the steps along its outward side and along its inward one."""
    half_width, to_corner = min(board.home_turn, 2), board.home_turn + board.corner
    out, back = board.share - to_corner - half_width, to_corner - half_width
    if max(out, back) <= _MOST_STRETCH * min(out, back):
        return half_width, out, back
    # The turn for home is far from the middle of the arm's end, so the home is entered from the side.
    return 2, board.share // 2 - 2, (board.share + 1) // 2 - 2
