"""The thread that looks for damage where play would not meet it: in past games and in the small files."""

import os
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from companion.faults.fault import PartHealth
from companion.faults.storage import damage_in
from companion.store import audit, journal
from companion.store.folder import is_damaged
from companion.store.wal import log_of
from companion.threads.worker import Worker

LOOK_EVERY = 1.0
A_DAY = 24 * 3600


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return (0,)
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode


class Inspector(Worker):
    """It looks at the start, once a day, and when a file is changed from outside."""

    def __init__(
        self, folder: Path, small_files: Mapping[str, Callable[[bytes], object]], report: Callable[[PartHealth], None]
    ) -> None:
        super().__init__("inspector")
        self._folder, self._small_files, self._report = folder, small_files, report
        self._journal = folder / journal.FILE
        self._damaged_files: dict[str, tuple[tuple[int, ...], bool]] = {}
        self.has_looked = threading.Event()

    def work(self) -> None:
        in_journal, due = None, 0.0
        seen = seen_log = _stamp(self._journal)
        while not self.stopping.is_set():
            stamp, log = _stamp(self._journal), _stamp(log_of(self._journal))
            # The table itself changes the file only just after it has changed the log.
            if time.monotonic() >= due or (stamp != seen and (stamp[0] != seen[0] or log == seen_log)):
                in_journal = audit.damage(self._journal, audit.MOST_REPLAYED, self.stopping.is_set)
                due = time.monotonic() + A_DAY
            seen, seen_log = stamp, log
            parts = [name for name in self._small_files if self._is_damaged(name)]
            parts += [in_journal] if in_journal else []
            if not self.stopping.is_set():
                self._report(damage_in(parts) if parts else "ok")
            self.has_looked.set()
            self.stopping.wait(LOOK_EVERY)

    def _is_damaged(self, name: str) -> bool:
        stamp = _stamp(path := self._folder / name)
        if name not in self._damaged_files or self._damaged_files[name][0] != stamp:
            self._damaged_files[name] = stamp, is_damaged(path, self._small_files[name])
        return self._damaged_files[name][1]
