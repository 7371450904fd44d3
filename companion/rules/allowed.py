"""A move that the referee refuses, which a family makes all the same because "our rules allow it"."""

from companion.boards.board import BASE, is_home
from companion.boards.words import at
from companion.parsing.words import listed, sentence
from companion.rules.errors import IllegalError
from companion.rules.game import Game, move_due
from companion.rules.position import Move, occupant, unreachable


def exceptional_move(game: Game, origin: str, target: str, colour: str | None = None) -> Move:
    """Any marble in play, to any hole that it can stand in. It captures whatever is there, its own colour too.

    `colour` says whose base or home `origin` is. Without it, the roller's.
    """
    position, (turn, _) = game.position, move_due(game)
    colour = colour or (None if origin == BASE or is_home(origin) else occupant(position, origin)) or turn
    if colour not in position.colours:
        raise IllegalError(sentence(f"{colour} is not in this game: {listed(position.colours, 'and')} are"))
    if origin not in (own := position.marbles(colour)):
        raise IllegalError(sentence(f"{colour} has no marble {at(origin)}"))
    if origin == target:
        raise IllegalError(sentence(f"that marble is {at(target)} already"))
    if reason := unreachable(position.board, colour, target):
        raise IllegalError(reason)
    captures = (colour if target in own else None) if is_home(target) else occupant(position, target)
    return Move(colour, origin, target, (target,), captures)
