"""What a reader can ask of the table. `reading.py` carries each one out."""

from msgspec import Struct

from companion.rules import Move


class Play(Struct, frozen=True):
    """Every move of this throw so far, from its start: one, or with two dice up to two.

    It replaces any others. So a second move comes with the first, and only a move without it is a change of mind.
    """

    moves: tuple[Move, ...]
    by: str = "sensor"


class TakeBack(Struct, frozen=True):
    """The last move is no longer what the wood shows."""


class Replay(Struct, frozen=True):
    """Make this move for now, though marbles may still be going back."""

    move: Move


class CancelReplay(Struct, frozen=True):
    """Take the `Replay` back: the press was a marble being put back, not the move being made again."""


class RollIfDue(Struct, frozen=True):
    pass


class MoveBegun(Struct, frozen=True):
    """A hand has begun a move, which ends any notice, choice by button, and putting back."""


class DropChoice(Struct, frozen=True):
    """Forget the move that the die button has lit."""


class AllBack(Struct, frozen=True):
    """The wood shows the game's position, so nothing is left to put back."""


class Say(Struct, frozen=True):
    text: str
    # The physical holes to blink.
    holes: tuple[str, ...] = ()


class Refusal(Say, frozen=True):
    pass


class Reminder(Say, frozen=True):
    pass


class Aside(Say, frozen=True):
    """Said without a sound or a blink."""


class Beep(Struct, frozen=True):
    tune: str


class Doubt(Struct, frozen=True):
    """Stop believing these stuck sensors, until they have moved again."""

    holes: tuple[str, ...]


class Spares(Struct, frozen=True):
    """So many marbles of each colour lie in its base, and take no part in a short game."""

    counts: dict[str, int]


class OneByOne(Struct, frozen=True):
    """Call `Reader.touched` for each of these holes in turn, on the table as the one before left it."""

    holes: tuple[str, ...]


Request = (
    Play
    | TakeBack
    | Replay
    | CancelReplay
    | RollIfDue
    | MoveBegun
    | DropChoice
    | AllBack
    | Refusal
    | Reminder
    | Aside
    | Beep
    | Doubt
    | Spares
    | OneByOne
)
