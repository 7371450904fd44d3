"""At the relaxed pace, the die rolls for a new player only once it has been left alone."""

from companion.table.state import Table


def is_drumming(table: Table, button: str) -> bool:
    """Whether the button's last press came hard on the one before."""
    return table.buttons.rested_for(button) < table.timings.rest


def would_take_a_turn(table: Table) -> bool:
    """Whether the last press of the die was drumming, and would roll for somebody else or start another game."""
    game = table.game
    is_new_player = game is not None and game.phase != "move" and (game.turn is None or game.turn != game.roller)
    return is_new_player and is_drumming(table, "die")
