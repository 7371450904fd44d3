"""Whole games between computer players, and how far their results can be trusted."""

import random
from collections.abc import Iterable, Mapping
from math import floor, sqrt
from typing import NamedTuple

from companion.bots.players import choose_move
from companion.rules import Game, InvalidError, Referee
from companion.rules.dice import FACES

# Standard deviations either side that hold 95% of a normal curve.
Z = 1.96


class Tally(NamedTuple):
    games: int
    wins: tuple[int, ...]
    moves: int

    def plus(self, other: "Tally") -> "Tally":
        wins = tuple(ours + theirs for ours, theirs in zip(self.wins, other.wins, strict=True))
        return Tally(self.games + other.games, wins, self.moves + other.moves)


class Contest(NamedTuple):
    """`levels` sit clockwise, so that the first and third are the partners. Everyone moves up a seat each game."""

    referee: Referee
    levels: tuple[str, ...]
    seed: int

    def colours(self) -> tuple[str, ...]:
        board, players = self.referee.board, len(self.levels)
        if not 2 <= players <= len(board.colours):
            raise InvalidError(f"A game has 2 to {len(board.colours)} seats, not {players}.")
        return (board.colours[0], board.opposite(board.colours[0])) if players == 2 else board.colours[:players]

    def play(self, numbers: Iterable[int]) -> Tally:
        """Each game depends on the seed and its own number alone, so that any process may play any of them."""
        colours = self.colours()
        start = Game.new(self.referee, colours=colours)
        tally = Tally(0, (0,) * len(colours), 0)
        for number in numbers:
            seats = [colours[(entry + number) % len(colours)] for entry in range(len(colours))]
            levels = dict(zip(seats, self.levels, strict=True))
            end, moves = play_out(start, levels, random.Random(f"{self.seed}/{number}"))
            tally = tally.plus(Tally(1, tuple(int(colour in end.winners) for colour in seats), moves))
        return tally


def play_out(game: Game, levels: Mapping[str, str], rng: random.Random) -> tuple[Game, int]:
    """Plays on from a game that is waiting for a roll. Returns the finished game, and how many marbles were moved."""
    # The players get chance of their own, so that the die is never in their hands.
    whims, die, faces = random.Random(rng.random()), rng.random, float(len(FACES))
    moves = 0
    while turn := game.turn:
        game = game.rolled(FACES[floor(die() * faces)])
        if options := game.moves:
            game = game.moved(choose_move(levels[turn], game, whims) if len(options) > 1 else options[0])
            moves += 1
    return game, moves


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins, which stays honest near 0 and 1."""
    middle = wins + Z * Z / 2
    spread = Z * sqrt(wins * (games - wins) / games + Z * Z / 4)
    return max(0, (middle - spread) / (games + Z * Z)), min(1, (middle + spread) / (games + Z * Z))
