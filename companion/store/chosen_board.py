"""The board that was chosen from a phone. It has a file of its own, as release 0539008 rewrites settings.json."""

from contextlib import suppress
from pathlib import Path

import msgspec

from companion.boards.description import Description, describe, stored_board
from companion.config.values import Config
from companion.store.folder import UNREADABLE, replace_small_file

FILE = "board.json"


class _Stored(msgspec.Struct):
    """A stored format: fields may be added, with defaults, never changed."""

    # None for the config's.
    board: Description | None
    # What the config said when that was chosen. Under any other board, the choice waits.
    config_board: Description


def read_choice(data: bytes) -> _Stored:
    """Raises one of `UNREADABLE`."""
    stored = msgspec.json.decode(data, type=_Stored)
    for description in filter(None, (stored.board, stored.config_board)):
        stored_board(description)
    return stored


class BoardFile:
    def __init__(self, folder: Path, config: Config) -> None:
        self._path, self._configured = folder / FILE, describe(config.board)
        self._written = _Stored(None, self._configured)
        with suppress(*UNREADABLE):
            self._written = read_choice(self._path.read_bytes())
        self._is_wired = config.is_wired
        self.at_start = None if config.is_wired else self._standing

    @property
    def _standing(self) -> Description | None:
        return self._written.board if self._written.config_board == self._configured else None

    def save(self, board: Description | None) -> None:
        """A choice that the config or a flag has overruled stays in the file, and so does a wired table's."""
        stored = _Stored(board, self._configured)
        if self._is_wired or board == self._standing:
            return
        if replace_small_file(self._path, msgspec.json.encode(stored), read_choice):
            self._written = stored
