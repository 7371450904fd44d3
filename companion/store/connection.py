"""Opening the journal's file without altering it, and naming what goes wrong."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.faults.fault import FaultError
from companion.faults.storage import BUSY, DAMAGED, FULL, NEWER, READ_ONLY
from companion.store import checksums
from companion.store.wal import log_of

# A journal is of the first for as long as that can hold it: see `games/formats.py`.
FORMATS = (1, 2)
APPLICATION_ID = int.from_bytes(b"WaHo")

_COLUMNS = {
    "entries": "seq INTEGER KEY, game INTEGER, replay_from INTEGER, time REAL, entry TEXT",
    "games": "id INTEGER KEY, start INTEGER, time REAL, moves INTEGER, summary TEXT, record TEXT",
}
_CAUSES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_IOERR: READ_ONLY,
    sqlite3.SQLITE_BUSY: BUSY,
}


class StorageError(FaultError):
    pass


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    # SQLite's complaint may quote damaged bytes, and a damaged length may ask for gigabytes.
    except (OSError, sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        cause = READ_ONLY if isinstance(error, OSError) else _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        # SQLite reports some full disks as plain I/O errors.
        raise StorageError(FULL if cause == READ_ONLY and _is_full(path.parent) else cause or DAMAGED) from error


def _is_full(folder: Path) -> bool:
    try:
        return os.statvfs(folder).f_bavail < 16
    except OSError:
        return False


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """A connection that cannot alter the journal, or None if there is none yet. Raises `StorageError`.

    Its text is checked, and mended where one bit has flipped: see `checksums.read_through`.
    """
    with explained(path):
        if not size_of(path):
            if size_of(log_of(path)):
                raise StorageError(DAMAGED)  # SQLite would delete the log that has lost its database.
            yield None
            return
        with closing(read_only(path)) as connection:
            connection.execute("BEGIN")  # One moment of the journal, whatever the table writes meanwhile.
            (owner,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMATS[-1]:
                raise StorageError(NEWER)
            if owner == APPLICATION_ID and version in FORMATS and _has_our_columns(connection):
                checksums.read_through(connection)
                yield connection
            elif connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
                raise StorageError(DAMAGED)
            else:
                yield None


def _has_our_columns(connection: sqlite3.Connection) -> bool:
    """SQLite keeps them as text, and takes almost any misspelling of it for some other table."""
    query = "SELECT name || ' ' || upper(type) || iif(pk, ' KEY', '') FROM pragma_table_info(?) ORDER BY cid"
    return all(
        ", ".join(column for (column,) in connection.execute(query, (table,))) == columns
        for table, columns in _COLUMNS.items()
    )


def stand_alone(path: Path) -> None:
    """Mark a copy as keeping no log, until a table opens it. Any log that is found beside it is then another's."""
    with explained(path), closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def read_only(path: Path) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    try:
        return _opened(uri)
    except sqlite3.OperationalError:
        # Reading takes an index file, which a full or read-only card cannot make.
        logged = size_of(log_of(path)) > 0
        return _opened(f"{uri}&vfs=unix-none" if logged else f"{uri}&immutable=1", alone=logged)


def _opened(uri: str, alone: bool = False) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, timeout=1)
    try:
        connection.execute("PRAGMA temp_store = MEMORY")
        if alone:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # Keeps the log's index in memory.
        connection.execute("PRAGMA user_version")
        connection.execute("PRAGMA cache_size = -256")
    except (sqlite3.Error, UnicodeDecodeError):
        connection.close()
        raise
    return connection
