"""The picture of any board, and what "Count your board" needs to ask about one."""

from typing import Any

from flask import Blueprint, Response, request

from companion.boards.board import BUILT_IN, PALETTE
from companion.boards.description import COUNTS, LONGEST_NAME, MiscountError, describe
from companion.parsing.json_input import decode
from companion.rules import Board, InvalidError, parse_board
from companion.runtime.daemon import Daemon
from companion.web.bodies import as_json
from companion.web.drawing import drawing


def _asked_for(text: str) -> Board:
    """A built-in board's name needs no quotes."""
    is_json = text.lstrip().startswith(("{", "[", '"'))
    shape: Any = str | dict[str, Any]
    return parse_board(decode(text.encode(), shape) if is_json else text)


def picture_routes(daemon: Daemon) -> Blueprint:
    routes = Blueprint("picture", __name__)

    @routes.get("/board/picture")
    def picture() -> Response:
        asked = request.args.get("board")
        try:
            return as_json(drawing(daemon.table.visible.board if asked is None else _asked_for(asked)))
        except MiscountError as error:
            return as_json({"error": error.message, "keys": error.keys}, 400)
        except InvalidError as error:
            return as_json({"error": str(error), "keys": ()}, 400)

    @routes.get("/board/choices")
    def choices() -> Response:
        return as_json(
            {
                "limits": {key: (count.low, count.high) for key, count in COUNTS.items()},
                "palette": PALETTE,
                "built_in": [describe(board) for board in BUILT_IN.values()],
                "longest_name": LONGEST_NAME,
            }
        )

    return routes
