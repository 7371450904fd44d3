"""The order in which taps light the moves, so that most choices need none. It looks at no danger, and is no advice."""

from companion.boards.board import BASE, CENTRE, is_home
from companion.rules import Game, Move
from companion.rules.position import distances
from companion.rules.referee import team_mates


def likeliest_first(game: Game) -> tuple[Move, ...]:
    """A capture, then a marble that gets home, comes out or takes the centre, then the one that ends furthest on."""

    def appeal(move: Move) -> tuple[float, ...]:
        is_ours = move.captures in team_mates(game.referee, move.colour)
        capture = 0 if move.captures is None else -1 if is_ours else 1
        gets_home = is_home(move.target) and not is_home(move.origin)
        takes_the_shortcut = CENTRE in (move.origin, move.target)
        ends = -1 if is_home(move.origin) else distances(game.referee.board, move.colour)[move.target]
        return capture, gets_home, move.origin == BASE, takes_the_shortcut, ends

    return tuple(sorted(game.moves, key=appeal, reverse=True))
