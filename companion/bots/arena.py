"""Whole games between computer players, and how far their results can be trusted."""

import random
from collections.abc import Iterable, Mapping
from itertools import repeat
from math import floor, sqrt
from typing import NamedTuple

from companion.bots.players import choose_move
from companion.rules import Game, InvalidError, Referee
from companion.rules.dice import FACES, every_roll

# Standard deviations either side that hold 95% of a normal curve.
Z = 1.96
# Some rules trap a marble in the centre for ever. A game is given up after this many rolls.
MOST_ROLLS = 50_000


class Tally(NamedTuple):
    games: int
    wins: tuple[int, ...]
    moves: int
    # Games that were given up, and that nobody won.
    unfinished: int = 0

    def plus(self, other: "Tally") -> "Tally":
        wins = tuple(ours + theirs for ours, theirs in zip(self.wins, other.wins, strict=True))
        return Tally(self.games + other.games, wins, self.moves + other.moves, self.unfinished + other.unfinished)


class Contest(NamedTuple):
    """`levels` sit in order of play, and everyone moves up a seat each game."""

    referee: Referee
    levels: tuple[str, ...]
    seed: int
    marbles: int | None = None

    def colours(self) -> tuple[str, ...]:
        """The teams' colours; or else seats spread evenly round the board if they can be, and side by side if not."""
        board, teams, players = self.referee.board, self.referee.teams, len(self.levels)
        if not 2 <= players <= board.seats:
            raise InvalidError(f"A game on {board.title} has 2 to {board.seats} seats, not {players}.")
        if isinstance(teams, tuple):
            named = tuple(colour for colour in board.colours if any(colour in team for team in teams))
            if len(named) != players:
                raise InvalidError(f"The teams have {len(named)} colours, so give as many levels, not {players}.")
            return named
        if teams and not players % 2:
            return tuple(
                colour for seat, colour in enumerate(board.colours) if seat % (board.seats // 2) < players // 2
            )
        if players == 2:
            return board.colours[0], board.colours[board.seats // 2]
        return board.colours[:players] if board.seats % players else board.colours[:: board.seats // players]

    def seats(self, colours: tuple[str, ...], number: int) -> list[str]:
        """The colour of each of `levels` in that game. Team-mates stay together, and move up a team instead."""
        teams = self.referee.teams
        if not isinstance(teams, tuple):
            return [colours[(entry + number) % len(colours)] for entry in range(len(colours))]
        rounds, shift = divmod(number, len(teams))
        moved = {
            colour: teams[(n + shift) % len(teams)][(place + rounds) % len(team)]
            for n, team in enumerate(teams)
            for place, colour in enumerate(team)
        }
        return [moved[colour] for colour in colours]

    def play(self, numbers: Iterable[int]) -> Tally:
        """Each game depends on the seed and its own number alone, so that any process may play any of them."""
        colours = self.colours()
        start = Game.new(self.referee, colours=colours, marbles=self.marbles)
        tally = Tally(0, (0,) * len(colours), 0)
        for number in numbers:
            seats = self.seats(colours, number)
            levels = dict(zip(seats, self.levels, strict=True))
            end, moves = play_out(start, levels, random.Random(f"{self.seed}/{number}"))
            wins = tuple(int(colour in end.winners) for colour in seats)
            tally = tally.plus(Tally(1, wins, moves, int(not end.winners)))
        return tally


def play_out(game: Game, levels: Mapping[str, str], rng: random.Random) -> tuple[Game, int]:
    """Plays on from a game that is waiting for a roll. Returns the game at its end, and how many marbles were moved."""
    # The players get chance of their own, so that the dice are never in their hands.
    whims, die = random.Random(rng.random()), rng.random
    while game.phase == "opening":
        game = game.rolled(FACES[floor(die() * len(FACES))])
    rolls, moves = every_roll(game.referee.rules), 0
    kinds = float(len(rolls))
    for _ in repeat(None, MOST_ROLLS):
        if not (turn := game.turn):
            break
        game = game.rolled(rolls[floor(die() * kinds)])
        while options := game.moves:
            game = game.moved(choose_move(levels[turn], game, whims) if len(options) > 1 else options[0])
            moves += 1
    return game, moves


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins, which stays honest near 0 and 1."""
    middle = wins + Z * Z / 2
    spread = Z * sqrt(wins * (games - wins) / games + Z * Z / 4)
    return max(0, (middle - spread) / (games + Z * Z)), min(1, (middle + spread) / (games + Z * Z))
