"""Telling systemd that the game's loop is still turning."""

import os
import socket
import time
from contextlib import suppress

FEED_EVERY = 2.0


class Watchdog:
    """Does nothing outside a service."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._due = 0.0
        self._message = b"READY=1"

    def feed(self) -> None:
        """Never waits. What a full queue refuses is sent again on the next turn."""
        if self._address and (now := time.monotonic()) >= self._due:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(self._message, self._address)
                self._message, self._due = b"WATCHDOG=1", now + FEED_EVERY
