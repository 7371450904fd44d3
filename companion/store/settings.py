"""What was set from a phone: brightness, sound, the sensors to ignore and who has the coach."""

import logging
import threading
from pathlib import Path

import msgspec

from companion.config.values import Settings
from companion.store.folder import write_whole

FILE = "settings.json"

log = logging.getLogger(__name__)


class _Stored(msgspec.Struct):
    """A stored format: fields may be added, with defaults, never changed."""

    brightness: int | None = None
    # What the config said when that was set. Someone who edits the config afterwards means it.
    config_brightness: int | None = None
    sound: bool = True
    ignored: frozenset[str] = frozenset()
    coach: frozenset[str] = frozenset()


class SettingsFile:
    def __init__(self, folder: Path, configured: Settings) -> None:
        self._path, self._configured = folder / FILE, configured
        self._lock = threading.Lock()

    def load(self, holes: tuple[str, ...]) -> Settings:
        configured = self._configured
        try:
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
        except (OSError, ValueError) as error:
            if self._path.exists():
                log.warning("%s cannot be read (%s), so the config's settings apply.", self._path, error)
            return configured
        brightness = stored.brightness if stored.config_brightness == configured.brightness else None
        return Settings(
            brightness if brightness and 1 <= brightness <= 100 else configured.brightness,
            configured.sound and stored.sound,
            stored.ignored.intersection(holes),
            stored.coach,
        )

    def save(self, settings: Settings) -> None:
        stored = _Stored(
            settings.brightness,
            self._configured.brightness,
            settings.sound is not False,
            settings.ignored,
            settings.coach,
        )
        try:
            with self._lock:
                write_whole(self._path, msgspec.json.encode(stored, order="deterministic"))
        except OSError as error:
            log.warning("%s cannot be written (%s), so this setting lasts until a restart.", self._path, error)
