"""The ways to play out what has been thrown: one move, or with two dice perhaps a second."""

from collections.abc import Iterator

from companion.bots.partners import loyal_moves
from companion.rules import Game, Move


def whole_throws(game: Game) -> Iterator[tuple[tuple[Move, ...], Game]]:
    """Each way's moves, and the game after them."""
    for move in loyal_moves(game):
        after = game.moved(move)
        if after.left:
            yield from (((move, second), after.moved(second)) for second in loyal_moves(after))
        else:
            yield (move,), after
