"""Past games, and the record of this one."""

from contextlib import suppress
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound, RequestEntityTooLarge

from companion.games import amending, players
from companion.games.entries import Earlier, Started
from companion.games.match import Match, Played, Throw
from companion.games.recap import recap
from companion.games.record import Header, Record, Summary, check_header, record_of, steps, summary
from companion.parsing.json_input import decode
from companion.parsing.words import switch, whole_number
from companion.rules import Board, Game, IllegalError, InvalidError, Position
from companion.rules.notation import marbles_by_colour
from companion.runtime.daemon import Daemon
from companion.store.history import PAGE, Damage, History, Listed
from companion.store.journal import StorageError
from companion.table.events import Resume
from companion.table.views.snapshot import game_id
from companion.web.bodies import as_json, body, raw_body
from companion.web.chart import Chart
from companion.web.drawing import drawing
from companion.web.routes_game import Seen, carried_out
from companion.web.streams import event_stream

LARGEST_IMPORT = 1024 * 1024
_LARGEST_ID = 999_999_999
_NO_RECORD = "That file is not an exported game"
# What may come before JSON's first bracket in UTF-8 or UTF-16: a byte order mark, and white space.
_LEAD_IN = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"


class _Removal(msgspec.Struct):
    removed: bool


class _Found(NamedTuple):
    """A game as it stood at the table's `seq`. It has no `row` while it is not being saved."""

    match: Match
    seq: int
    on_the_table: bool
    row: Listed | None = None

    @property
    def played(self) -> datetime | None:
        return self.row.played if self.row else None


def _position_fields(position: Position) -> dict[str, object]:
    return {"position": str(position), "marbles": marbles_by_colour(position)}


def _summary_fields(game: Summary) -> dict[str, object]:
    fields = {key: getattr(game, key) for key in ("rules", "colours", "names", "winners", "moves", "rolls", "bots")}
    fields |= {"ended": game.ended, "places": game.places}
    return fields | {"labels": players.labels(game), "partners": players.partners(game), "exceptions": game.exceptions}


def _setup_fields(setup: Started | None, usual: Board) -> dict[str, object]:
    """A board is named only where it is not the `usual` one. A damaged game may have no `setup`."""
    board = setup.board if setup else usual
    is_usual = board.plays_like(usual) and board.name in (None, usual.name)
    return {
        "board_title": None if is_usual else board.title,
        "dice": setup.options.dice if setup else 1,
        "marbles_each": (setup and setup.marbles) or board.marbles,
    }


def _step_fields(event: Throw | Played, after: Game) -> dict[str, object]:
    lead = event.before.phase == "opening"
    fields = _position_fields(after.position) | {"lead": lead}
    if isinstance(event, Throw):
        return fields | {"passed": not lead and not after.moves}
    if event.move:
        return fields | {"route": event.move.route, "roller": event.before.roller, "left": after.left}
    if event.change:
        return fields | {"labels": players.labels(event.setup)}
    return fields | {"passed": after.roll is not None and not after.moves}


def damage_in_words(damage: Damage) -> str | None:
    if damage.cut_short:
        what = "some games are missing here"
    elif damage.left_out:
        what = "one game is missing here" if damage.left_out == 1 else f"{damage.left_out} games are missing here"
    elif damage.recounted:
        what = "no game is missing here"
    else:
        return None
    return f"The journal is damaged, and {what}. To save all that can be read, run wahoo rescue."


def _number(key: str, low: int = 0, high: int = _LARGEST_ID) -> int | None:
    text = request.args.get(key)
    if text is None:
        return None
    return -whole_number(text[1:], 0, -low) if low and text.startswith("-") else whole_number(text, 0, high)


def history_routes(daemon: Daemon, history: History) -> Blueprint:
    routes, chart = Blueprint("history", __name__), Chart()

    def on_the_table(name: str) -> _Found | None:
        table = daemon.table.visible
        if table.match and name in ("current", game_id(table.match)):
            return _Found(table.match, table.seq, on_the_table=True)
        return None

    def row_of(name: str) -> Listed:
        if found := on_the_table(name):
            row = history.started_at(found.match.start)
        elif name.startswith("s") and name[1:].isdecimal():
            row = history.started_at(whole_number(name[1:], 0, _LARGEST_ID))
        else:
            row = None if name == "current" else history.numbered(whole_number(name, 0, _LARGEST_ID))
        if row is None:
            raise NotFound("There is no such game.")
        return row

    def find(name: str) -> _Found:
        if found := on_the_table(name):
            with suppress(StorageError):  # A game that is not being saved is the one most worth exporting.
                return found._replace(row=history.started_at(found.match.start))
            return found
        table, row = daemon.table.visible, row_of(name)
        if table.match and table.setup.resumes == Earlier(row.id, row.time):
            return _Found(table.match, table.seq, True, row)
        match = history.match(row)
        if table.match and (table.match.start, table.match.first_setup) == (match.start, match.first_setup):
            return _Found(table.match, table.seq, True, row)
        return _Found(match, table.seq, False, row)

    def why_not_resumed(found: _Found) -> str | None:
        if found.on_the_table:
            return "That game is on the table now."
        if found.match.game.winners:
            return "That game is over."
        table, board = daemon.table, found.match.setup.board
        if table.is_wired and not board.plays_like(table.board):
            return f"That game was on {board.title}, and this is {table.board.title}."
        return None

    def chances(found: _Found, since: int | None) -> bytes:
        return (
            chart.answer(found.match, found.seq, since)
            if found.on_the_table
            else Chart().answer(found.match, found.seq)
        )

    @routes.get("/games")
    def games() -> Response:
        page, damage = history.games(_number("before"), switch(request.args.get("removed", "false")))
        setups, usual = history.setups(page), daemon.table.next_defaults.board
        listed = [
            {"id": game.id, "played": game.played, "imported": game.start is None}
            | _summary_fields(game.summary)
            | _setup_fields(setups.get(game.id), usual)
            for game in page
        ]
        more = {"full": len(page) == PAGE, "any_removed": history.any_removed(), "damage": damage_in_words(damage)}
        return as_json({"games": listed} | more)

    @routes.get("/games/<name>")
    def export(name: str) -> Response:
        found, offset = find(name), _number("utc_offset", -14 * 60, 14 * 60)
        record = record_of(found.match, found.played)
        response = as_json(msgspec.json.encode(record).replace(b'{"kind"', b'\n{"kind"') + b"\n")  # A step a line.
        zone = None if offset is None else timezone(timedelta(minutes=offset))
        day, number = (found.played or datetime.now()).astimezone(zone), f"-{found.row.id}" if found.row else ""
        response.headers.set("Content-Disposition", "attachment", filename=f"wahoo-{day:%Y-%m-%d}{number}.json")
        return response

    @routes.get("/games/<name>/replay")
    def replay(name: str) -> Response:
        found, since = find(name), _number("since")
        match = found.match
        first = match.standing_since(since) if found.on_the_table and since is not None else 0
        return as_json(
            _summary_fields(summary(match))
            | _setup_fields(match.setup, daemon.table.next_defaults.board)
            | ({"board": drawing(match.game.referee.board)} if since is None else {})
            | _position_fields(match.first_game.position)
            | {
                "played": found.played,
                "seq": found.seq,
                "game": game_id(match) if found.on_the_table else None,
                "can_resume": not why_not_resumed(found),
                "removed": bool(found.row and found.row.removed),
                "from": first,
                "steps": [
                    msgspec.to_builtins(step) | _step_fields(event, after)
                    for event, (step, after) in zip(match.steps_from(first), steps(match, first), strict=True)
                ],
            }
        )

    @routes.get("/games/<name>/recap")
    def in_short(name: str) -> Response:
        match, wins = find(name).match, {}
        with suppress(StorageError):
            wins = history.wins(summary(match))
        return as_json({"players": recap(match, wins)})

    @routes.get("/games/<name>/chances")
    def winning(name: str) -> Response:
        return as_json(chances(on_the_table(name) or find(name), _number("since")))

    @routes.get("/games/<name>/chances/events")
    def winning_as_it_changes(name: str) -> Response:
        first = on_the_table(name) or find(name)
        game, sent = game_id(first.match), None

        def news(_: int) -> bytes | None:
            nonlocal sent
            found = (on_the_table(game) if first.on_the_table else None) or (first if sent is None else None)
            if found is None or found.seq == sent:
                return None
            answer, sent = chances(found, sent), found.seq
            return answer

        return event_stream(daemon.seq, news)

    @routes.post("/games/<name>/resume")
    def resume(name: str) -> Response:
        seq, found = body(Seen).seq, find(name)
        if reason := why_not_resumed(found):
            raise IllegalError(reason)
        assert found.row
        return carried_out(daemon, Resume(amending.copied(found.match, Earlier(found.row.id, found.row.time)), seq=seq))

    @routes.post("/games/<name>/removed")
    def remove(name: str) -> Response:
        removed, row = body(_Removal).removed, row_of(name)
        history.set_removed(row, removed)
        return as_json({"id": row.id, "removed": removed})

    @routes.post("/games")
    def add() -> Response:
        try:
            data = raw_body(LARGEST_IMPORT)
        except RequestEntityTooLarge:
            raise RequestEntityTooLarge(f"{_NO_RECORD}: a game has at most {LARGEST_IMPORT // 1024} kB.") from None
        if data.lstrip(_LEAD_IN)[:1] not in (b"{", b"[", b""):
            raise InvalidError(f"{_NO_RECORD}. Choose the .json file that Export made.")
        check_header(decode(data, Header))
        number, outcome = history.add(decode(data, Record))
        return as_json({"id": number, "new": outcome == "new"} | ({"updated": True} if outcome == "updated" else {}))

    return routes
