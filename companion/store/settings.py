"""Keeping `Settings`: what was set from a phone, the tips that have been given, and the seats' handovers."""

import threading
from pathlib import Path
from typing import Annotated

import msgspec

from companion.boards.board import PALETTE, Board
from companion.boards.description import COUNTS, stored_board
from companion.config.values import PACES, Config, Settings
from companion.store.chosen_board import BoardFile
from companion.store.folder import UNREADABLE, replace_small_file
from companion.threads.worker import Worker

FILE = "settings.json"


class _Stored(msgspec.Struct):
    """A stored format: fields may be added, with defaults, never changed."""

    brightness: Annotated[int, msgspec.Meta(ge=1, le=100)] | None = None
    # What the config said when that was set. Someone who edits the config afterwards means it.
    config_brightness: int | None = None
    sound: bool = True
    ignored: frozenset[str] = frozenset()
    coach: frozenset[str] = frozenset()
    coach_names: frozenset[str] | msgspec.UnsetType = msgspec.UNSET
    # Both are left out while the pace is the config's.
    pace: str | msgspec.UnsetType = msgspec.UNSET
    config_pace: str | msgspec.UnsetType = msgspec.UNSET
    taught: frozenset[str] | msgspec.UnsetType = msgspec.UNSET
    handovers: dict[str, int] | msgspec.UnsetType = msgspec.UNSET


def read_settings(data: bytes) -> _Stored:
    """Raises one of `UNREADABLE`."""
    stored = msgspec.json.decode(data, type=_Stored)
    every_hole = Board(colours=PALETTE, marbles=COUNTS["marbles"].high).holes
    longest_track = (f"T{n}" for n in range(COUNTS["seats"].high * COUNTS["share"].high))
    if not (stored.ignored <= {*every_hole, *longest_track} and stored.coach <= set(PALETTE)):
        raise ValueError("It names a hole or a colour that no board has.")
    if stored.pace not in (msgspec.UNSET, *PACES):
        raise ValueError("It names a pace that there is not.")
    return stored


class SettingsFile(Worker):
    """The loop offers each change in order, and whoever writes takes the newest, so the file ends as the table is."""

    def __init__(self, folder: Path, config: Config) -> None:
        super().__init__("settings")
        self._path = folder / FILE
        self._configured = Settings(config.brightness, config.sound or None, pace=config.pace)
        self._writing, self._offered = threading.Lock(), threading.Event()
        self._board_file = BoardFile(folder, config)
        chosen = self._board_file.at_start
        # The ignored holes that this board lacks. They stay in the file, for when their own comes back.
        self._elsewhere: frozenset[str] = frozenset()
        self._written = self._load(stored_board(chosen) if chosen else config.board)
        self.offer(self._written.with_board(chosen))

    def _load(self, board: Board) -> Settings:
        configured = self._configured
        try:
            stored = read_settings(self._path.read_bytes())
        except UNREADABLE:
            return configured
        brightness = stored.brightness if stored.config_brightness == configured.brightness else None
        self._elsewhere = stored.ignored.difference(board.holes)
        return Settings(
            brightness or configured.brightness,
            configured.sound and stored.sound,
            stored.ignored - self._elsewhere,
            stored.coach,
            stored.coach_names or frozenset(),
            pace=(stored.config_pace == configured.pace and stored.pace) or configured.pace,
            taught=stored.taught or frozenset(),
            handovers=stored.handovers or {},
        )

    def offer(self, settings: Settings) -> None:
        """Never waits."""
        self.latest = settings
        self.wake()

    def wake(self) -> None:
        self._offered.set()

    def work(self) -> None:
        while not self.stopping.is_set():
            self._offered.wait()
            self._offered.clear()
            self.save()
        self.save()

    def save(self) -> None:
        """Returns once the newest settings have been written, or have failed to be."""
        with self._writing:
            latest = self.latest
            self._board_file.save(latest.board)
            if (settings := latest.with_board(None)) == self._written:
                return
            is_own_pace = settings.pace != self._configured.pace
            stored = _Stored(
                settings.brightness,
                self._configured.brightness,
                settings.sound is not False,
                settings.ignored | self._elsewhere,
                settings.coach,
                settings.coach_names or msgspec.UNSET,
                settings.pace if is_own_pace else msgspec.UNSET,
                self._configured.pace if is_own_pace else msgspec.UNSET,
                settings.taught or msgspec.UNSET,
                settings.handovers or msgspec.UNSET,
            )
            if replace_small_file(self._path, msgspec.json.encode(stored, order="deterministic"), read_settings):
                self._written = settings
