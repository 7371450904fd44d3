"""Everyone's totals, and the names that are one person."""

import msgspec
from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from companion.games.players import name_key
from companion.parsing.words import quoted
from companion.store.history import History
from companion.web.bodies import as_json, body
from companion.web.routes_history import damage_in_words


class _Name(msgspec.Struct, forbid_unknown_fields=True):
    name: str


class _Merge(_Name):
    into: str


def scorebook_routes(history: History) -> Blueprint:
    routes = Blueprint("scorebook", __name__)

    @routes.get("/players")
    def totals() -> Response:
        rows, damage = history.players()
        merged = [{"name": name, "into": into} for name, into in history.names.read().items()]
        return as_json({"players": rows, "merged": merged, "damage": damage_in_words(damage)})

    @routes.post("/players/merge")
    def merge() -> Response:
        asked, known = body(_Merge), history.known_names()
        for name in (asked.name, asked.into):
            if name_key(name) not in known:
                raise NotFound(f"Nobody has played as {quoted(name)}.")
        history.names.merge(known[name_key(asked.name)], known[name_key(asked.into)])
        return totals()

    @routes.post("/players/part")
    def part() -> Response:
        history.names.part(body(_Name).name)
        return totals()

    return routes
