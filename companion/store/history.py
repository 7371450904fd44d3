"""Past games: the list, the totals, one game whole, and imports. Any thread may use it. Raises `StorageError`."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from companion.faults.storage import DAMAGED
from companion.games.entries import Started
from companion.games.match import Match
from companion.games.players import name_key
from companion.games.record import Record, Summary, match_of, record_of, setup_of, summary
from companion.games.scorebook import Player, totals, wins_by_seat
from companion.games.twins import leads_to, same_game
from companion.rules import IllegalError, InvalidError
from companion.store.audit import GAME_ROWS, replayed
from companion.store.connection import StorageError, reading
from companion.store.folder import UNREADABLE
from companion.store.journal import Journal, raise_format
from companion.store.merged_names import MergedNames
from companion.store.plausible import ENTRY

PAGE = 30
# Each is replayed, and a record with no date may match the players of any number.
_MOST_TWINS_TRIED = 50
_YEARS = range(1969, 9000)
_SUMMARY = msgspec.json.Decoder(Summary)
# As bytes, since SQLite would refuse the whole query over text that is no longer UTF-8.
_GAMES = "SELECT id, start, time, moves, CAST(summary AS BLOB), record IS NOT NULL FROM games"


class DamagedGameError(StorageError):
    """One game cannot be read, though others may be."""


class Listed(NamedTuple):
    """A game's row in the index. `start` is its first entry, unless it was imported."""

    id: int
    start: int | None
    time: float | None
    summary: Summary
    removed: bool
    has_record: bool

    @property
    def is_listed(self) -> bool:
        return self.summary.begun or self.start is None

    @property
    def played(self) -> datetime | None:
        try:
            return None if self.time is None else datetime.fromtimestamp(int(self.time), UTC)
        except (ValueError, TypeError, OverflowError, OSError):
            return None


class Damage(msgspec.Struct):
    """What a look through the index met: games counted from their own steps, games left out, an early end."""

    recounted: int = 0
    left_out: int = 0
    cut_short: bool = False


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class History:
    def __init__(self, path: Path) -> None:
        self._path, self.names = path, MergedNames(path.parent)
        # Looking for a game and writing it are one step.
        self._writing = threading.Lock()

    def _rows(self, query: str, *values: object) -> Iterator[Any]:
        with reading(self._path) as connection:
            yield from connection.execute(query, values) if connection else ()

    def _index(self, damage: Damage, clause: str, *values: object) -> Iterator[Listed]:
        for number, start, time, moves, text, has_record in self._rows(f"{_GAMES} {clause}", *values):
            brief = None
            with suppress(*UNREADABLE):
                brief = _SUMMARY.decode(text)
            if brief is None or brief.moves != moves:
                try:
                    brief = summary(self._match(number, start, has_record))
                except DamagedGameError:
                    damage.left_out += 1
                    continue
                damage.recounted += 1
            yield Listed(number, start, time, brief.removed or brief, bool(brief.removed), has_record)

    def _as_far_as_it_reads(self, damage: Damage, clause: str, *values: object) -> Iterator[Listed]:
        found = False
        try:
            for game in self._index(damage, clause, *values):
                found = True
                yield game
        except StorageError as error:
            if not found or error.fault != DAMAGED:
                raise
            damage.cut_short = True

    def games(self, before: int | None, removed: bool = False) -> tuple[list[Listed], Damage]:
        """A page of the games that count, or of those that were removed, the last stored first."""
        damage = Damage()
        games = self._as_far_as_it_reads(damage, "WHERE id < ifnull(?, id + 1) ORDER BY id DESC", before)
        wanted = (game for game in games if game.removed == removed and game.is_listed)
        return list(islice(wanted, PAGE)), damage

    def setups(self, games: Sequence[Listed]) -> dict[int, Started]:
        """How each of them began, by its id, as far as that can be read. A summary does not say on which board."""
        query = f"""SELECT id, CAST(record AS BLOB), (SELECT entry FROM entries WHERE seq = start)
                    FROM games WHERE id IN ({", ".join("?" * len(games))})"""
        found = {}
        with suppress(StorageError):
            for number, record, entry in self._rows(query, *(game.id for game in games)):
                with suppress(*UNREADABLE):
                    setup = setup_of(msgspec.json.decode(record, type=Record)) if record else ENTRY.decode(entry)
                    if isinstance(setup, Started) and setup.board:  # Which raises, for a damaged one.
                        found[number] = setup
        return found

    def count(self) -> int:
        return sum(game.is_listed and not game.removed for game in self._as_far_as_it_reads(Damage(), ""))

    def any_removed(self) -> bool:
        with suppress(StorageError):
            return any(game.removed for game in self._index(Damage(), "WHERE moves = 0"))
        return False

    def _counted(self, damage: Damage) -> Iterator[Summary]:
        games = self._as_far_as_it_reads(damage, "ORDER BY id")
        return (game.summary for game in games if game.summary.begun and not game.removed)

    def players(self) -> tuple[list[Player], Damage]:
        damage = Damage()
        return totals(self._counted(damage), self.names.read()), damage

    def known_names(self) -> dict[str, str]:
        """Each name that has been played under, as last spelt, by its `name_key`."""
        return {name_key(name): name for game in self._counted(Damage()) for name in game.names.values()}

    def wins(self, game: Summary) -> dict[str, int]:
        """All the wins of each of its players, by seat."""
        return wins_by_seat(game, self._counted(Damage()), self.names.read())

    def numbered(self, number: int) -> Listed | None:
        return self._one("WHERE id = ?", number)

    def started_at(self, start: int) -> Listed | None:
        return self._one("WHERE start = ?", start)

    def _one(self, clause: str, value: int) -> Listed | None:
        damage = Damage()
        found = list(self._index(damage, clause, value))
        if damage.left_out:
            raise DamagedGameError(DAMAGED)
        return found[0] if found else None

    def match(self, game: Listed) -> Match:
        return self._match(game.id, game.start, game.has_record)

    def _match(self, number: int, start: int | None, has_record: bool) -> Match:
        try:
            if not has_record:
                (match,) = deque(replayed(self._rows(GAME_ROWS, start)), maxlen=1)
                return match
            ((record,),) = self._rows("SELECT CAST(record AS BLOB) FROM games WHERE id = ?", number)
            return match_of(msgspec.json.decode(record, type=Record))
        except (*UNREADABLE, IllegalError, InvalidError):
            raise DamagedGameError(DAMAGED) from None
        except StorageError as error:
            raise DamagedGameError(DAMAGED) if error.fault == DAMAGED else error from None

    def set_removed(self, game: Listed, removed: bool) -> None:
        """Take a game out of the list and the totals, or put it back. Its entries or record stay."""
        brief = game.summary
        with suppress(DamagedGameError):  # A move may have been saved just as it was removed.
            brief = summary(self.match(game)) if game.removed else brief
        with self._writing:
            self._update(game, brief.set_aside() if removed else brief)

    def _update(self, game: Listed, brief: Summary, record: Record | None = None) -> bool:
        """A game that the table holds, or that undo can bring back, takes no record."""
        query = """UPDATE games SET moves = :moves, summary = :summary, record = ifnull(:record, record)
                   WHERE id = :id AND (:record IS NULL OR start IS NULL
                       OR start < (SELECT replay_from FROM entries ORDER BY seq DESC LIMIT 1))"""
        values = {"id": game.id, "moves": brief.moves, "summary": _json(brief), "record": record and _json(record)}
        with closing(Journal(self._path)) as journal, journal.transaction() as connection:
            changed = connection.execute(query, values).rowcount > 0
            if changed and record:
                raise_format(connection, record.version)
            return changed

    def add(self, record: Record) -> tuple[int, Literal["new", "updated", "known"]]:
        """The id of an imported game. One that is there already is at most carried further, and never kept twice."""
        played = record.played
        if played and played.year not in _YEARS:
            raise InvalidError(f"Its 'played' is in the year {played.year}.")
        time = played.replace(tzinfo=played.tzinfo or UTC).timestamp() if played else None
        match = match_of(record)
        brief, plain = summary(match), record_of(match, None)
        dated = record_of(match, None if time is None else datetime.fromtimestamp(int(time), UTC))
        with self._writing:
            for game, stored in self._alike(brief, dated.played):
                if same_game(stored, dated):
                    is_longer = len(plain.steps) > len(stored.steps)
                    # A game that is won goes further only by playing on.
                    goes_further = (
                        is_longer and leads_to(stored, plain) if stored.winners else plain.winners or is_longer
                    )
                    replaces = goes_further and (game.has_record or leads_to(stored, plain))
                    updated = replaces and self._update(game, brief.set_aside() if game.removed else brief, plain)
                    return game.id, "updated" if updated else "known"
            with closing(Journal(self._path)) as journal:
                return journal.add_imported(plain, brief, time), "new"

    def _alike(self, brief: Summary, played: datetime | None) -> Iterator[tuple[Listed, Record]]:
        """The stored games that this one may be, the likeliest first."""
        games = [
            game
            for game in self._as_far_as_it_reads(Damage(), "ORDER BY id DESC")
            if game.summary.colours == brief.colours
            and (game.summary.names == brief.names or game.summary.changes or brief.changes)
            and (game.is_listed or not brief.begun)
            and (game.summary.rolls == brief.rolls or game.played == played or None in (game.played, played))
        ]
        games.sort(key=lambda game: (game.summary.rolls != brief.rolls, game.played != played))
        for game in games[:_MOST_TWINS_TRIED]:
            with suppress(DamagedGameError):  # The file may be the only sound copy.
                yield game, record_of(self.match(game), game.played)
