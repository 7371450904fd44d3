"""Streams that nobody reads, and powering off while phones are busy: python -m bench.connections [stalls|stops]"""

import http.client
import socket
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from bench.benchmark import resident
from companion.web.streams import MOST_STREAMS
from tests.support.process import Daemon, until

REQUEST = b"GET /api/events HTTP/1.1\r\nHost: wahoo\r\n\r\n"


@contextmanager
def running():
    with tempfile.TemporaryDirectory() as home:
        table = Daemon(Path(home), "--sensors", "none")
        try:
            yield table.ready()
        finally:
            table.kill()
        assert "Traceback" not in table.output, table.output


def connections(table):
    """The ports that the table's side is connected to, as the kernel has them."""
    rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:])
    return {int(row[2][-4:], 16) for row in rows if int(row[1][-4:], 16) == table.port and row[3] == "01"}


def read_on(table):
    with suppress(OSError, http.client.HTTPException):
        table.open("GET", "/api/events").read()


def stalled(name, count, changes_a_second=0, buffer=None, reads_for=0):
    """`count` clients read for `reads_for` seconds and then stop. With a place to spare, one more reads throughout."""
    with running() as table, ExitStack() as stack:
        table.post("/api/game")
        before, clients = resident(table), [stack.enter_context(socket.socket()) for _ in range(count)]
        for client in clients:
            if buffer:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
            client.connect(("127.0.0.1", table.port))
            client.sendall(REQUEST)
        reader = threading.Thread(target=read_on, args=(table,), daemon=True)
        if count < MOST_STREAMS:
            reader.start()
        ports, stopped = {client.getsockname()[1] for client in clients}, time.monotonic() + reads_for
        peak, changes = 0, 0
        while (now := time.monotonic()) < stopped + 90 and ports & connections(table):
            for client in clients if now < stopped else ():
                with suppress(BlockingIOError):
                    client.recv(1 << 20, socket.MSG_DONTWAIT)
            for _ in range(changes_a_second // 2):
                table.post("/api/settings", {"brightness": 1 + (changes := changes + 1) % 100})
            peak = max(peak, resident(table))
            time.sleep(0.5)
        left = len(ports & connections(table))
        until(lambda: table.open("GET", "/api/events").readline().startswith(b"data:"), "a new stream", patience=2)
        assert count == MOST_STREAMS or reader.is_alive(), "the reader was dropped"
        print(
            f"{count} clients, {name}: {left} left after {now - stopped:.0f} s; "
            f"memory {before:.0f} MB before, {peak:.0f} at most, {resident(table):.0f} after",
            flush=True,
        )
        return left == 0 and now - stopped < 60


def stalls():
    cases = [
        ("idle table", MOST_STREAMS, {}),
        ("idle table", 100, {}),
        ("idle table, 4 kB buffers", 100, {"buffer": 4096}),
        # Buffers this deep hide a stall, so only the shorter life of streams at a full table ends these.
        ("idle table, 4 MB buffers", MOST_STREAMS, {"buffer": 4 << 20}),
        ("idle table, after 20 s of reading", 100, {"reads_for": 20}),
        ("20 changes a second, after 20 s of reading", 100, {"changes_a_second": 20, "reads_for": 20}),
        ("20 changes a second", MOST_STREAMS, {"changes_a_second": 20}),
        ("2 changes a second, after 20 s of reading", 100, {"changes_a_second": 2, "reads_for": 20}),
    ]
    with ThreadPoolExecutor(3) as pool:
        return all(list(pool.map(lambda case: stalled(case[0], case[1], **case[2]), cases)))


def stops(count=100):
    def ask_until_it_is_gone(table):
        with suppress(OSError, http.client.HTTPException):
            while True:
                table.open("GET", "/api/state").read()

    for _ in range(count):
        with running() as table, ThreadPoolExecutor() as pool:
            streams = [table.open("GET", "/api/events") for _ in range(4)]
            for _ in range(3):
                pool.submit(ask_until_it_is_gone, table)
            table.post("/api/power-off")
            assert table.process.wait(20) == 0, table.output
            assert all(stream.readline() for stream in streams)
    print(f"{count} power-offs with four streams open and three clients asking: every exit was clean")
    return True


if __name__ == "__main__":
    trials = {"stalls": stalls, "stops": stops}
    sys.exit(not all([trials[name]() for name in sys.argv[1:] or trials]))  # noqa: C419
