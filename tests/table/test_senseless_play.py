import re
from functools import reduce

import pytest

from companion.games.match import apply
from tests.support.monkey import AnyFamilysMonkey, Monkey


def play(monkey_class, kind, seeds, actions):
    """Returns every snapshot."""
    states = []

    def check(state, frame):
        assert set(state["named_holes"]) == set(re.findall(r"T\d+", state["message"])), state["message"]
        assert state["message"].endswith(".")
        assert not re.search(r"\(\d|None", state["message"]), state["message"]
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
    assert len({hole for state in play(Monkey, kind, range(5), 150) for hole in state["named_holes"]}) > 10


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
