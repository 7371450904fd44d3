import re
from functools import reduce

import pytest

from companion.games.match import apply
from tests.support.monkey import AnyFamilysMonkey, Monkey


def play(monkey_class, kind, seeds, actions):
    """Returns every snapshot."""
    states = []

    def check(state, frame):
        named = "|".join(state["names"]) or "no names"
        for said in (state["message"], state["speech"]):
            assert said.endswith("."), said
            assert not re.search(r"\b[THB]\d|\b[BC]\b|\(\d|None(?! of)|  ", said), said
            assert not re.search(rf"(?<!blink )\b({named})\b", said, re.IGNORECASE), said
        assert all(0 <= level <= 255 for rgb in frame.holes.values() for level in rgb)
        states.append(state)

    for seed in seeds:
        monkey = monkey_class(kind, seed, check)
        for _ in range(actions):
            monkey.act()
        assert reduce(lambda match, row: apply(match, row.entry, row.seq), monkey.rows, None) == monkey.table.match
    return states


@pytest.mark.parametrize("kind", ["none", "press", "presence"])
def test_nothing_that_people_do_breaks_the_table_or_its_words(kind):
    assert len({state["speech"] for state in play(Monkey, kind, range(5), 150)}) > 100


@pytest.mark.parametrize("kind", ["none", "press", "presence"])
def test_nor_does_it_on_any_board_by_any_rules(kind):
    has_left = has_exception = False
    for seed in range(40):
        states = play(AnyFamilysMonkey, kind, [seed], 100)
        has_left |= any(state["left"] for state in states)
        has_exception |= any("exception" in move for state in states for move in state["recent"])
        if seed >= 5 and has_left and has_exception:
            return
    pytest.fail("The monkey never played a second die, or never made an exception.")
