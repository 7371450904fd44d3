"""Server-sent events."""

import threading
import time
from collections.abc import Callable, Iterator

from flask import Response, request

from companion.threads.broadcast import Broadcast

MOST_STREAMS = 110
PING_EVERY = 5.0
# A stream that died without a word must give its thread back some time. Browsers reconnect by themselves.
LONGEST_LIFE = 600.0

_places = threading.BoundedSemaphore(MOST_STREAMS)


def event_stream(source: Broadcast[bytes], render: Callable[[bytes], bytes] = bytes) -> Response:
    has_left: Callable[[], bool] = request.environ.get("waitress.client_disconnected", lambda: False)

    def events() -> Iterator[bytes]:
        if not _places.acquire(blocking=False):
            # A 503 would end an EventSource for good.
            yield b"retry: 5000\n\n"
            return
        try:
            seen = source.value
            yield b"data: %s\nretry: 500\n\n" % render(seen)
            started = sent = time.monotonic()
            while not (source.closed or has_left()) and sent < started + LONGEST_LIFE:
                value, now = source.after(seen, timeout=1), time.monotonic()
                if value is not seen:
                    seen, sent = value, now
                    yield b"data: %s\n\n" % render(value)
                elif now >= sent + PING_EVERY:
                    sent = now
                    # A named event, since a page cannot see a comment.
                    yield b"event: ping\ndata: {}\n\n"
        finally:
            _places.release()

    return Response(events(), mimetype="text/event-stream")
