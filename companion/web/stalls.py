"""Telling when the other end of a connection has stopped reading, long before the kernel's buffers are full.

TCP's receiver says how much room it has left. A reader's room stays the same, and that of one who has stopped keeps
shrinking. Only Linux lets us see it; elsewhere the streams' own limits apply.
"""

import socket
import struct
import sys

# Longer than the gap between pings, so that something was sent between any two looks.
LOOK_EVERY = 7.0
SHRINKS_IN_A_ROW = 3
# For a phone that has gone without a word, or has no room left at all.
UNTAKEN_FOR_MS = 25_000
# `tcpi_snd_wnd`, in the kernel's `struct tcp_info`.
_ROOM = struct.Struct("228xI")


def give_up_on_untaken_data(listener: socket.socket) -> None:
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNTAKEN_FOR_MS)


def room_left(connection: socket.socket) -> int:
    info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _ROOM.size) if sys.platform == "linux" else b""
    return int(_ROOM.unpack(info.ljust(_ROOM.size, b"\0"))[0])


def discard_on_close(connection: socket.socket) -> None:
    """Have the close throw away what is unsent, which would otherwise stay in the kernel."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


class Stall:
    """Watches one connection."""

    def __init__(self) -> None:
        self._room = self._shrinks = 0

    def is_seen(self, room: int) -> bool:
        self._room, self._shrinks = room, self._shrinks + 1 if room < self._room else 0
        return self._shrinks >= SHRINKS_IN_A_ROW
