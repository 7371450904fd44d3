"""The log beside the journal. SQLite takes any log for the journal's own, and drops the end of a bad one unsaid."""

import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from companion.faults.fault import Fault
from companion.faults.storage import DAMAGED, LEFTOVER_LOG
from companion.store.pages import PAGE, Commit, commits, page_at, rows_in

_KEEPS_NO_LOG = b"\1\1"
_descriptors: dict[Path, int] = {}
_lock = threading.Lock()


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def log_fault(path: Path, connect: Callable[[], sqlite3.Connection]) -> Fault | None:
    """`connect` reads the journal with its log. Safe while the table writes. Raises `OSError`."""
    try:
        with log_of(path).open("rb") as log:
            logged = commits(log)
            ends = [_last_seq(log, commit) for commit in logged[-2:]]
    except FileNotFoundError:
        return None
    if not logged:
        return None
    if _header(path)[18:20] == _KEEPS_NO_LOG:
        return LEFTOVER_LOG
    # What cannot be read proves nothing about the log.
    uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
    with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(uri, uri=True)) as alone:
        if not _carries_on(alone, connect, logged) and is_sound(alone):
            return LEFTOVER_LOG
    with suppress(sqlite3.Error, UnicodeError), closing(connect()) as joined:
        has_tables = joined.execute("PRAGMA user_version").fetchone() != (0,)
        (last,) = joined.execute("SELECT ifnull(max(seq), 0) FROM entries").fetchone() if has_tables else (0,)
        # A power cut can tear the last commit, but not the one before it.
        if len(ends) == 2 and last < ends[0] < ends[1]:
            return DAMAGED
    return None


def _last_seq(log: BinaryIO, commit: Commit) -> int:
    pages = (page_at(log, offset) for offset in commit.offsets.values())
    rows = (row for page in pages for row in rows_in(page, lambda _: bytes(PAGE)))
    return max((row[0] for row in rows if len(row) == 5), default=0)


def _carries_on(alone: sqlite3.Connection, connect: Callable[[], sqlite3.Connection], logged: list[Commit]) -> bool:
    """Whether the log begins where the file ends. Only a doubt is worth a look at every page."""
    (length,) = alone.execute("PRAGMA page_count").fetchone()
    end = alone.execute("SELECT seq, CAST(entry AS BLOB) FROM entries ORDER BY seq DESC LIMIT 1").fetchone()
    seq, written = end[0] if end else 0, {number for commit in logged for number in commit.offsets}
    try:
        with closing(connect()) as joined:
            if joined.execute("SELECT seq, CAST(entry AS BLOB) FROM entries WHERE seq = ?", (seq,)).fetchone() != end:
                return False
            count, last = joined.execute("SELECT count(*), max(seq) FROM entries WHERE seq > ?", (seq,)).fetchone()
            has_new_pages = all(number in written for number in range(length + 1, logged[-1].length + 1))
            return (has_new_pages and (last or seq) == seq + count) or is_sound(joined)
    except sqlite3.DatabaseError as error:
        return isinstance(error, sqlite3.OperationalError)  # Locked, say, which is no fault of the log's.


def is_sound(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA main.integrity_check(1)").fetchall() == [("ok",)]


def _header(path: Path) -> bytes:
    """The file stays open, as closing it would give up every lock that this process's connections hold on it."""
    with _lock:
        if path in _descriptors and not os.path.samestat(os.fstat(_descriptors[path]), path.stat()):
            os.close(_descriptors.pop(path))
        if path not in _descriptors:
            _descriptors[path] = os.open(path, os.O_RDONLY)
        return os.pread(_descriptors[path], 100, 0)
