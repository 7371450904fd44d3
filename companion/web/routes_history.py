"""Past games, and the record of this one."""

from contextlib import suppress
from datetime import datetime

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound

from companion.bots.coach import chances
from companion.games.match import Match
from companion.games.record import Header, Record, check_header, line, record_of, steps, summary
from companion.parsing.json_input import decode
from companion.parsing.words import whole_number
from companion.rules import Position
from companion.rules.notation import marbles_by_colour
from companion.runtime.daemon import Daemon
from companion.store.history import PAGE, History
from companion.store.journal import StorageError
from companion.web.bodies import as_json, raw_body
from companion.web.drawing import drawing

LARGEST_IMPORT = 1024 * 1024
_LARGEST_ID = 999_999_999


def _position_fields(position: Position) -> dict[str, object]:
    return {"position": str(position), "marbles": marbles_by_colour(position)}


def history_routes(daemon: Daemon, history: History) -> Blueprint:
    routes = Blueprint("history", __name__)

    def find(name: str) -> tuple[Match, datetime | None]:
        if name != "current":
            found = history.game(whole_number(name, 0, _LARGEST_ID))
        elif match := daemon.table.visible.match:
            found = match, None
            with suppress(StorageError):  # A game that is not being saved is the one most worth exporting.
                found = match, history.started(match.start)
        else:
            found = None
        if found is None:
            raise NotFound("There is no such game.")
        return found

    @routes.get("/games")
    def games() -> Response:
        before = request.args.get("before")
        page = history.games(None if before is None else whole_number(before, 0, _LARGEST_ID))
        return as_json({"games": page, "full": len(page) == PAGE})

    @routes.get("/players")
    def players() -> Response:
        return as_json({"players": history.players()})

    @routes.get("/games/<name>")
    def export(name: str) -> Response:
        record = record_of(*find(name))
        response = as_json(msgspec.json.encode(record).replace(b'{"kind"', b'\n{"kind"') + b"\n")  # A step a line.
        day = f"{record.played:%Y-%m-%d}-" if record.played else ""
        response.headers.set("Content-Disposition", "attachment", filename=f"wahoo-{day}{name.strip()}.json")
        return response

    @routes.get("/games/<name>/replay")
    def replay(name: str) -> Response:
        match, played = find(name)
        events = list(line(match))
        return as_json(
            msgspec.structs.asdict(summary(match))
            | {
                "played": played,
                "board": drawing(match.game.referee.board),
                **_position_fields((events[0].before if events else match.game).position),
                "steps": [
                    msgspec.to_builtins(step)
                    | _position_fields(after.position)
                    | {"lead": event.before.phase == "opening"}
                    | ({"route": move.route} if (move := getattr(event, "move", None)) else {})
                    for event, (step, after) in zip(events, steps(match), strict=True)
                ],
            }
        )

    @routes.get("/games/<name>/chances")
    def winning(name: str) -> Response:
        match, _ = find(name)
        games = [*(event.before for event in line(match)), match.game]
        colours, board = match.setup.colours, match.game.referee.board
        pairs = [[colour, board.opposite(colour)] for colour in colours[: len(colours) // 2]]
        sides = pairs if match.setup.teams else [[colour] for colour in colours]
        return as_json({"sides": sides, "chances": [{c: round(p, 3) for c, p in chances(g).items()} for g in games]})

    @routes.post("/games")
    def add() -> Response:
        data = raw_body(LARGEST_IMPORT)
        check_header(decode(data, Header))
        number, new = history.add(decode(data, Record))
        return as_json({"id": number, "new": new})

    return routes
