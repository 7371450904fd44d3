"""The journal: every entry of every game in an SQLite table that is only ever added to, and an index of the games."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec

from companion.faults.fault import Fault, FaultError
from companion.faults.storage import BUSY, DAMAGED, FULL, LEFTOVER_LOG, NEWER, READ_ONLY
from companion.games.entries import Row, Started
from companion.games.match import Match, apply
from companion.games.record import Record, Summary
from companion.store import checksums
from companion.store.folder import UNREADABLE
from companion.store.pages import PAGE
from companion.store.plausible import ENTRY as ENTRY
from companion.store.plausible import agrees
from companion.store.wal import log_fault, log_of

FILE = "journal.db"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"WaHo")

_SCHEMA = f"""
BEGIN;
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    replay_from INTEGER NOT NULL,
    time REAL NOT NULL,  -- for people only: a Pi's clock may be years out
    entry TEXT NOT NULL
);
CREATE INDEX entries_by_game ON entries (game);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    start INTEGER UNIQUE,  -- its `game` in entries; null if it was imported
    time REAL,
    moves INTEGER NOT NULL,
    summary TEXT NOT NULL,
    record TEXT  -- an imported game, whole
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""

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


class Stored(msgspec.Struct, frozen=True):
    """The rows that the current game rests on, the game that they give, and any fault in reading them."""

    rows: tuple[Row, ...] = ()
    match: Match | None = None
    fault: Fault | None = None
    # The last in the file, which in a damaged one may be past the last that replays.
    seq: int = 0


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


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """A connection that cannot alter the journal, or None if there is none yet. Raises `StorageError`.

    Its text is checked, and mended where one bit has flipped: see `checksums.read_through`.
    """
    with explained(path):
        if not _size(path):
            if _size(log_of(path)):
                raise StorageError(DAMAGED)  # SQLite would delete the log that has lost its database.
            yield None
            return
        with closing(_read_only(path)) as connection:
            connection.execute("BEGIN")  # One moment of the journal, whatever the table writes meanwhile.
            (owner,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise StorageError(NEWER)
            if (owner, version) == (APPLICATION_ID, FORMAT):
                checksums.read_through(connection)
                yield connection
            elif connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
                raise StorageError(DAMAGED)
            else:
                yield None


def stand_alone(path: Path) -> None:
    """Mark a copy as keeping no log, until a table opens it. Any log that is found beside it is then another's."""
    with explained(path), closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def _read_only(path: Path) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    try:
        return _opened(uri)
    except sqlite3.OperationalError:
        # Reading takes an index file, which a full or read-only card cannot make.
        logged = _size(log_of(path)) > 0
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


def load(path: Path) -> Stored:
    """Replay the current game. Of a damaged journal, as much as still replays."""
    rows: list[Row] = []
    match = fault = None
    last = 0
    try:
        with explained(path):
            fault = log_fault(path, lambda: _read_only(path)) if _size(path) else None
        if fault == LEFTOVER_LOG:
            return Stored(fault=fault)
        with reading(path) as connection:
            query = """SELECT seq, game, replay_from, entry FROM entries
                       WHERE seq >= (SELECT replay_from FROM entries ORDER BY seq DESC LIMIT 1) ORDER BY seq"""
            last = connection.execute("SELECT ifnull(max(seq), 0) FROM entries").fetchone()[0] if connection else 0
            for seq, game, replay_from, text in connection.execute(query) if connection else ():
                row = Row(seq, game, replay_from, ENTRY.decode(text))
                if (after := apply(match, row.entry, seq)).start != game or not 0 <= replay_from <= game:
                    raise StorageError(DAMAGED)
                match = after
                rows.append(row)
            if connection and last and not (match and _is_all_there(connection, match, rows)):
                fault = DAMAGED
    except StorageError as error:
        fault = error.fault
    except UNREADABLE:
        fault = DAMAGED
    return Stored(tuple(rows), match, fault, last)


def last_start_on(path: Path, board: int) -> int | None:
    """Where the game starts that was last on the table with that board. Raises `StorageError`."""
    query = """SELECT seq, entry FROM entries
               WHERE seq = (SELECT game FROM main.entries WHERE seq < ?1 AND game < ?1 ORDER BY seq DESC LIMIT 1)"""
    start = 2**62
    with reading(path) as connection, suppress(*UNREADABLE):
        while connection and (row := connection.execute(query, (start,)).fetchone()):
            start, setup = int(row[0]), ENTRY.decode(row[1])
            if isinstance(setup, Started) and setup.board == board:
                return start
    return None


def _is_all_there(connection: sqlite3.Connection, match: Match, rows: list[Row]) -> bool:
    """Entries can be changed or lost and still replay, into a game that nobody played."""
    checked = connection.execute("SELECT seq FROM entry_checks WHERE seq >= ? ORDER BY seq", (rows[0].seq,))
    if [seq for (seq,) in checked] == [row.seq for row in rows]:
        return True
    stored = connection.execute("SELECT summary FROM games WHERE start = ? AND record IS NULL", (match.start,))
    return all(agrees(text, match) for (text,) in stored)


class Journal:
    """The journal, open for adding to. It belongs to one thread. Raises `StorageError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.found = load(path)
        if self.found.fault:
            raise StorageError(self.found.fault)
        with explained(path), ExitStack() as on_failure:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = connection = on_failure.enter_context(closing(sqlite3.connect(path, timeout=3)))
            connection.execute(f"PRAGMA page_size = {PAGE}")
            # Of SQLite's settings, only this pair keeps every commit through a power cut.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA cache_size = -256")
            if connection.execute("PRAGMA user_version").fetchone() == (0,):
                connection.executescript(_SCHEMA)
            # A read-only file opens quietly, and only fails once something is to be written.
            connection.executescript("BEGIN IMMEDIATE; DELETE FROM entries WHERE 0; ROLLBACK;")
            self._inode, self._has_written = path.stat().st_ino, False
            on_failure.pop_all()

    def append(self, rows: Iterable[tuple[Row, float]], summaries: Mapping[int, Summary]) -> None:
        """Commit rows, each with the time of day, and the summaries of their games: all or none."""
        with self.transaction() as connection:
            for row, time in rows:
                values = row.seq, row.game, row.replay_from, time, _json(row.entry)
                connection.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", values)
                if isinstance(row.entry, Started) and (earlier := row.entry.resumes):
                    query = "UPDATE games SET start = ?, record = NULL WHERE id = ? AND time IS ?"
                    connection.execute(query, (row.seq, earlier.id, earlier.time))
            connection.executemany(
                """INSERT INTO games (start, time, moves, summary)
                   VALUES (:start, (SELECT time FROM entries WHERE seq = :start), :moves, :summary)
                   ON CONFLICT (start) DO UPDATE SET moves = :moves, summary = :summary""",
                [{"start": start, "moves": game.moves, "summary": _json(game)} for start, game in summaries.items()],
            )

    def add_imported(self, record: Record, summary: Summary, time: float | None) -> int:
        with self.transaction() as connection:
            query = "INSERT INTO games (time, moves, summary, record) VALUES (?, ?, ?, ?)"
            return connection.execute(query, (time, summary.moves, _json(summary), _json(record))).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with explained(self._path), self._connection:
            if self.is_gone():
                raise StorageError(DAMAGED)  # SQLite would go on writing to it.
            if not self._has_written:  # No sooner, so that a start alone changes nothing.
                checksums.keep_up(self._connection)
                self._has_written = True
            yield self._connection

    def is_gone(self) -> bool:
        """Whether the file has been moved, or another put in its place."""
        with explained(self._path):
            return not self._path.exists() or self._path.stat().st_ino != self._inode

    def close(self) -> None:
        self._connection.close()
