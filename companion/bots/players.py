"""The four levels of computer player. Each sees only the game as it stands: never the die's next roll."""

import random
from functools import partial
from math import floor

from companion.bots import calculated, journey, trained
from companion.bots.net import shipped
from companion.bots.partners import loyal_moves, side
from companion.bots.spots import spot
from companion.bots.throws import whole_throws
from companion.parsing.words import one_of
from companion.rules import Game, Move
from companion.rules.dice import plays_each_die
from companion.rules.game import move_due
from companion.rules.mid_game import among_the_rest

LEVELS = ("random", "easy", "normal", "expert")


def level_named(name: object) -> str:
    return one_of(name, LEVELS, "a level")


def choose_move(level: str, game: Game, rng: random.Random) -> Move:
    """The move that a player of this level makes, in a game that is waiting for one."""
    if level not in LEVELS:
        level = level_named(level)
    moves = loyal_moves(game) if game.referee.teams else game.moves
    if not moves:
        move_due(game)  # Raises, with the reason.
    if level == "random":
        return moves[floor(rng.random() * len(moves))]
    if len(moves) == 1:
        return moves[0]
    if level == "easy":
        return rng.choice([move for move in moves if not move.captures] or moves)
    if level == "normal":
        return _most_ground(game, moves)
    return expert_move(game)


def expert_move(game: Game) -> Move:
    game = among_the_rest(game)
    return trained.best(shipped(), game)[0] if trained.knows(game) else calculated.best(game)


def _most_ground(game: Game, moves: tuple[Move, ...]) -> Move:
    gained = partial(_ground_gained, game)
    if not plays_each_die(game.referee.rules):
        return max(moves, key=gained)
    return max((both for both, _ in whole_throws(game)), key=lambda both: sum(map(gained, both)))[0]


def _ground_gained(game: Game, move: Move) -> float:
    """What a move adds to its side's journey and takes from another's. It is blind to what may happen next."""
    board = game.referee.board
    worth = journey.worth(board, game.referee.rules)
    ground = worth[spot(board, move.colour, move.target)] - worth[spot(board, move.colour, move.origin)]
    if not move.captures:
        return ground
    lost = worth[spot(board, move.captures, move.target)]
    return ground - lost if move.captures in side(game, move.colour) else ground + lost
