"""From a config file and a stored game to the table that the loop starts with."""

import logging
from collections.abc import Mapping
from math import inf
from pathlib import Path

from companion.config.file import read_config
from companion.config.values import Config, Settings
from companion.faults.storage import not_saving
from companion.store.journal import Stored
from companion.table import take_back
from companion.table.inputs.kinds import READERS
from companion.table.state import Health, Shown, Table

log = logging.getLogger(__name__)


def load_config(path: Path | None, flags: Mapping[str, object] | None = None, *, relearning: bool = False) -> Config:
    """`read_config`, for the kinds of sensor that the table has readers for."""
    return read_config(path, flags or {}, tuple(READERS), relearning)


def resume(config: Config, stored: Stored, settings: Settings, now: float) -> Table:
    match = stored.match
    if match and match.setup.board != config.board.size:
        log.warning("The last game was on the %s board. It stays in the journal.", match.setup.board)
        match = None
    return Table(
        config.board,
        config.defaults,
        READERS[config.sensors],
        match,
        stored.seq,
        saving=Shown(shown_at=now if match and match.game.moves else -inf),
        put_back=take_back.after_restart(match) if match else None,
        settings=settings,
        health=Health(
            lights="ok" if config.lights else "off",
            sensors="ok" if config.has_sensors else "off",
            storage=not_saving(stored.fault) if stored.fault else "ok",
        ),
        touched_at=now,
    )
