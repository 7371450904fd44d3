"""Which board the next game is on. A wired table has only its own, and any other plays the one that was chosen."""

from dataclasses import replace

from companion.boards.description import describe
from companion.rules import Board, InvalidError
from companion.table.draft import Draft
from companion.table.state import Table


def playable(table: Table, board: Board) -> Board:
    """What this table plays when it is asked for `board`. Raises `InvalidError` if it cannot."""
    if not table.is_wired:
        return board
    if not board.plays_like(own := table.defaults.board):
        raise InvalidError(f"This table's lights or sensors are wired for {own.title}, so it plays no other.")
    return own


def choose(draft: Draft, board: Board) -> None:
    """The game on the table stays on its own board."""
    table = draft.table
    chosen = None if playable(table, board) == table.defaults.board else describe(board)
    draft.table = replace(table, settings=table.settings.with_board(chosen))
