"""The one thread that reads the buttons and the sensors.

They are polled because lgpio's edge callbacks wake a thread over a thousand times a second, touched or not.
"""

import time
from typing import Protocol

from companion.threads.worker import Worker

SCAN_EVERY = 0.01
# Any closer together, and two scans could both see one bounce.
SHORTEST_GAP = 0.005
# Waking up is most of what a scan costs, so a table that nobody is touching is scanned less often. The first
# change is checked again after the shortest gap, which leaves a 40 ms press time to be seen twice.
QUIET_SCAN_EVERY = 0.03
QUIET_AFTER_SCANS = 500


class Input(Protocol):
    def scan(self) -> bool:
        """Read once, and report what there is to report. True if the reading differs from the last."""

    def close(self) -> None: ...


class Scanner(Worker):
    def __init__(self, *inputs: Input) -> None:
        super().__init__("inputs")
        self._inputs = inputs

    def work(self) -> None:
        quiet_scans, due = 0, time.monotonic()
        try:
            while not self.stopping.is_set():
                was_quiet = quiet_scans >= QUIET_AFTER_SCANS
                quiet_scans += 1
                for source in self._inputs:
                    if source.scan():
                        quiet_scans = 0
                now = time.monotonic()
                if quiet_scans >= QUIET_AFTER_SCANS:
                    due += QUIET_SCAN_EVERY
                elif not was_quiet:
                    due += SCAN_EVERY
                due = max(due, now + SHORTEST_GAP)
                time.sleep(due - now)
        finally:
            for source in self._inputs:
                source.close()
