"""Looking through the whole journal for damage, which resuming a game would never come across."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from zlib import crc32

import msgspec

from companion.faults.storage import DAMAGED
from companion.games.entries import Undone
from companion.games.match import Match, apply
from companion.games.record import Record, match_of
from companion.store.checksums import mended
from companion.store.connection import StorageError, reading
from companion.store.folder import UNREADABLE
from companion.store.plausible import ENTRY, agrees
from companion.store.wal import is_sound

# For a look that has to be quick: of the games that have no checksums, only the newest.
MOST_REPLAYED = 30
GAME_ROWS = """SELECT seq, entry, (SELECT game FROM main.entries WHERE seq < this.seq ORDER BY seq DESC LIMIT 1)
           FROM entries AS this WHERE game = ? ORDER BY seq"""


def replayed(rows: Iterable[tuple[int, str | bytes, int | None]]) -> Iterator[Match]:
    """One game after each of its rows: a `seq`, an entry, and the game of the row before. Raises `UNREADABLE`."""
    match = None
    for seq, text, game_before in rows:
        entry = ENTRY.decode(text)
        # Straight after another game's entry, an undo is the one that brought this game back from under it.
        if not (match and isinstance(entry, Undone) and game_before != match.start):
            match = apply(match, entry, seq)
        yield match


def damage(path: Path, most_replayed: int = -1, give_up: Callable[[], bool] = bool) -> str | None:
    """Where the journal is damaged, in words.

    A game with no checksums can only be replayed against its summary, which is slow: hence `most_replayed`.
    """
    try:
        with reading(path) as connection:
            if not connection:
                return None
            connection.set_progress_handler(give_up, 100_000)
            if not is_sound(connection) or _has_lost_rows(connection):
                return "part of the journal"
            count = len(_damaged_games(connection, most_replayed))
    except StorageError as error:
        return "part of the journal" if error.fault == DAMAGED else None
    return f"{count} game{'s' * (count > 1)} of the journal" if count else None


def _has_lost_rows(connection: sqlite3.Connection) -> bool:
    query = """SELECT 1 FROM entry_checks WHERE seq NOT IN (SELECT seq FROM main.entries)
               UNION ALL SELECT 1 FROM game_checks WHERE id NOT IN (SELECT id FROM main.games)"""
    return bool(connection.execute(query).fetchone())


def _damaged_games(connection: sqlite3.Connection, most_replayed: int) -> set[object]:
    damaged: set[object] = set()
    unchecked: set[object] = set()
    query = """SELECT DISTINCT game, checks.entry IS NULL FROM main.entries AS stored NOT INDEXED
               LEFT JOIN entry_checks AS checks USING (seq)
               WHERE checks.entry IS NULL OR checks.entry IS NOT checksum(CAST(stored.entry AS BLOB))"""
    for start, has_none in connection.execute(query):
        (unchecked if has_none else damaged).add(start)

    query = """SELECT id, start, CAST(stored.summary AS BLOB), checks.summary,
                   CAST(stored.record AS BLOB), checks.record
               FROM main.games AS stored LEFT JOIN game_checks AS checks USING (id) ORDER BY id DESC"""
    for number, start, summary, summary_sum, record, record_sum in connection.execute(query):
        failing = [
            (data or b"", checksum)
            for data, checksum in ((summary, summary_sum), (record, record_sum))
            if (data and crc32(data)) != checksum
        ]
        if any(mended(*each) for each in failing):
            damaged.add(start or -number)
        elif (failing or start in unchecked) and (most_replayed or summary_sum is not None):
            most_replayed -= bool(most_replayed)
            if not _replays(connection, start, summary, record):
                damaged.add(start or -number)
    return damaged


def _replays(connection: sqlite3.Connection, start: int, summary: bytes, record: bytes | None) -> bool:
    try:
        if record is not None:
            return agrees(summary, match_of(msgspec.json.decode(record, type=Record)))
        *_, match = replayed(connection.execute(GAME_ROWS, (start,)))
    except UNREADABLE:
        return False
    return agrees(summary, match)
