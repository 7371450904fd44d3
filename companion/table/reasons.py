"""The one reason against a move that does not come from the rules."""

from companion.rules import Move, Position
from companion.table.state import Table


def computer_insists(table: Table) -> str | None:
    """On a computer's turn, the reason against any move but its own."""
    if not (table.computer and table.game and table.game.moves):
        return None
    if table.decision is None:
        return "the computer is thinking"
    return computer_wants(table, table.game.position, table.decision.move)


def computer_wants(table: Table, position: Position, move: Move) -> str:
    return f"the computer wants to {table.say.move(position, move)}"
