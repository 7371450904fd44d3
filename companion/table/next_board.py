"""Which board the next game is on. A wired table has only its own, and any other plays the one that was chosen."""

from companion.boards.description import describe
from companion.config.values import Settings
from companion.rules import Board, InvalidError
from companion.table.state import Table


def playable(table: Table, board: Board) -> Board:
    """What this table plays when it is asked for `board`. Raises `InvalidError` if it cannot."""
    if not table.is_wired:
        return board
    if not board.plays_like(own := table.defaults.board):
        raise InvalidError(f"This table's lights or sensors are wired for {own.title}, so it plays no other.")
    return own


def chosen(table: Table, board: Board) -> Settings:
    """The table's settings once `board` is chosen. The game on the table stays on its own."""
    return table.settings.with_board(None if playable(table, board) == table.defaults.board else describe(board))
