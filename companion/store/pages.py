"""SQLite's files read page by page, as https://sqlite.org/fileformat2.html describes them.

SQLite reaches a row through the pages above it, so to it one bad page hides all that are below.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, BinaryIO, NamedTuple

PAGE = 4096
_TABLE_LEAF = 13
_LOG_HEADER = 32
# A frame of the log is this and a page: its number, the file's length in pages if it ends a commit, and the salt.
_FRAME = struct.Struct(">II8s8x")
_WHOLE_NUMBER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}


class Commit(NamedTuple):
    # The database's length after it, in pages.
    length: int
    # For each page that it wrote, where that is in the log.
    offsets: dict[int, int]


def page_at(file: BinaryIO, offset: int) -> bytes:
    """What a card cannot read counts as zeros."""
    with suppress(OSError):
        file.seek(offset)
        return file.read(PAGE).ljust(PAGE, b"\0")
    return bytes(PAGE)


def commits(log: BinaryIO) -> list[Commit]:
    """Those of a write-ahead log, oldest first, with the ones that SQLite would drop for following a bad frame."""
    offsets = range(_LOG_HEADER + _FRAME.size, log.seek(0, 2) - PAGE + 1, _FRAME.size + PAGE)
    frames = [_FRAME.unpack_from(page_at(log, offset - _FRAME.size)) for offset in offsets]
    # Frames with another salt are from before the log last began again.
    salts = [page_at(log, 0)[16:24], *(salt for _, _, salt in frames)]
    current = next((salt for salt, following in pairwise(salts) if salt == following and any(salt)), None)
    found, written = [], {}
    for offset, (number, length, salt) in zip(offsets, frames, strict=True):
        if salt == current:
            written[number] = offset
            if length:
                found.append(Commit(length, written))
                written = {}
    return found


def rows_in(page: bytes, page_numbered: Callable[[int], bytes]) -> Iterator[tuple[Any, ...]]:
    """The rows that can be made out, of any table, each with its row id in the first column. Text comes as bytes."""
    if page[0] == _TABLE_LEAF:
        for (cell,) in struct.iter_unpack(">H", page[8 : 8 + 2 * int.from_bytes(page[3:5])]):
            with suppress(LookupError, ValueError, struct.error):
                size, at = _varint(page, cell)
                rowid, at = _varint(page, at)
                first, *values = _values(_payload(page, at, size, page_numbered))
                if first is None and rowid < 2**53:
                    yield rowid, *values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("No number of ours is so large.")


def _payload(page: bytes, at: int, size: int, page_numbered: Callable[[int], bytes]) -> bytes:
    """A long row goes on in a chain of other pages."""
    most, least = PAGE - 35, (PAGE - 12) * 32 // 255 - 23
    if size > 2**24:
        raise ValueError("No row of ours is so long.")
    here = size if size <= most else least + (size - least) % (PAGE - 4)
    here = here if here <= most else least
    data, link = bytearray(page[at : at + here]), page[at + here : at + here + 4]
    while len(data) < size:
        more = page_numbered(int.from_bytes(link))
        link = more[:4]
        data += more[4:]
    return bytes(data[:size])


def _values(record: bytes) -> Iterator[object]:
    body, at = _varint(record, 0)
    header = record[:body]
    while at < len(header):
        kind, at = _varint(header, at)
        size = (kind - 12) // 2 if kind >= 12 else 8 if kind == 7 else _WHOLE_NUMBER_BYTES.get(kind, 0)
        data, body = record[body : body + size], body + size
        if kind >= 12:
            yield data
        elif kind == 7:
            yield struct.unpack(">d", data)[0]
        else:
            yield int.from_bytes(data, signed=True) if size else {0: None, 8: 0, 9: 1}[kind]
