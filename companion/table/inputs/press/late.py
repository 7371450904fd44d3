"""The presses that may yet come for a move that the table has recorded without them, in the order of their coming."""

from companion.boards.board import BASE, Board
from companion.games.match import Match
from companion.rules import Move
from companion.rules.dice import plays_each_die
from companion.table.inputs.press.meanings import in_victims_base, lands, touches
from companion.table.marbles import victims_base

# How many late presses of earlier moves are still expected when another move is recorded without any.
LATE_PRESSES_KEPT = 8


def with_route(late: tuple[str, ...], board: Board, move: Move) -> tuple[str, ...]:
    steps = move.route if move.origin == BASE else (move.origin, *move.route)
    return (*late[-LATE_PRESSES_KEPT:], *(hole for step in steps for hole in board.physical(move.colour, step)))


def expected(match: Match, late: tuple[str, ...], presses: tuple[str, ...]) -> tuple[str, ...]:
    """Once the game has changed, after these `presses`."""
    played, referee = match.just_played, match.game.referee
    if not (played and (move := played.move) and played.by in ("phone", "button")):
        return late
    if played.exception:
        return () if any(lands(move, hole) for hole in presses) else _any_way(referee.board, move)
    if plays_each_die(referee.rules):  # The first move's route may hold a landing hole of the second.
        return with_route(late, referee.board, move)
    return referee.board.physical(move.colour, move.target)


def _any_way(board: Board, move: Move) -> tuple[str, ...]:
    """No rule gives an exception's route, so it is taken to follow the marble's path, forwards or back."""
    path = (BASE, *board.path(move.colour))
    between: tuple[str, ...] = ()
    if move.origin in path and move.target in path[1:]:
        start, end = path.index(move.origin), path.index(move.target)
        between = path[start + 1 : end] or path[end + 1 : start][::-1]
    holes = (hole for step in (move.origin, *between, move.target) for hole in board.physical(move.colour, step))
    return (*victims_base(move, board), *holes, *victims_base(move, board))


def makes_the_exception(match: Match, late: tuple[str, ...], hole: str) -> bool:
    """Whether the press is part of a move that the family has just allowed. Until that has landed, any may be."""
    played = match.just_played
    if not (played and played.exception and (move := played.move)):
        return False
    return any(lands(move, press) for press in late) or touches(move, hole) or in_victims_base(move, hole)
