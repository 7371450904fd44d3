"""The threads that keep the state folder, wired to a daemon, and the one `health.storage` that they share."""

import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from companion.config.values import Config
from companion.faults.fault import PartHealth
from companion.faults.storage import not_saving
from companion.runtime import startup
from companion.runtime.daemon import Daemon
from companion.store import journal
from companion.store.inspector import Inspector
from companion.store.settings import SettingsFile
from companion.store.writer import Writer
from companion.table.events import Report, Saved
from companion.table.state import Table


class Card:
    def __init__(
        self,
        daemon: Daemon,
        config: Config,
        folder: Path,
        resumed: journal.Stored,
        settings: SettingsFile,
        small_files: Mapping[str, Callable[[bytes], object]],
    ) -> None:
        self._daemon, self.folder, self.resumed, self.settings = daemon, folder, resumed, settings
        self._config, self._match_at_start = config, daemon.table.match
        self._lock = threading.Lock()
        self._opened = threading.Event()
        self._saving: PartHealth = not_saving(resumed.fault) if resumed.fault else "ok"
        self._damage: PartHealth = "ok"
        self._reported: PartHealth | None = None
        self.writer = Writer(
            folder / journal.FILE, resumed, lambda seq: daemon.send(Saved(seq)), self._saving_is, self._take_up
        )
        self.inspector = Inspector(folder, small_files, self._damage_is)
        self._bring_back(resumed)

    def start_inspector(self) -> None:
        """After the writer has opened the journal, which a reader would hold up if it is new or from a backup."""
        self._opened.wait(1)
        self.inspector.start()

    def _bring_back(self, stored: journal.Stored) -> None:
        if resume := startup.waiting_game(self._config, stored, self.folder / journal.FILE):
            self._daemon.send(resume)

    def _take_up(self, found: journal.Stored, last_given: int) -> bool:
        """A journal has been mended. Its game comes back, unless that would cost one that is being played."""

        def renewed(table: Table) -> Table | None:
            gives_way = table.seq == last_given and startup.is_unplayed(table)
            if table.match is not self._match_at_start and not (gives_way and found.match and found.match.is_under_way):
                return None
            table = startup.resume_late(self._config, found, table, time.monotonic())
            self._match_at_start = table.match
            return table

        if taken := self._daemon.restart(renewed).result():
            self._bring_back(found)
        return taken

    def _saving_is(self, health: PartHealth) -> None:
        with self._lock:
            if self._saving != "ok":
                self._damage = "ok"  # It was probably the same damage. If not, the inspector says so again.
            self._saving = health
            self._report()
        self._opened.set()

    def _damage_is(self, health: PartHealth) -> None:
        with self._lock:
            self._damage = health
            self._report()

    def _report(self) -> None:
        health = self._damage if self._saving == "ok" else self._saving
        if health != self._reported:
            self._reported = health
            self._daemon.send(Report("storage", health))
