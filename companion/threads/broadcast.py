"""The latest value of something, for any number of threads to read or wait for."""

import threading
from typing import Generic, TypeVar

T = TypeVar("T")


class Broadcast(Generic[T]):
    """A slow reader skips values; it never holds up the writer or piles up a backlog."""

    def __init__(self, value: T) -> None:
        self.value = value
        self.closed = False
        self._changed = threading.Condition()

    def publish(self, value: T) -> None:
        if value != self.value:
            with self._changed:
                self.value = value
                self._changed.notify_all()

    def after(self, seen: T | None, timeout: float) -> T:
        """The value, once it is no longer `seen`, the time is up or the broadcast is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self.closed or self.value is not seen, timeout)
            return self.value

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()
