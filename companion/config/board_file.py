"""A board as the config and `--board` give it: a built-in name, a TOML file's path, or the description itself."""

import os
from pathlib import Path
from typing import Any

from companion.boards.board import BUILT_IN
from companion.parsing.toml_input import read_toml
from companion.parsing.words import folded, quoted
from companion.rules import Board, InvalidError, parse_board

BOARD_HELP = f"{', '.join(BUILT_IN)}, or a board's TOML file."


def read_board(value: object, folder: Path = Path()) -> Board:
    """A relative path starts from `folder`."""
    if not isinstance(value, str | int | dict):
        raise InvalidError(f"{quoted(value)} is not a board. Give {BOARD_HELP}")
    try:
        return parse_board(value)
    except InvalidError as error:
        if not isinstance(value, str) or not value.isprintable():
            raise
        path = folder / os.path.expanduser(value.strip())
        if not (os.path.isfile(path) or path.suffix or os.sep in value):
            raise InvalidError(f"{error} Or give the path of a board's TOML file.") from None
    try:
        return parse_board(_description(read_toml(path)))
    except InvalidError as error:
        raise InvalidError(f"{path}: {error}") from None


def _description(document: dict[str, Any]) -> dict[str, Any]:
    """A file may keep the [board] heading that its lines had in a config."""
    if len(document) == 1:
        ((heading, content),) = document.items()
        if folded(heading) == "board" and isinstance(content, dict):
            return content
    return document
