"""The board of the next game."""

from typing import Any

import msgspec
from flask import Blueprint, Response

from companion.boards.description import describe
from companion.rules import parse_board
from companion.runtime.daemon import Daemon
from companion.store.settings import SettingsFile
from companion.table.events import ChooseBoard
from companion.web.bodies import as_json, body
from companion.web.routes_game import carried_out


class _Choice(msgspec.Struct, forbid_unknown_fields=True):
    board: int | str | dict[str, Any]
    seq: int | None = None


def board_routes(daemon: Daemon, settings: SettingsFile) -> Blueprint:
    routes = Blueprint("board", __name__)

    @routes.get("/board")
    def next_board() -> Response:
        table = daemon.table
        board = table.next_defaults.board
        return as_json({"board": describe(board), "title": board.title, "wired": table.is_wired})

    @routes.post("/board")
    def choose() -> Response:
        asked = body(_Choice)
        response = carried_out(daemon, ChooseBoard(describe(parse_board(asked.board)), seq=asked.seq))
        settings.save()
        return response

    return routes
