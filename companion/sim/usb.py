"""The Pico's end of a USB serial cable, as a pseudo-terminal that can be pulled out."""

import os
import select
import threading
import time
import tty
from contextlib import suppress


class Usb:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ends: tuple[int, int] | None = None
        self._received = bytearray()
        self.plug(True)

    def plug(self, plugged: bool) -> None:
        with self._lock:
            if plugged and self._ends is None:
                self._ends = os.openpty()
                os.set_blocking(self._ends[0], False)
                tty.setraw(self._ends[1])
            elif not plugged and self._ends:
                for end in self._ends:
                    os.close(end)
                self._ends = None

    def port(self) -> str | None:
        """The name that the Pi opens. As with a real port, it may differ after a replug."""
        with self._lock:
            return os.ttyname(self._ends[1]) if self._ends else None

    def wait(self, seconds: float) -> bool:
        """Whether there is a byte to read."""
        if self._received:
            return True
        if (ends := self._ends) is None:
            time.sleep(seconds)
            return False
        with suppress(OSError):
            select.select([ends[0]], [], [], seconds)
            with self._lock:
                if self._ends == ends:
                    self._received += os.read(ends[0], 4096)
        return bool(self._received)

    def read(self, count: int) -> bytes:
        data = bytes(self._received[:count])
        del self._received[:count]
        return data

    def read_to_newline(self, most: int) -> bytes:
        return self.read(self._received.find(b"\n", 0, most) + 1 or most)

    def write(self, data: bytes) -> None:
        with self._lock, suppress(OSError):
            if self._ends:
                os.write(self._ends[0], data)
