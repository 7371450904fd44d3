"""The states of the `press` reader: the presses so far, and the moves that they point to."""

from dataclasses import dataclass

from msgspec import Struct

from companion.rules import Game, Move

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
    # With two dice it is one marble, which either went straight there or made one of these captures on the way.
    stops: tuple[Move, ...] = ()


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


class Story(Struct, frozen=True):
    """One way in which a throw of two moves can have gone: the moves that are `done`, and the `game` after them."""

    done: tuple[Move, ...]
    game: Game
    # A marble is on its way.
    moving: Move | None = None


class Stories(Struct, frozen=True):
    """All that fit the presses. With none, there is only what has been recorded."""

    all: tuple[Story, ...] = ()
    # The colours whose bases were pressed, as if for a captured marble.
    bases: frozenset[str] = frozenset()


class Looking(Struct, frozen=True):
    """Unexplained presses have held up the die. Every marble's place is lit, and presses only put marbles right."""

    since: float


class LookAgain(Struct, frozen=True):
    """The same, but somebody has since tried to change the move. The next die press starts the look afresh."""


Checking = Looking | LookAgain | None
