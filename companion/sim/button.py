"""A push button on a mock pin."""

import threading

from companion.sim.pins import Pin

# Two scans make an edge, and a third shows that it has been reported.
_READS_TO_BE_SEEN = 3


class Button:
    def __init__(self, pin: Pin) -> None:
        self._pin = pin
        self._reads = 0
        self._was_read = threading.Condition()
        pin.on_read = self._count_read

    def push(self, down: bool) -> None:
        """Returns once it has been seen: a busy computer can starve the scanning thread for longer than a tap."""
        with self._was_read:
            if down:
                self._pin.drive_low()
            else:
                self._pin.drive_high()
            if self._reads:
                seen_at = self._reads + _READS_TO_BE_SEEN
                self._was_read.wait_for(lambda: self._reads >= seen_at, timeout=3)

    def _count_read(self) -> None:
        with self._was_read:
            self._reads += 1
            self._was_read.notify_all()
