"""Waitress, set up for many long event streams."""

import json
import logging
import socket
import threading
import time
from contextlib import suppress
from functools import cached_property
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask, ThreadedTaskDispatcher

from companion.web import stalls
from companion.web.streams import MOST_STREAMS


class _JsonErrors(ErrorTask):
    """What waitress refuses by itself is answered in the same shape as every other error."""

    request: Any

    def execute(self) -> None:
        error = self.request.error
        body = json.dumps({"error": f"{error.reason}: {error.body}."}).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrors

    @cached_property
    def _stall(self) -> stalls.Stall:
        return stalls.Stall()

    def writable(self) -> bool:
        """Waits for a thread that is sending. The loop would otherwise spin on data that it may not touch."""
        if self.total_outbufs_len:
            with self.outbuf_lock:
                return super().writable()
        return super().writable()

    def drop_if_stalled(self) -> None:
        with suppress(OSError):  # Its own thread may have closed it just now.
            if (connection := self.socket) and self._stall.is_seen(stalls.room_left(connection)):
                stalls.discard_on_close(connection)
                self.handle_close()


class _AsNeeded(ThreadedTaskDispatcher):
    """Starts a thread only when none is free. A hundred idle ones would cost several megabytes."""

    _growing = threading.Lock()

    def add_task(self, task: Any) -> None:
        super().add_task(task)
        with self._growing:
            with self.lock:
                # Each stream holds a thread, and ordinary requests need some left over.
                needed = min(self.active_count + len(self.queue), MOST_STREAMS + 8)
            if needed > len(self.threads):
                self.set_thread_count(needed)


class Serving:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        # It would report each phone that leaves, and each request that waits for a new thread.
        logging.getLogger("waitress").setLevel(logging.WARNING)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._sockets: dict[int, Any] = {}
        self._closing = threading.Event()
        stalls.give_up_on_untaken_data(listener)
        server: Any = create_server(
            app,
            map=self._sockets,
            sockets=[listener],
            ident="wahoo",
            # Routes find it in SERVER_NAME.
            server_name=listener.getsockname()[0],
            log_socket_errors=False,
            _dispatcher=_AsNeeded(),
            connection_limit=4 * MOST_STREAMS,
            # Reading ahead is how it notices a phone that has left.
            channel_request_lookahead=1,
            outbuf_high_watermark=16 * 1024,
            max_request_header_size=32 * 1024,
            # Flask's limit is lower. Up to here the body is read, so that its sender gets to see the answer.
            max_request_body_size=8 * 1024 * 1024,
        )
        server.channel_class = _Channel
        self._server = server

    def run(self) -> None:
        channels, look_at = self._server.active_channels, 0.0
        while not self._closing.is_set():
            if (now := time.monotonic()) >= look_at:
                look_at = now + stalls.LOOK_EVERY
                for channel in list(channels.values()):
                    channel.drop_if_stalled()
            wasyncore.loop(timeout=min(1, look_at - now), use_poll=True, map=self._sockets, count=1)
        for channel in list(channels.values()):
            channel.handle_close()
        # The server's own `close` would take the pipe that wakes this loop, which other threads may yet write to.
        wasyncore.dispatcher.close(self._server)

    def close(self) -> None:
        """Lets the answers that are under way go out first."""
        self._server.task_dispatcher.shutdown(timeout=1)
        self._closing.set()
        self._server.pull_trigger()
