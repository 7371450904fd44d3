import random
import subprocess
import sys

import numpy as np
import pytest

from companion.bots.net import Net
from companion.bots.train.batch import Describer
from companion.bots.train.model import Model
from companion.bots.train.selfplay import LAMBDA, Step, hindsight
from companion.bots.trained import knows, outlook
from companion.rules import BOARDS, Game, Referee
from tests.rules.drawn import Evening, any_game, any_rules


@pytest.fixture(scope="module")
def described():
    rng, games = random.Random(4), []
    while len(games) < 120:
        board = BOARDS[rng.choice((48, 56))]
        colours = rng.sample(board.colours, rng.randint(2, 4))
        referee = Referee(board, any_rules(rng), len(colours) == 4 and rng.random() < 0.5)
        if knows(Game.new(referee)):
            games += [any_game(rng, Evening({}, referee, colours, [], 4)) for _ in range(12)]
    settings = [Referee(game.referee.board, game.referee.rules) for game in games]
    referees = list(dict.fromkeys(settings))
    return games, Describer(referees).describe(np.array([referees.index(setting) for setting in settings]), games)


def test_the_net_that_plays_is_the_net_that_was_trained(described):
    games, batch = described
    rng = np.random.default_rng(0)
    model = Model(rng)
    model.weights[:] = rng.normal(0, 0.2, model.weights.shape)
    net = Net(model.stored())
    for game, shares in zip(games, model.shares(batch), strict=True):
        seats = zip(game.referee.board.colours, shares * (1 + game.referee.teams), strict=True)
        expected = {colour: share for colour, share in seats if colour in game.position.colours}
        assert outlook(net, game, game.turn) == pytest.approx(expected, abs=0.003)


def test_lessons_bring_the_net_to_its_targets(described):
    _, batch = described
    teacher, pupil = Model(np.random.default_rng(1)), Model(np.random.default_rng(2))
    teacher.weights *= 3
    targets = teacher.shares(batch)
    before = np.abs(pupil.shares(batch) - targets).mean()
    for _ in range(100):
        pupil.learn(batch, targets, 0.005)
    assert np.abs(pupil.shares(batch) - targets).mean() < before / 5


def test_hindsight_fades_by_lambda_and_stops_at_a_random_move_or_a_win():
    def step(best, explored=(False,) * 3, over=(False,) * 3):
        return Step(None, np.full((3, 1), best), np.array(explored), np.array(over))

    steps = [step(0.0), step(0.2, explored=(False, True, False), over=(False, False, True)), step(0.6)]
    assert hindsight(steps).ravel() == pytest.approx([0.2 + LAMBDA * 0.4, 0.2, 0.2, 0.6, 0.6, 0.6])


def test_a_seed_rebuilds_the_same_weights(tmp_path):
    def train(path):
        flags = ["--rounds", "2", "--output", path]
        subprocess.run([sys.executable, "-m", "companion.bots.train", *flags], check=True, capture_output=True)
        return path.read_bytes()

    assert train(tmp_path / "first") == train(tmp_path / "second")
