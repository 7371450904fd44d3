"""What the pages are told when they load."""

from companion.rules import Board
from companion.web.access import Shown
from companion.web.drawing import drawing


def page_facts(board: Board, shown: Shown | None) -> dict[str, object]:
    return {"board": drawing(board), "control": bool(shown and not shown.seat), "seat": shown and shown.seat}
