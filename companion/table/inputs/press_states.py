"""The states of the `press` reader: what the presses so far point to, and why it has held the die."""

from dataclasses import dataclass

from msgspec import Struct

from companion.rules import Move

PRESSES_KEPT = 64


class Presses(Struct, frozen=True):
    """The holes that were pressed since the last roll or undo: up to the last move that was recorded, and since."""

    earlier: tuple[str, ...] = ()
    latest: tuple[str, ...] = ()

    @property
    def all(self) -> tuple[str, ...]:
        return self.earlier + self.latest

    def then(self, hole: str) -> "Presses":
        return Presses(self.earlier[-PRESSES_KEPT:], (*self.latest[-PRESSES_KEPT:], hole))


class Narrowing(Struct, frozen=True):
    """The moves that fit the presses so far, and the hole that was pressed last."""

    moves: tuple[Move, ...] = ()
    hole: str | None = None


class Asking(Struct, frozen=True):
    """The first of the moves ends in `hole`, but so could another, or a miscount. The table has asked which came."""

    moves: tuple[Move, ...]
    hole: str


@dataclass(frozen=True)
class Landing:
    """The first of the moves ends in `hole`, and is made at `due` unless the tapping goes on along another."""

    moves: tuple[Move, ...]
    hole: str
    due: float
    # The presses could well be a slow count along a longer route.
    maybe_counting: bool
    # The die was pressed meanwhile.
    roll_after: bool = False


class Touched(Struct, frozen=True):
    """After a move, a marble was pressed that these moves would have captured. By itself, that changes nothing."""

    moves: tuple[Move, ...]
    hole: str


Trail = Narrowing | Asking | Landing | Touched


class WarnedOfChange(Struct, frozen=True):
    """A die press was held up by a half-made change of mind. The next one rolls."""


class Looking(Struct, frozen=True):
    """A die press was held up by stray presses. Every marble's place is lit, and holes do nothing until the next."""

    since: float


Held = WarnedOfChange | Looking | None
