"""Checksums of the journal's text, in tables of their own that an earlier release ignores and does not fill."""

import sqlite3
from zlib import crc32

from companion.store.plausible import is_plausible_entry

# Stands for text that is beyond mending. It is no JSON, so nothing can take it for play.
LOST = "damaged"
_POLYNOMIAL = 0xEDB88320

TABLES = """
CREATE TABLE IF NOT EXISTS entry_checks (seq INTEGER PRIMARY KEY, entry INTEGER);
CREATE TABLE IF NOT EXISTS game_checks (id INTEGER PRIMARY KEY, summary INTEGER, record INTEGER);
"""
_SEAL_GAME = """BEGIN
    DELETE FROM game_checks WHERE id = new.id;
    INSERT INTO game_checks
    VALUES (new.id, checksum(CAST(new.summary AS BLOB)), checksum(CAST(new.record AS BLOB)));
END"""
_TRIGGERS = f"""
CREATE TEMP TRIGGER entry_added AFTER INSERT ON main.entries BEGIN
    INSERT OR REPLACE INTO entry_checks VALUES (new.seq, checksum(CAST(new.entry AS BLOB)));
END;
CREATE TEMP TRIGGER game_added AFTER INSERT ON main.games {_SEAL_GAME};
CREATE TEMP TRIGGER game_changed AFTER UPDATE ON main.games {_SEAL_GAME};
"""
_VIEWS = """
CREATE TEMP VIEW entries AS
SELECT seq, game, replay_from, time,
    entry_text(CAST(entry AS BLOB), (SELECT entry FROM entry_checks WHERE seq = stored.seq)) AS entry
FROM main.entries AS stored;
CREATE TEMP VIEW games AS
SELECT id, start, time, moves,
    game_text(CAST(summary AS BLOB), (SELECT summary FROM game_checks WHERE id = stored.id)) AS summary,
    game_text(CAST(record AS BLOB), (SELECT record FROM game_checks WHERE id = stored.id)) AS record
FROM main.games AS stored;
"""


def keep_up(connection: sqlite3.Connection) -> None:
    """From now on, whatever this connection writes gets its checksum in the same transaction."""
    _add_functions(connection)
    connection.executescript(f"PRAGMA temp_store = MEMORY; BEGIN; {TABLES} {_TRIGGERS} COMMIT;")


def read_through(connection: sqlite3.Connection) -> None:
    """Make `entries` and `games` give checked text. What is really stored is then `main.entries` and `main.games`."""
    _add_functions(connection)
    has_checksums = connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'entry_checks'").fetchone()
    empty_tables = "" if has_checksums else TABLES.replace("CREATE TABLE", "CREATE TEMP TABLE")
    for statement in (empty_tables + _VIEWS).split(";"):  # As a script they would end the caller's transaction.
        connection.execute(statement)


def _add_functions(connection: sqlite3.Connection) -> None:
    connection.create_function("checksum", 1, lambda data: data and crc32(data), deterministic=True)
    connection.create_function("entry_text", 2, _entry_text, deterministic=True)
    connection.create_function("game_text", 2, _game_text, deterministic=True)


def mended(data: bytes, checksum: object) -> bytes | None:
    """The bytes as they were written, if at most one bit has flipped, in them or in their checksum."""
    if not isinstance(checksum, int):
        return None
    difference = crc32(data) ^ checksum
    if difference.bit_count() <= 1:
        return data
    # What a flip does to a CRC depends only on how far from the end it is.
    effect = 1
    for bit in reversed(range(8 * len(data))):
        effect = effect >> 1 ^ (_POLYNOMIAL if effect & 1 else 0)
        if effect == difference:
            return flipped(data, bit)
    return None


def flipped(data: bytes, bit: int) -> bytes:
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def _entry_text(data: bytes | None, checksum: object) -> str:
    if checksum is None:
        return _text(data) if data and is_plausible_entry(data) else LOST
    return _text(mended(data or b"", checksum))


def _game_text(data: bytes | None, checksum: object) -> str | None:
    """An earlier release changes a summary and not its checksum, so only a replay can condemn one."""
    return None if data is None else _text(mended(data, checksum) or data)


def _text(data: bytes | None) -> str:
    try:
        return data.decode() if data else LOST
    except UnicodeDecodeError:
        return LOST
