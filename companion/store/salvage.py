"""Every row that can still be made out in a journal's files, gathered into a scratch database."""

import io
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from companion.store import checksums
from companion.store.pages import PAGE, commits, page_at, rows_in
from companion.store.wal import log_of

_SCHEMA = """
CREATE TABLE entries (seq INTEGER PRIMARY KEY, game, replay_from, time, entry);
CREATE INDEX entries_by_game ON entries (game);
CREATE TABLE games (id INTEGER PRIMARY KEY, start, time, moves, summary, record);
"""
# A page does not say whose it is, but no two tables are equally wide.
_TABLES = {5: "entries", 6: "games", 2: "entry_checks", 3: "game_checks"}


def salvage(path: Path, with_log: bool) -> sqlite3.Connection:
    """It reads as a journal does. Raises `OSError` or `sqlite3.Error`."""
    found = sqlite3.connect("")
    found.executescript(_SCHEMA + checksums.TABLES)
    # The log first: should a running table empty it meanwhile, the file has gained what it held.
    log = io.BytesIO(log_of(path).read_bytes() if with_log and log_of(path).exists() else b"")
    with path.open("rb") if path.exists() else io.BytesIO() as file:
        for row in _rows(file, log):
            is_blanked = any(isinstance(value, bytes) and b"\0\0" in value for value in row)
            if len(row) in _TABLES:
                verb = "INSERT OR IGNORE" if is_blanked else "REPLACE"
                found.execute(f"{verb} INTO {_TABLES[len(row)]} VALUES ({', '.join('?' * len(row))})", row)
    checksums.read_through(found)
    return found


def _rows(file: BinaryIO, log: BinaryIO) -> Iterator[tuple[Any, ...]]:
    """From every version of every page, oldest first."""
    logged = [(number, offset) for commit in commits(log) for number, offset in commit.offsets.items()]
    latest, length = dict(logged), file.seek(0, 2)

    def page_numbered(number: int) -> bytes:
        return page_at(log, latest[number]) if number in latest else page_at(file, (number - 1) * PAGE)

    for offset in range(PAGE, length, PAGE):
        yield from rows_in(page_at(file, offset), page_numbered)
    for _, offset in logged:
        yield from rows_in(page_at(log, offset), page_numbered)
