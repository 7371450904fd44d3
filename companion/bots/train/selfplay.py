"""TD(lambda) self-play. Many games advance side by side on the table's own engine, so that numpy can judge in bulk."""

import random
from typing import NamedTuple

import numpy as np

from companion.bots.partners import loyal_moves
from companion.bots.train.batch import Array, Batch, Describer
from companion.bots.train.model import Model
from companion.bots.train.training_mix import TrainingMix
from companion.rules.dice import FACES

TABLES = 256
MOVES_A_ROUND = 16
LESSON = 512
LAMBDA = 0.7
RATE = 0.002
# Moves made at random, so that the net also meets the positions that weaker players get into.
EXPLORE = 0.05


class Step(NamedTuple):
    """One move at every table."""

    reached: Batch
    # The shares after the best move, which is the one made unless the table explored.
    best: Array
    explored: Array
    over: Array


class SelfPlay:
    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)
        self._bulk_rng = np.random.default_rng(self._rng.getrandbits(64))
        self._training_mix = TrainingMix(self._rng)
        self._describer = Describer(self._training_mix.referees)
        dealt = [self._training_mix.deal() for _ in range(TABLES)]
        self._settings = np.array([setting for setting, _ in dealt])
        self._games = [game for _, game in dealt]
        self.model = Model(self._bulk_rng)
        self.finished = 0
        self._last = self._step()

    def round(self, done: float) -> None:
        """Play a few moves everywhere and learn from them, more gently as `done` goes from 0 to 1."""
        steps = [self._last, *(self._step() for _ in range(MOVES_A_ROUND))]
        self._last = steps[-1]
        seen = Batch(*map(np.concatenate, zip(*(step.reached for step in steps[:-1]), strict=True)))
        targets = hindsight(steps)
        unfinished = np.flatnonzero(~np.concatenate([step.over for step in steps[:-1]]))
        for lesson in np.array_split(self._bulk_rng.permutation(unfinished), len(targets) // LESSON):
            self.model.learn(seen.take(lesson), targets[lesson], RATE * (1 - done))

    def _step(self) -> Step:
        die, outcomes, counts, movers = self._rng.random, [], [], []
        for game in self._games:
            while not game.moves:
                game = game.rolled(FACES[int(die() * len(FACES))])
            moves = loyal_moves(game)
            outcomes += [game.moved(move) for move in moves]
            counts.append(len(moves))
            movers.append(game.referee.board.seat_of[moves[0].colour])
        table = np.repeat(np.arange(TABLES), counts)
        batch = self._describer.describe(self._settings[table], outcomes)
        shares = self.model.shares(batch)
        over = np.array([bool(game.winners) for game in outcomes])
        for n in np.flatnonzero(over):
            end = outcomes[n]
            shares[n] = [(colour in end.winners) / len(end.winners) for colour in end.referee.board.colours]

        firsts = np.cumsum(counts) - counts
        best = np.lexsort((-shares[np.arange(len(table)), np.array(movers)[table]], table))[firsts]
        made = np.where(self._bulk_rng.random(TABLES) < EXPLORE, firsts + self._bulk_rng.integers(counts), best)
        self._games = [outcomes[n] for n in made.tolist()]
        for n in np.flatnonzero(over[made]):
            self._settings[n], self._games[n] = self._training_mix.deal()
            self.finished += 1
        return Step(batch.take(made), shares[best], made != best, over[made])


def hindsight(steps: list[Step]) -> Array:
    """What each step but the last should have foreseen: a blend of the judgements that came after it."""
    targets = [steps[-1].best]
    for step in reversed(steps[1:-1]):
        # What follows a random move, or the end of a game, says nothing about good play before it.
        trust = np.where(step.explored | step.over, 0, LAMBDA).astype(np.float32)[:, None]
        targets.append(step.best + trust * (targets[-1] - step.best))
    return np.concatenate(targets[::-1])
