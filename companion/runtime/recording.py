"""The lines of a recording, each a JSON object. `docs/recording.md` describes them.

`at` is seconds since the table started.
"""

from typing import Any, Literal

from msgspec import Struct

from companion.config.values import Settings
from companion.games.entries import Entry, Row, Started

FORMAT = 1
# How every recording begins.
OPENING = b'{"kind":"run","format":'


class _Line(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class Run(_Line, frozen=True, tag="run"):
    """The table as it started. The lines up to the next of these belong to it."""

    format: int
    made_on: Literal["a real table", "the simulator"]
    sensors: str
    # The config's board and rules.
    defaults: Started
    settings: Settings
    seq: int
    # The part of the journal that the game under way rests on.
    rows: tuple[Row, ...]
    # Whether it had lights or sensors, and so played only the config's board.
    wired: bool = True


class Scan(_Line, frozen=True, tag="scan"):
    """What one scan found changed, before debouncing."""

    at: float
    of: Literal["buttons", "holes"]
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    # The scan did not come through a whole chain.
    broken: bool = False
    # The scans after this one have no lines, until one differs.
    steady: bool = False


class Heard(_Line, frozen=True, tag="heard"):
    """An event from anywhere but the pins, by its name in `table/events.py`."""

    at: float
    event: str
    fields: dict[str, Any]


class Entered(_Line, frozen=True, tag="entered"):
    """What the table put in its journal."""

    at: float
    seq: int
    entry: Entry


class Stop(_Line, frozen=True, tag="stop"):
    at: float


Line = Run | Scan | Heard | Entered | Stop
