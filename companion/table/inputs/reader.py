"""The protocol that each kind of sensor implements, with the defaults of a table that has none.

A reader is an immutable value with its own state, and never changes the table. It answers with a series of values,
which are taken in order: each is a request, or the reader's own next state.
"""

from collections.abc import Callable, Iterable
from typing import ClassVar, Literal, NamedTuple, Protocol

from companion.games.match import Match
from companion.table.inputs.requests import Request
from companion.table.observation import Observation
from companion.table.state import Table

Answers = Iterable["Request | Reader"]


class Timer(NamedTuple):
    due: float
    action: Callable[[Table, float], Answers]


class DiePress(NamedTuple):
    """A press goes on to its usual gesture, is used up, or is refused and may then be held to overrule."""

    outcome: Literal["passed", "used", "refused"]
    answers: Answers = ()


class Reader(Protocol):
    # As the config names it.
    kind: ClassVar[str]
    has_sensors: ClassVar[bool] = True
    # A sensor is active only while it is pressed, and not for as long as a marble is in its hole.
    momentary: ClassVar[bool] = False

    def sensed(self, table: Table, changed: frozenset[str] | None, now: float) -> Answers:
        """`table.sensors` has a new reading. `changed` has the believed holes that differ, or None for a first."""
        return ()

    def touched(self, table: Table, hole: str, now: float) -> Answers:
        """One hole of a reading, after this reader asked for them `OneByOne`."""
        return ()

    def chain_lost(self) -> "Reader":
        return self

    def game_changed(self, match: Match, interrupted: bool) -> "Reader":
        """An entry was recorded, at anyone's request. `interrupted`: a person undid, corrected or replaced the game."""
        return self

    def look_again(self, table: Table, now: float) -> "Reader":
        """A step has changed the game, the computer's choice, or which sensors can be read and believed."""
        return self

    def timers(self, table: Table) -> Iterable[Timer]:
        """Of two that are due at once, the first runs first."""
        return ()

    def intercept_die_press(self, table: Table, now: float) -> DiePress:
        return DiePress("passed")

    def overruled(self, table: Table, now: float) -> Answers:
        """A die press that this reader refused has been held."""
        return ()

    def intercept_undo(self, table: Table) -> Answers:
        """With any answer, the tap takes no recorded move back."""
        return ()

    def before_phone_roll(self, table: Table, now: float) -> Answers:
        """Raises `IllegalError` if the wood is not ready."""
        return ()

    def can_tell_when_ready(self, table: Table) -> bool:
        """Whether the sensors can tell that the wood has caught up, so that a computer may roll by itself."""
        return False

    def is_ready(self, table: Table) -> bool:
        """Whether the wood has caught up with the game."""
        return False

    def observe(self, table: Table) -> Observation:
        return Observation()
