"""What was set from a phone: brightness, sound, the sensors to ignore and who has the coach."""

import logging
import threading
from pathlib import Path
from typing import Annotated

import msgspec

from companion.config.values import Settings
from companion.rules import BOARDS, Board
from companion.store.folder import UNREADABLE, is_damaged, set_aside, write_whole
from companion.threads.worker import Worker

FILE = "settings.json"

log = logging.getLogger(__name__)


class _Stored(msgspec.Struct):
    """A stored format: fields may be added, with defaults, never changed."""

    brightness: Annotated[int, msgspec.Meta(ge=1, le=100)] | None = None
    # What the config said when that was set. Someone who edits the config afterwards means it.
    config_brightness: int | None = None
    sound: bool = True
    ignored: frozenset[str] = frozenset()
    coach: frozenset[str] = frozenset()
    coach_names: frozenset[str] | msgspec.UnsetType = msgspec.UNSET


def read_settings(data: bytes) -> _Stored:
    """Raises one of `UNREADABLE`."""
    stored = msgspec.json.decode(data, type=_Stored)
    holes = {hole for board in BOARDS.values() for hole in board.holes}
    colours = {colour for board in BOARDS.values() for colour in board.colours}
    if not (stored.ignored <= holes and stored.coach <= colours):
        raise ValueError("It names a hole or a colour that no board has.")
    return stored


class SettingsFile(Worker):
    """The loop offers each change in order, and whoever writes takes the newest, so the file ends as the table is."""

    def __init__(self, folder: Path, configured: Settings, board: Board) -> None:
        super().__init__("settings")
        self._path, self._configured = folder / FILE, configured
        self._writing, self._offered = threading.Lock(), threading.Event()
        self.latest = self._written = self._load(board)

    def _load(self, board: Board) -> Settings:
        configured = self._configured
        try:
            stored = read_settings(self._path.read_bytes())
        except UNREADABLE:
            return configured
        brightness = stored.brightness if stored.config_brightness == configured.brightness else None
        return Settings(
            brightness or configured.brightness,
            configured.sound and stored.sound,
            stored.ignored.intersection(board.holes),
            stored.coach,
            stored.coach_names or frozenset(),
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
            if (settings := self.latest) == self._written:
                return
            stored = _Stored(
                settings.brightness,
                self._configured.brightness,
                settings.sound is not False,
                settings.ignored,
                settings.coach,
                settings.coach_names or msgspec.UNSET,
            )
            try:
                if is_damaged(self._path, read_settings):
                    log.info("The damaged %s is kept in %s.", FILE, set_aside(self._path))
                write_whole(self._path, msgspec.json.encode(stored, order="deterministic"))
                self._written = settings
            except OSError as error:
                log.warning("%s cannot be written (%s), so this setting lasts until a restart.", self._path, error)
