"""What the table hears, and what it asks the daemon to do."""

from typing import Literal

from msgspec import Struct

from companion.boards.description import Description
from companion.faults.fault import PartHealth
from companion.games.entries import Change, Entry, Started
from companion.games.match import Recorded
from companion.rules import Game, IllegalError, InvalidError, Move, dice
from companion.rules.wording import NOTATION, Wording


class Button(Struct, frozen=True):
    name: str
    down: bool


class HeldAtStart(Struct, frozen=True):
    """A button was down when the table started, which nobody meant as a press."""

    name: str


class Sensed(Struct, frozen=True):
    """The physical holes whose sensors are active now."""

    active: frozenset[str]


class Report(Struct, frozen=True):
    """A part of the box says how it is."""

    part: Literal["lights", "sensors", "storage"]
    health: PartHealth


class Saved(Struct, frozen=True):
    """Every row up to `seq` is on the disk."""

    seq: int


class DieRolled(Struct, frozen=True):
    """The answer to `RollDie`. The daemon gives it before any other event."""

    face: dice.Roll


class Decided(Struct, frozen=True):
    """The answer to `Think`."""

    seq: int
    move: Move
    reason: str = ""


class Tick(Struct, frozen=True):
    """Time has passed."""


class Command(Struct, frozen=True, kw_only=True):
    """A request from a phone, which last saw the game at `seq`."""

    seq: int | None = None


class NewGame(Command, frozen=True):
    """Its board is the next game's too."""

    setup: Started


class ChooseBoard(Command, frozen=True):
    """For the next game."""

    board: Description


class Resume(Command, frozen=True):
    """Play on in a past game, of which these entries are a copy."""

    entries: tuple[Entry, ...]


class Roll(Command, frozen=True):
    """`face` is what the players' own die or dice showed."""

    face: dice.Roll | None = None


class Retype(Command, frozen=True):
    """`back` counts the rolls that were entered after the mistyped one."""

    face: dice.Roll
    back: int = 0


class Correct(Command, frozen=True):
    position: str
    turn: str
    keep_roll: bool = True


class MakeChange(Command, frozen=True):
    change: Change


class Reveal(Command, frozen=True):
    """Light the whole position for a while."""


class SwitchOff(Command, frozen=True):
    pass


class MakeMove(Command, frozen=True):
    """`allow`: the family's rules allow it, even if the referee's do not."""

    origin: str
    target: str
    colour: str | None = None
    allow: bool = False


class Undo(Command, frozen=True):
    """`sure`: the person was told what it takes away."""

    sure: bool = False


class Adjust(Command, frozen=True):
    """Change the settings that are not None. A set replaces the whole list, and a dict changes only its keys."""

    brightness: int | None = None
    sound: bool | None = None
    ignored: frozenset[str] | dict[str, bool] | None = None
    coach: frozenset[str] | dict[str, bool] | None = None
    pace: str | None = None
    # Give every tip again.
    teach: bool = False


Event = Button | HeldAtStart | Sensed | Report | Saved | DieRolled | Decided | Tick | Command


class Save(Recorded, frozen=True):
    pass


class RollDie(Struct, frozen=True):
    """Draw a random face for each die."""

    dice: int = 1


class Think(Struct, frozen=True):
    """Choose a move as `level` would, or with None as the coach. A `Game` knows nothing of rolls to come."""

    seq: int
    game: Game
    level: str | None
    start: int
    # For the coach's reason.
    say: Wording = NOTATION


class Sound(Struct, frozen=True):
    tune: str


class Refuse(Struct, frozen=True):
    """The command was not carried out."""

    error: IllegalError | InvalidError


class PowerOff(Struct, frozen=True):
    pass


Effect = Save | RollDie | Think | Sound | Refuse | PowerOff
