"""The journal: every entry of every game in an SQLite table that is only ever added to, and an index of the games."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec

from companion.faults.fault import Fault
from companion.faults.storage import DAMAGED, LEFTOVER_LOG
from companion.games.entries import Row, Started, entry_json, version_of
from companion.games.match import Match, apply
from companion.games.record import Record, Summary
from companion.rules import Board
from companion.store import checksums
from companion.store.connection import APPLICATION_ID, FORMATS, explained, read_only, reading, size_of
from companion.store.connection import StorageError as StorageError
from companion.store.folder import UNREADABLE
from companion.store.pages import PAGE
from companion.store.plausible import ENTRY, agrees
from companion.store.wal import log_fault

FILE = "journal.db"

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
PRAGMA user_version = {FORMATS[0]};
COMMIT;
"""


class Stored(msgspec.Struct, frozen=True):
    """The rows that the current game rests on, the game that they give, and any fault in reading them."""

    rows: tuple[Row, ...] = ()
    match: Match | None = None
    fault: Fault | None = None
    # The last in the file, which in a damaged one may be past the last that replays.
    seq: int = 0


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load(path: Path) -> Stored:
    """Replay the current game. Of a damaged journal, as much as still replays."""
    rows: list[Row] = []
    match = fault = None
    last = 0
    try:
        with explained(path):
            fault = log_fault(path, lambda: read_only(path)) if size_of(path) else None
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


def last_start_on(path: Path, board: Board) -> int | None:
    """Where the game starts that was last on the table with a board that plays like this. Raises `StorageError`."""
    query = """SELECT seq, entry FROM entries
               WHERE seq = (SELECT game FROM main.entries WHERE seq < ?1 AND game < ?1 ORDER BY seq DESC LIMIT 1)"""
    start = 2**62
    with reading(path) as connection, suppress(*UNREADABLE):
        while connection and (row := connection.execute(query, (start,)).fetchone()):
            start, setup = int(row[0]), ENTRY.decode(row[1])
            if isinstance(setup, Started) and setup.board.plays_like(board):
                return start
    return None


def _is_all_there(connection: sqlite3.Connection, match: Match, rows: list[Row]) -> bool:
    """Entries can be changed or lost and still replay, into a game that nobody played."""
    checked = connection.execute("SELECT seq FROM entry_checks WHERE seq >= ? ORDER BY seq", (rows[0].seq,))
    if [seq for (seq,) in checked] == [row.seq for row in rows]:
        return True
    stored = connection.execute("SELECT summary FROM games WHERE start = ? AND record IS NULL", (match.start,))
    return all(agrees(text, match) for (text,) in stored)


def raise_format(connection: sqlite3.Connection, needed: int) -> None:
    """For a row that has just been written, so that the two are committed together or not at all."""
    assert connection.in_transaction
    if needed > FORMATS[0] and connection.execute("PRAGMA user_version").fetchone()[0] < needed:
        connection.execute(f"PRAGMA user_version = {needed}")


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
                values = row.seq, row.game, row.replay_from, time, entry_json(row.entry).decode()
                connection.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", values)
                raise_format(connection, version_of(row.entry))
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
            number = connection.execute(query, (time, summary.moves, _json(summary), _json(record))).lastrowid
            raise_format(connection, record.version)
            return number or 0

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
