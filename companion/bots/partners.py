"""How every level treats its team-mates."""

from companion.rules import Game, Move
from companion.rules.referee import team_mates


def side(game: Game, colour: str) -> tuple[str, ...]:
    """The colour, and then its team-mates."""
    return (colour, *team_mates(game.referee, colour))


def loyal_moves(game: Game) -> tuple[Move, ...]:
    """The legal moves, less any that send a team-mate's marble back when something else could be played."""
    if not (game.referee.teams and game.moves):
        return game.moves
    ours = side(game, game.moves[0].colour)
    return tuple(move for move in game.moves if move.captures not in ours) or game.moves
