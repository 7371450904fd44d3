"""Waitress as we set it up, in this process: stopping, and streams that nobody reads."""

import http.client
import socket
import sys
import threading
import time
from contextlib import contextmanager

import pytest
from flask import Flask
from waitress.trigger import trigger

from companion.threads.broadcast import Broadcast
from companion.web import stalls, streams
from companion.web.server import Server
from tests.conftest import leave_out
from tests.support.process import until


@contextmanager
def serving():
    source, app = Broadcast(b"{}"), Flask(__name__)
    app.get("/")(lambda: streams.event_stream(source, bytes))
    server = Server("127.0.0.1", 0, lambda: app)
    server.start()
    try:
        yield server
    finally:
        source.close()
        server.stop()
    assert not server.died


def stream_of(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("GET", "/")
    return connection.getresponse()


def test_a_stop_that_the_loop_finishes_before_it_is_woken_for_it_is_no_error(monkeypatch):
    pull = trigger._physical_pull

    def overtaken(self):
        if threading.current_thread() is threading.main_thread():
            pull(self)  # As an answer that ends at that moment does.
            server._thread.join()
        pull(self)

    with serving() as server:
        stream = stream_of(server)
        monkeypatch.setattr(trigger, "_physical_pull", overtaken)
    assert stream.read().startswith(b"data: {}")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))


def test_a_proxy_is_asked_not_to_hold_events_back():
    with serving() as server:
        assert stream_of(server).headers["X-Accel-Buffering"] == "no"


@pytest.mark.parametrize(("rooms", "seen"), [("9 9 9 9 9", False), ("9 8 7 9 8 7 7 6", False), ("5 9 8 7 6", True)])
def test_only_room_that_keeps_shrinking_is_a_stall(rooms, seen):
    stall = stalls.Stall()
    assert any([stall.is_seen(int(room)) for room in rooms.split()]) == seen  # noqa: C419


@pytest.mark.slow
def test_at_an_idle_table_a_stream_that_nobody_reads_is_dropped_long_before_its_buffers_fill(monkeypatch):
    if sys.platform != "linux":
        leave_out("only Linux shows a reader's room")
    monkeypatch.setattr(stalls, "LOOK_EVERY", 0.25)
    monkeypatch.setattr(streams, "PING_EVERY", 0.05)
    monkeypatch.setattr(Broadcast, "after", lambda self, seen, timeout: time.sleep(0.05) or seen)
    with serving() as server, socket.create_connection(("127.0.0.1", server.port)) as stalled:
        reader = stream_of(server)
        stalled.sendall(b"GET / HTTP/1.1\r\nHost: wahoo\r\n\r\n")
        until(lambda: reader.read1() and stalled.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
        assert all(reader.read1() for _ in range(8))


def test_while_every_place_is_taken_the_streams_end_sooner(monkeypatch):
    monkeypatch.setattr(streams, "_places", streams._Places())
    monkeypatch.setattr(streams, "MOST_STREAMS", 1)
    monkeypatch.setattr(streams, "LONGEST_LIFE_WHEN_FULL", 0)
    with serving() as server:
        assert [stream_of(server).read() for _ in range(2)] == [b"data: {}\nretry: 500\n\n"] * 2
