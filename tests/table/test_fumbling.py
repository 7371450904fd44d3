"""A slice of the fumbling trial: every seating, board and rule set once."""

from collections import Counter

import pytest

from bench.fumbling import SETTINGS, holds, one_game
from companion.table.inputs import presence


@pytest.mark.slow
@pytest.mark.parametrize("sensors", ["press", "presence"])
def test_clumsy_hands_never_get_a_roll_after_a_wrong_move_or_a_stuck_game(sensors):
    tally = sum((one_game(sensors, seed) for seed in range(len(SETTINGS))), Counter())
    assert holds(tally), tally
    assert min(tally[what] for what in ("slides", "changes of mind", "illegal moves", "early die presses")) > 50
    assert tally["undos"] > 20


def test_the_trial_catches_a_table_that_guesses(monkeypatch):
    real = presence.completed
    monkeypatch.setattr(presence, "completed", lambda *arguments: real(*arguments) and list(arguments[2][:1]))
    assert not holds(one_game("presence", 0))
