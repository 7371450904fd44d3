"""Past games: the list, the totals, one game whole, and imports. Any thread may use it. Raises `StorageError`."""

import unicodedata
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from companion.faults.storage import DAMAGED
from companion.games.entries import Undone
from companion.games.match import Match, apply
from companion.games.record import Record, Summary, match_of, record_of, summary
from companion.rules import IllegalError, InvalidError
from companion.store.journal import ENTRY, Journal, StorageError, reading

PAGE = 30


class Player(msgspec.Struct):
    """A name, or a colour that was played with no name. `games` counts only finished ones."""

    name: str | None
    colour: str
    games: int = 0
    wins: int = 0
    rolls: list[int] = msgspec.field(default_factory=lambda: [0] * 6)


def _date(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(int(seconds), UTC)


class History:
    def __init__(self, path: Path) -> None:
        self._path = path

    def _rows(self, query: str, *values: object) -> Iterator[Any]:
        with reading(self._path) as connection:
            yield from connection.execute(query, values) if connection else ()

    def _summary(self, text: str) -> Summary:
        try:
            return msgspec.json.decode(text, type=Summary)
        except (ValueError, TypeError):
            raise StorageError(DAMAGED) from None

    def games(self, before: int | None) -> list[dict[str, object]]:
        """A page of the games in which anyone moved, the last stored first."""
        query = """SELECT id, time, summary, start IS NULL FROM games
                   WHERE id < ifnull(?, id + 1) AND moves > 0 ORDER BY id DESC LIMIT ?"""
        return [
            {"id": number, "played": _date(seconds), "imported": bool(imported)}
            | msgspec.structs.asdict(self._summary(text))
            for number, seconds, text, imported in self._rows(query, before, PAGE)
        ]

    def players(self) -> list[Player]:
        players: dict[tuple[bool, str], Player] = {}
        for (text,) in self._rows("SELECT summary FROM games ORDER BY id"):
            game = self._summary(text)
            seats: dict[tuple[bool, str], bool] = {}
            for colour in game.colours:
                name = game.names.get(colour) or (f"Computer ({game.bots[colour]})" if colour in game.bots else None)
                key = name is None, unicodedata.normalize("NFKC", name or colour).casefold()
                player = players.setdefault(key, Player(name, colour))
                player.name, player.colour = name, colour
                seats[key] = seats.get(key, False) or colour in game.winners
                player.rolls = [total + count for total, count in zip(player.rolls, game.rolls[colour], strict=True)]
            # One name may have several seats, as the computer often does.
            for key, won in seats.items():
                players[key].games += bool(game.winners)
                players[key].wins += won
        return sorted((p for p in players.values() if any(p.rolls)), key=lambda p: (-p.wins, p.games, p.name is None))

    def started(self, start: int) -> datetime | None:
        return next(
            (_date(seconds) for (seconds,) in self._rows("SELECT time FROM games WHERE start = ?", start)), None
        )

    def game(self, number: int) -> tuple[Match, datetime | None] | None:
        for start, seconds, record in list(self._rows("SELECT start, time, record FROM games WHERE id = ?", number)):
            try:
                return match_of(msgspec.json.decode(record, type=Record)) if record else self._replay(start), _date(
                    seconds
                )
            except (msgspec.DecodeError, IllegalError, InvalidError, TypeError):
                raise StorageError(DAMAGED) from None
        return None

    def _replay(self, start: int) -> Match:
        match = None
        query = """SELECT seq, entry, (SELECT game FROM entries WHERE seq < this.seq ORDER BY seq DESC LIMIT 1)
                   FROM entries AS this WHERE game = ? ORDER BY seq"""
        for seq, text, game_before in self._rows(query, start):
            entry = ENTRY.decode(text)
            # Straight after another game's entry, an undo is the one that brought this game back from under it.
            if not (isinstance(entry, Undone) and game_before != start):
                match = apply(match, entry, seq)
        if match is None:
            raise StorageError(DAMAGED)
        return match

    def add(self, record: Record) -> tuple[int, bool]:
        """The id of an imported game, and whether it is new. A second copy would count its win twice."""
        played = record.played
        if played and not 1970 < played.year < 9000:
            raise InvalidError(f"Its 'played' is in the year {played.year}.")
        match = match_of(record)
        brief, plain = summary(match), record_of(match, None)
        if not brief.moves:
            raise InvalidError("Nobody has moved in that game, so there is nothing to keep.")
        for (number,) in list(
            self._rows("SELECT id FROM games WHERE summary = ?", msgspec.json.encode(brief).decode())
        ):
            if (twin := self.game(number)) and record_of(twin[0], None) == plain:
                return number, False
        seconds = played.replace(tzinfo=played.tzinfo or UTC).timestamp() if played else None
        with closing(Journal(self._path)) as journal:
            return journal.add_imported(plain, brief, seconds), True
