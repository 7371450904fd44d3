"""A move that the referee refuses, which a family makes all the same because "our rules allow it"."""

from companion.boards.board import BASE, is_home
from companion.parsing.words import listed
from companion.rules.errors import IllegalError
from companion.rules.game import Game, move_due
from companion.rules.position import Move, occupant
from companion.rules.wording import NOTATION, Wording


def exceptional_move(game: Game, origin: str, target: str, colour: str | None = None, say: Wording = NOTATION) -> Move:
    """Any marble in play, to any hole that it can stand in. It captures whatever is there, its own colour too.

    `colour` says whose base or home `origin` is. Without it, the roller's.
    """
    position, (turn, _) = game.position, move_due(game, say)
    colour = colour or (None if origin == BASE or is_home(origin) else occupant(position, origin)) or turn
    if colour not in position.colours:
        players = listed(map(say.who, position.colours), "and")
        raise IllegalError(say.sentence(f"{say.who(colour)} is not in this game: {players} are"))
    if origin not in (own := position.marbles(colour)):
        raise IllegalError(say.sentence(f"{say.who(colour)} has no marble {say.there(origin)}"))
    if origin == target:
        raise IllegalError(f"That marble is {say.there(target)} already.")
    if reason := say.unreachable(position.board, colour, target):
        raise IllegalError(reason)
    captures = (colour if target in own else None) if is_home(target) else occupant(position, target)
    return Move(colour, origin, target, (target,), captures)
