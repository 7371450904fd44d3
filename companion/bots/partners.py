"""How every level treats its partner."""

from companion.rules import Game, Move


def side(game: Game, colour: str) -> tuple[str, ...]:
    """The colour, and its partner if it has one."""
    return (colour, game.referee.board.opposite(colour)) if game.referee.teams else (colour,)


def loyal_moves(game: Game) -> tuple[Move, ...]:
    """The legal moves, less any that send a partner's marble back when something else could be played."""
    if not (game.referee.teams and game.moves):
        return game.moves
    ours = side(game, game.moves[0].colour)
    return tuple(move for move in game.moves if move.captures not in ours) or game.moves
