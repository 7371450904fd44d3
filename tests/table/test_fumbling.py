"""A slice of the fumbling trial."""

from collections import Counter

import pytest

from bench.fumbling import one_game
from companion.table.inputs.presence import sight
from companion.table.inputs.presence.explain import Verdict
from companion.table.inputs.press import doubts
from tests.support.hands import traces
from tests.support.hands.evening import MISCHIEF
from tests.support.rig import Rig, marbles_of


@pytest.mark.slow
@pytest.mark.parametrize("sensors", ["press", "presence"])
def test_clumsy_hands_never_get_a_roll_on_a_wrong_board_or_a_stuck_game(sensors):
    tally, kinds = Counter(), (*MISCHIEF, "slides", "changes of mind", "undos", "early die presses")
    # In steps of 7, the first four games have every seating, board and rule set. More follow until each slip is made.
    for count in range(24):
        tally += one_game(sensors, 7 * count + 12 * (sensors == "press"))
        if count >= 3 and min(tally[what] for what in kinds) > 1:
            break
    assert (tally["wrong"], tally["stuck"]) == (0, 0)
    assert tally["asked"] < tally["correct moves"] / 100
    assert min(tally[what] for what in kinds) > 1


@pytest.mark.slow
@pytest.mark.parametrize("sensors", ["press", "presence"])
@pytest.mark.parametrize("group", ["six-seats", "five-marbles", "two-dice"])
def test_nor_do_they_on_other_boards_or_with_two_dice(sensors, group):
    tally = one_game(sensors, 14, group)
    assert (tally["wrong"], tally["stuck"]) == (0, 0)
    assert tally["moves"] > tally["correct moves"] > 80


@pytest.mark.parametrize(
    ("sensors", "module", "name", "blind"),
    [
        ("presence", sight, "judge_colours", lambda *_: Verdict(frozenset())),
        ("press", doubts, "doubted_holes", lambda *_: set()),
    ],
)
def test_the_trial_catches_a_table_that_ignores_its_evidence(monkeypatch, sensors, module, name, blind):
    monkeypatch.setattr(module, name, blind)
    assert any(one_game(sensors, seed)["wrong"] for seed in range(8))


@pytest.mark.parametrize(
    ("judge", "edges", "verdict"),
    [
        (traces.of_lifts, "-T5 +blue-B3", traces.LEGAL_MOVE),
        (traces.of_lifts, "-T5 -T8 +T8 +blue-B3", traces.LEGAL_MOVE),
        (traces.of_lifts, "-T5 -T9 +T9 +blue-B3", None),
        (traces.of_lifts, "-T5 +red-B3", None),
        (traces.of_lifts, "-T5 +T5", traces.ONE_TOUCH),
        (traces.of_lifts, "-T5 -T9 +T9 +T5", None),
        (traces.of_presses, "+T5 +T7 +T8 +blue-B3", traces.LEGAL_MOVE),
        (traces.of_presses, "+T5 +T9", None),
        (traces.of_presses, "+T9 +T8", None),
        (traces.of_presses, "+T9", traces.ONE_TOUCH),
        (traces.of_presses, "+T10", None),
    ],
)
def test_only_a_mistake_with_a_lawful_trace_is_left_out(judge, edges, verdict):
    game = Rig("none", "red:B,B,T5,T20 blue:B,B,T8,T9").table.game.rolled(3)
    assert (
        judge([(edge[1:], edge[0] == "+") for edge in edges.split()], marbles_of(game.position), game.moves) == verdict
    )
