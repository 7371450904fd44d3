"""What the pages are told when they load."""

from companion.rules import Board
from companion.web.drawing import drawing


def page_facts(board: Board, control: bool) -> dict[str, object]:
    return {"board": drawing(board), "control": control}
