"""Boards: which holes there are, and the order in which each colour meets them.

The rules name a hole from its marble's side: `B`, `T4`, `C`, `H2`. Sensors and LEDs name *physical* holes,
where a base or a home says whose it is: `red-B1`, `red-H2`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from types import MappingProxyType

from companion.parsing.words import one_of

MARBLES = 4
BASE = "B"
CENTRE = "C"
HOME = tuple(f"H{depth}" for depth in range(1, MARBLES + 1))


@dataclass(frozen=True)
class Board:
    """A board with `arm` holes along each arm, and one arm for each colour, clockwise."""

    arm: int
    colours: tuple[str, ...] = ("red", "yellow", "blue", "green")
    # Lookups for the engine, which are no part of the public API. Cached properties would be slower to read.
    seat_of: dict[str, int] = field(init=False, repr=False, compare=False)
    # A bit for each hole of a marble's own. All colours use the same four for home, and none for base.
    bit_of: dict[str, int] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        holes = (*HOME, *self.track, CENTRE)
        object.__setattr__(self, "seat_of", {colour: seat for seat, colour in enumerate(self.colours)})
        object.__setattr__(self, "bit_of", {BASE: 0} | {hole: 1 << n for n, hole in enumerate(holes)})

    @property
    def size(self) -> int:
        """Holes on the track. A seat's share runs up one arm, down the next and across its end."""
        return len(self.colours) * (2 * self.arm + 2)

    @cached_property
    def track(self) -> tuple[str, ...]:
        return tuple(f"T{n}" for n in range(self.size))

    def path(self, colour: str) -> tuple[str, ...]:
        """The long way round, from the colour's start hole to H4."""
        start = self.seat_of[colour] * self.size // len(self.colours)
        return (*(self.track[start:] + self.track[:start])[:-1], *HOME)

    def corners(self, colour: str) -> tuple[str, ...]:
        """The inner corners, in the order that the colour reaches them."""
        return self.path(colour)[self.arm - 1 : self.size : self.size // len(self.colours)]

    def opposite(self, colour: str) -> str:
        seats = len(self.colours)
        return self.colours[(self.seat_of[colour] + seats // 2) % seats]

    @cached_property
    def holes(self) -> tuple[str, ...]:
        """Every physical hole: the track, the centre, then each colour's base and home."""
        private = (f"{c}-{row}{n + 1}" for c in self.colours for row in "BH" for n in range(MARBLES))
        return (*self.track, CENTRE, *private)


HOME_BITS = (1 << MARBLES) - 1
BOARDS: Mapping[int, Board] = MappingProxyType({board.size: board for board in (Board(5), Board(6))})


def board_sized(size: object) -> Board:
    return BOARDS[int(one_of(size, [str(size) for size in BOARDS], "a board"))]


@lru_cache(maxsize=512)
def physical(colour: str, hole: str) -> tuple[str, ...]:
    """Where a marble's hole is on the wood: one place, or any of four for its base."""
    if hole == BASE:
        return tuple(f"{colour}-B{n + 1}" for n in range(MARBLES))
    return (f"{colour}-{hole}" if hole in HOME else hole,)


@lru_cache(maxsize=512)
def logical(name: str) -> tuple[str | None, str]:
    """The owner of a physical hole, if it has one, and what the rules call it."""
    owner, _, hole = name.rpartition("-")
    return owner or None, BASE if hole.startswith(BASE) else hole
