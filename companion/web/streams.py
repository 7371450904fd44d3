"""Server-sent events."""

import time
from collections.abc import Callable, Iterator
from threading import Lock
from typing import TypeVar

from flask import Response, request

from companion.threads.broadcast import Broadcast

MOST_STREAMS = 110
PING_EVERY = 5.0
# A named event, since a page cannot see a comment. The spaces are for `stalls.py`, which cannot see fewer go unread.
PING = b"event: ping\ndata: {}%s\n\n" % (b" " * 2100)
# Any stream gives its thread back some time, and sooner while every place is taken. Browsers reconnect by themselves.
LONGEST_LIFE = 600.0
LONGEST_LIFE_WHEN_FULL = 45.0

T = TypeVar("T")


class _Places:
    def __init__(self) -> None:
        self._taken, self._lock = 0, Lock()
        self._full_until = 0.0

    def take(self) -> bool:
        with self._lock:
            free = self._taken < MOST_STREAMS
            self._taken += free
            return free

    def give_back(self) -> None:
        with self._lock:
            # The first to go must not spare the others that came with it.
            if self._taken == MOST_STREAMS:
                self._full_until = time.monotonic() + PING_EVERY
            self._taken -= 1

    @property
    def longest_life(self) -> float:
        is_full = self._taken == MOST_STREAMS or time.monotonic() < self._full_until
        return LONGEST_LIFE_WHEN_FULL if is_full else LONGEST_LIFE


_places = _Places()


def event_stream(source: Broadcast[T], render: Callable[[T], bytes | None]) -> Response:
    """Sends what `render` makes of each value, and nothing for None."""
    has_left: Callable[[], bool] = request.environ.get("waitress.client_disconnected", lambda: False)

    def event(value: T, ending: bytes = b"\n") -> bytes:
        return b"" if (data := render(value)) is None else b"data: %s\n%s" % (data, ending)

    def events() -> Iterator[bytes]:
        if not _places.take():
            # A 503 would end an EventSource for good.
            yield b"retry: 5000\n\n"
            return
        try:
            seen = source.value
            yield event(seen, b"retry: 500\n\n") or b"retry: 500\n\n"
            started = pinged = now = time.monotonic()
            while not (source.closed or has_left()) and now < started + _places.longest_life:
                value, now = source.after(seen, timeout=1), time.monotonic()
                if value is not seen:
                    seen = value
                    yield event(value)
                if now >= pinged + PING_EVERY:
                    pinged = now
                    yield PING
        finally:
            _places.give_back()

    # Without that header, nginx holds the events back until it has a buffer full.
    return Response(events(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
