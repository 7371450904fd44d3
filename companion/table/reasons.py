"""The one reason against a move that does not come from the rules."""

from companion.rules import Move
from companion.rules.notation import move_words
from companion.rules.reasons import Reason
from companion.table.state import Table


def computer_insists(table: Table) -> Reason | None:
    """On a computer's turn, the reason against any move but its own."""
    if not (table.computer and table.game and table.game.moves):
        return None
    if table.decision is None:
        return Reason("the computer is thinking")
    return computer_wants(table.decision.move)


def computer_wants(move: Move) -> Reason:
    return Reason(f"the computer wants {move_words(move)}", (move.origin, move.target))
