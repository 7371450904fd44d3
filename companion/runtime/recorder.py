"""Records what a table senses and does, for replaying as a test. Nothing that goes wrong here may disturb play."""

import logging
import os
import shutil
import threading
import time
from collections import deque
from collections.abc import Callable
from io import FileIO
from pathlib import Path
from typing import Literal

import msgspec

from companion.devices.chain import GOOD_SCANS
from companion.runtime.recording import OPENING, Entered, Heard, Line, Run, Scan, Stop
from companion.table.events import Button, Event, Report, Save, Sensed, Tick
from companion.threads.worker import Worker

LARGEST = 8_000_000
# The last of the card is for the journal.
LEAVE_FREE = 20_000_000
WRITE_EVERY = 1.0
# A minute of the worst chatter.
MOST_WAITING = 12_000

log = logging.getLogger(__name__)


class _CannotGoOnError(Exception):
    pass


class Recorder(Worker):
    """Other threads only add to a queue. The file is only ever added to, so a restart loses nothing."""

    def __init__(self, path: Path, run: Run, started_at: float) -> None:
        super().__init__("recorder")
        self._path, self._run_line, self._started_at = path, run, started_at
        self._waiting: deque[Line] = deque()
        self._ended = threading.Event()
        self._event_at = 0.0

    def scans_of(self, part: Literal["buttons", "holes"]) -> Callable[[frozenset[str] | None], None]:
        """A listener for that part's scans, with None for a broken one."""
        last: object = "no scan yet"
        active: frozenset[str] = frozenset()
        # How many more scans the debouncer may be counting. Their times decide when the table hears of a change.
        counted = 0

        def listen(scan: frozenset[str] | None) -> None:
            nonlocal last, active, counted
            if scan != last:
                counted = GOOD_SCANS if last is None else max(counted, 2)
            if counted:
                counted, last = counted - 1, scan
                was, active = active, active if scan is None else scan
                on, off = tuple(sorted(active - was)), tuple(sorted(was - active))
                self._add(Scan(self._at(time.monotonic()), part, on, off, broken=scan is None, steady=not counted))

        return listen

    def note(self, event: Event, now: float) -> None:
        """What the debouncers made of the scans is left out, as a replay works that out again."""
        self._event_at = self._at(now)
        if not (isinstance(event, Button | Sensed | Tick) or (isinstance(event, Report) and event.part == "sensors")):
            self._add(Heard(self._event_at, type(event).__name__, msgspec.structs.asdict(event)))

    def entered(self, saves: list[Save]) -> None:
        for save in saves:
            self._add(Entered(self._event_at, save.row.seq, save.row.entry))

    def _at(self, now: float) -> float:
        return round(now - self._started_at, 4)

    def _add(self, line: Line) -> None:
        # It ends rather than skip a line, as a recording with a gap would replay falsely.
        if len(self._waiting) >= MOST_WAITING:
            self._ended.set()
        if not self._ended.is_set():
            self._waiting.append(line)

    def work(self) -> None:
        try:
            self._record()
        except (OSError, TypeError, _CannotGoOnError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            log.warning("Not recording to %s: %s. Play goes on.", self._path, cause)
        self._ended.set()
        self._waiting.clear()
        self.stopping.wait()

    def _record(self) -> None:
        if self._path.exists() and not self._path.is_file():
            raise _CannotGoOnError("it is not a file")
        with FileIO(self._path, "a+") as file:
            if not OPENING.startswith(os.pread(file.fileno(), len(OPENING), 0)):
                raise _CannotGoOnError("it holds something else, so choose another name")
            # A power cut may have left half a line.
            self._write(file, [self._run_line], before=b"\n" if file.tell() else b"")
            log.info("Recording to %s", self._path)
            while not self.stopping.wait(WRITE_EVERY):
                self._write_waiting(file)
            self._add(Stop(self._event_at))
            self._write_waiting(file)

    def _write_waiting(self, file: FileIO) -> None:
        if lines := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            self._write(file, lines)
        if self._ended.is_set():
            raise _CannotGoOnError("the card did not keep up")

    def _write(self, file: FileIO, lines: list[Line], before: bytes = b"") -> None:
        data = before + msgspec.json.Encoder().encode_lines(lines)
        if file.tell() + len(data) > LARGEST:
            raise _CannotGoOnError(f"it has reached its {LARGEST // 10**6} MB, so move it away and restart")
        if shutil.disk_usage(self._path.parent).free < LEAVE_FREE or file.write(data) != len(data):
            raise _CannotGoOnError("the card is nearly full")
