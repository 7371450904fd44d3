"""The journal: every entry of every game in an SQLite table that is only ever added to, and an index of the games."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import msgspec

from companion.faults.fault import Fault, FaultError
from companion.faults.storage import BUSY, DAMAGED, FULL, NEWER, READ_ONLY
from companion.games.entries import Entry, Row
from companion.games.match import Match, apply
from companion.games.record import Record, Summary
from companion.rules import IllegalError, InvalidError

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
ENTRY: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)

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
    except (OSError, sqlite3.Error) as error:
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
    """A connection that cannot alter the journal, or None if there is none yet. Raises `StorageError`."""
    with explained(path):
        logged = _size(path.with_name(f"{path.name}-wal")) > 0
        if not _size(path):
            if logged:
                raise StorageError(DAMAGED)  # SQLite would delete the log that has lost its database.
            yield None
            return
        uri = f"{path.resolve().as_uri()}?mode=ro"
        try:
            connection = _opened(uri)
        except sqlite3.OperationalError:
            # Reading takes an index file, which a full or read-only card cannot make.
            connection = _opened(f"{uri}&vfs=unix-none" if logged else f"{uri}&immutable=1", alone=logged)
        with closing(connection):
            (owner,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise StorageError(NEWER)
            if (owner, version) == (APPLICATION_ID, FORMAT):
                yield connection
            elif connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
                raise StorageError(DAMAGED)
            else:
                yield None


def _opened(uri: str, alone: bool = False) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, timeout=1)
    try:
        if alone:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # Keeps the log's index in memory.
        connection.execute("PRAGMA user_version")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def load(path: Path) -> Stored:
    """Replay the current game. Of a damaged journal, as much as still replays."""
    rows: list[Row] = []
    match = fault = None
    last = 0
    try:
        with reading(path) as connection:
            query = """SELECT seq, game, replay_from, entry FROM entries
                       WHERE seq >= (SELECT replay_from FROM entries ORDER BY seq DESC LIMIT 1) ORDER BY seq"""
            last = connection.execute("SELECT ifnull(max(seq), 0) FROM entries").fetchone()[0] if connection else 0
            for seq, game, replay_from, text in connection.execute(query) if connection else ():
                row = Row(seq, game, replay_from, ENTRY.decode(text))
                match = apply(match, row.entry, seq)
                rows.append(row)
    except StorageError as error:
        fault = error.fault
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError, IllegalError, InvalidError):
        fault = DAMAGED
    return Stored(tuple(rows), match, fault, last)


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
            # Of SQLite's settings, only this pair keeps every commit through a power cut.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA cache_size = -256")
            if connection.execute("PRAGMA user_version").fetchone() == (0,):
                connection.executescript(_SCHEMA)
            # A read-only file opens quietly, and only fails once something is to be written.
            connection.executescript("BEGIN IMMEDIATE; DELETE FROM entries WHERE 0; ROLLBACK;")
            self._inode = path.stat().st_ino
            on_failure.pop_all()

    def append(self, rows: Iterable[tuple[Row, float]], summaries: Mapping[int, Summary]) -> None:
        """Commit rows, each with the time of day, and the summaries of their games: all or none."""
        values = [(row.seq, row.game, row.replay_from, time, _json(row.entry)) for row, time in rows]
        with self.transaction() as connection:
            connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", values)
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
            if not self._path.exists() or self._path.stat().st_ino != self._inode:
                raise StorageError(DAMAGED)  # SQLite would go on writing to a file that is gone.
            yield self._connection

    def close(self) -> None:
        self._connection.close()
