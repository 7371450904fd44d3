"""The latest value of something, for any number of threads to read or wait for."""

from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

T = TypeVar("T")


class Broadcast(Generic[T]):
    """A slow reader skips values; it never holds up the writer or piles up a backlog."""

    def __init__(self, value: T) -> None:
        self.value = value
        self.closed = False
        # One for each waiting reader. Under a shared condition, each would wake a second time for its lock.
        self._bells: set[SimpleQueue[None]] = set()

    def publish(self, value: T) -> None:
        if value != self.value:
            self.value = value
            self._ring()

    def after(self, seen: T | None, timeout: float) -> T:
        """The value, once it is no longer `seen`, the time is up or the broadcast is closed. It may come sooner."""
        self._bells.add(bell := SimpleQueue[None]())
        if self.value is seen and not self.closed:
            with suppress(Empty):
                bell.get(timeout=timeout)
        self._bells.remove(bell)
        return self.value

    def close(self) -> None:
        self.closed = True
        self._ring()

    def _ring(self) -> None:
        for bell in self._bells.copy():
            bell.put(None)
