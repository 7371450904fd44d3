"""The states of the buttons, and of what the die has picked out. `inputs/buttons.py` has the transitions."""

from dataclasses import dataclass, field, replace
from math import inf

from msgspec import Struct


class Up(Struct, frozen=True):
    pass


class Used(Struct, frozen=True):
    """Down, and this press has done all that it will."""


class Choosing(Struct, frozen=True):
    """The die is down: let go, it lights the next move or face; held, it plays the one that is lit."""

    since: float


class Overruling(Struct, frozen=True):
    """The die was refused for a wrong board. Held, it says that the marbles are right and the sensors wrong."""

    since: float


class Chord(Struct, frozen=True):
    """The die went down while undo was held: let go soon, it starts a new game; held, it powers off."""

    since: float


class Clash(Struct, frozen=True):
    """The die went down just after undo, as when two players reach at once. Held, it too powers off."""

    since: float


class Tapping(Struct, frozen=True):
    """Undo is down: let go, it takes a move back; held, it reveals the position."""

    since: float


class Revealing(Struct, frozen=True):
    """Undo is being held, and the lights show every marble."""


class Stuck(Struct, frozen=True):
    """Down for longer than any hand holds it. The table goes on as if it were up."""


DieButton = Up | Used | Stuck | Choosing | Overruling | Chord | Clash
UndoButton = Up | Used | Stuck | Tapping | Revealing
PlayButton = Up | Used | Stuck


class Reminded(Struct, frozen=True):
    """The player was told that a move is due, so the next tap of the die lights one."""


class MoveLit(Struct, frozen=True):
    index: int


class FaceLit(Struct, frozen=True):
    """For players who throw their own die, and enter its face. With two dice, `first` has been entered already."""

    face: int
    first: int | None = None


class FirstFaceEntered(Struct, frozen=True):
    """One of two dice has been entered, and no face is lit for the other yet."""

    first: int


# What the taps of the die have picked out since the game last changed.
Selection = Reminded | MoveLit | FaceLit | FirstFaceEntered | None


@dataclass(frozen=True)
class ButtonStates:
    die: DieButton = field(default_factory=Up)
    undo: UndoButton = field(default_factory=Up)
    play: PlayButton = field(default_factory=Up)
    # A press of the die or play before this time is the second half of a double press.
    double_press_until: float = -inf
    # When each button that is down, and not yet stuck, went down.
    down_at: dict[str, float] = field(default_factory=dict)
    # When each button was last let go, and how long it had been up before its last press.
    up_at: dict[str, float] = field(default_factory=dict)
    rests: dict[str, float] = field(default_factory=dict)
    # The buttons that have been pressed after a rest since the turn last changed.
    taken_up: frozenset[str] = frozenset()

    def rested_for(self, button: str) -> float:
        return self.rests.get(button, inf)

    @property
    def stuck(self) -> tuple[str, ...]:
        states = {"die": self.die, "undo": self.undo, "play": self.play}
        return tuple(name for name, state in states.items() if isinstance(state, Stuck))

    def game_changed(self, is_same_turn: bool) -> "ButtonStates":
        """A press that was choosing among the old moves must not choose among the new."""
        die = Used() if isinstance(self.die, Choosing) else self.die
        return replace(self, die=die, taken_up=self.taken_up if is_same_turn else frozenset())
