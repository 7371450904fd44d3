"""A new journal from what was salvaged of a damaged one: every game, as far as it can be believed."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from companion.games.entries import Started, Undone, version_of
from companion.games.match import Match, apply
from companion.games.record import Header, Record, Summary, match_of, record_of, summary
from companion.store.audit import GAME_ROWS, replayed
from companion.store.checksums import LOST, flipped
from companion.store.folder import UNREADABLE
from companion.store.journal import Journal, raise_format
from companion.store.plausible import ENTRY, agrees, is_plausible_entry


@dataclass
class Outcome:
    """What becomes of one game. A doubtful one is legal, but has no checksums, and its summary told it otherwise."""

    state: Literal["whole", "doubtful", "cut short", "lost"]
    # The last of its entries to keep.
    end: int = 0
    # The game as it is kept, or what is known of a lost one.
    summary: Summary | None = None
    time: float | None = None
    # A later copy has taken its place.
    replaced: bool = False


def rebuild(found: sqlite3.Connection, path: Path) -> list[Outcome]:
    """`found` is from `salvage`. Games keep their ids, and entries their `seq`."""
    starts = found.execute("SELECT DISTINCT game FROM main.entries WHERE typeof(game) = 'integer'").fetchall()
    games = {start: _judged(found, start) for (start,) in starts}
    outcomes = []
    with closing(Journal(path)) as journal, journal.transaction() as new:
        for values, version in _entries(found, games):
            new.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", values)
            raise_format(new, version)
        for number, start, time, text, record in found.execute("SELECT id, start, time, summary, record FROM games"):
            outcomes.append(game := games.pop(start, Outcome("lost")))
            game.time, stored = _time(time), _summary(text)
            record = _take_record(game, record, stored)
            if game.summary:
                brief = game.summary.set_aside() if stored and stored.removed else game.summary
                _list(new, number, start if game.end else None, game.time, brief, record)
            else:
                game.summary = stored
        for start, game in games.items():
            if not game.replaced:
                outcomes.append(game)
                if game.summary:
                    _list(new, None, start, game.time, game.summary, None)
    return outcomes


def _list(
    new: sqlite3.Connection, number: int | None, start: int | None, time: object, brief: Summary, record: str | None
) -> None:
    values = number, start, time, brief.moves, msgspec.json.encode(brief).decode(), record
    new.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", values)
    if record:
        raise_format(new, msgspec.json.decode(record, type=Header).version)


def _time(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and abs(value) < 2e11 else None


def _summary(text: str) -> Summary | None:
    with suppress(*UNREADABLE):
        return msgspec.json.decode(text, type=Summary)
    return None


def _take_record(game: Outcome, record: str | None, stored: Summary | None) -> str | None:
    """An imported record wins over any entries, if it holds."""
    if record is None:
        return None
    try:
        match = match_of(msgspec.json.decode(record, type=Record))
    except UNREADABLE:
        game.state = "cut short" if game.summary else "lost"
        return None
    game.state = "doubtful" if stored and not agrees(msgspec.json.encode(stored), match) else "whole"
    game.summary = summary(match)
    # Written afresh, as nothing in the play would show that its `version` is damaged.
    return msgspec.json.encode(record_of(match, None)).decode()


def _judged(found: sqlite3.Connection, start: int) -> Outcome:
    def has(table: str, seq: int) -> bool:
        return bool(found.execute(f"SELECT 1 FROM main.{table} WHERE seq = ?", (seq,)).fetchone())

    rows = found.execute(GAME_ROWS, (start,)).fetchall()
    (stored,) = found.execute("SELECT max(summary) FROM games WHERE start = ? AND record IS NULL", (start,)).fetchone()
    lost = [index for index, (_, text, _) in enumerate(rows) if text == LOST]
    if stored and len(lost) == 1:
        _guess(found, rows, lost[0], stored)
    matches = _as_far_as_it_goes(rows)
    if not matches or matches[0].start != start:
        return Outcome("lost")
    if len(matches) == len(rows) and stored and agrees(stored, matches[-1]):
        return Outcome("whole", rows[-1][0])

    # What follows missing entries may be legal by chance.
    count = next((n for n in range(1, len(matches)) if not has("entries", rows[n][0] - 1)), len(matches))
    end = rows[count - 1][0]
    (last,) = found.execute("SELECT max(seq) FROM main.entries").fetchone()
    if count < len(rows) or (not has("entries", end + 1) and (end < last or has("entry_checks", end + 1))):
        return Outcome("cut short", end)
    return Outcome("doubtful" if stored and not has("entry_checks", start) else "whole", end)


def _as_far_as_it_goes(rows: list[Any]) -> list[Match]:
    matches: list[Match] = []
    with suppress(*UNREADABLE):
        matches.extend(replayed(rows))
    return matches


def _guess(found: sqlite3.Connection, rows: list[Any], index: int, stored: str) -> None:
    """Mend an entry that has no checksum, if exactly one flip of one bit makes its game agree with its summary."""
    seq, _, game_before = rows[index]
    query = "SELECT entry FROM main.entries WHERE seq = ?1 AND ?1 NOT IN (SELECT seq FROM entry_checks)"
    (data,) = found.execute(query, (seq,)).fetchone() or (None,)
    guesses = (flipped(data, bit) for bit in range(8 * len(data))) if isinstance(data, bytes) else ()
    fitting = []
    for guess in filter(is_plausible_entry, guesses):
        matches = _as_far_as_it_goes([*rows[:index], (seq, guess, game_before), *rows[index + 1 :]])
        if len(matches) == len(rows) and agrees(stored, matches[-1]):
            fitting.append(guess)
    if len(fitting) == 1:
        rows[index] = seq, fitting[0], game_before
        found.execute("UPDATE main.entries SET entry = ? WHERE seq = ?", (fitting[0], seq))


def _entries(found: sqlite3.Connection, games: dict[int, Outcome]) -> Iterator[tuple[tuple[object, ...], int]]:
    """Each row, with the version that it needs.

    Played through in order, as `replay_from` and an undo that brings a game back depend on the games around.
    """
    match = previous = None
    by_time: dict[float | None, Outcome] = {}
    for seq, start, time, text in found.execute("SELECT seq, game, time, entry FROM entries ORDER BY seq"):
        follows_another, previous, game = previous != start, start, games.get(start)
        if not game or seq > game.end:
            continue
        entry = ENTRY.decode(text)
        if isinstance(entry, Undone) and follows_another and match and match.start == start:
            continue  # The game that lay on top of this one is lost.
        if isinstance(entry, Started):
            earlier = entry.resumes if entry.resumes and entry.resumes.id else None
            game.time = earlier.time if earlier else _time(time)
            if earlier and game.time in by_time:
                by_time[game.time].replaced = True
            by_time[game.time] = game
        with suppress(*UNREADABLE):
            if (after := apply(match, entry, seq)).start == start:
                match, game.summary = after, summary(after)
                yield (seq, start, match.replay_from, _time(time) or 0.0, text), version_of(entry)
                continue
        game.state, game.end = "cut short", seq - 1
