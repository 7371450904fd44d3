import re

import pytest

from tests.support.monkey import Monkey


@pytest.mark.parametrize("kind", ["none", "press", "presence"])
def test_nothing_that_people_do_breaks_the_table_or_its_words(kind):
    naming = set()

    def check(state, frame):
        assert set(state["named_holes"]) == set(re.findall(r"T\d+", state["message"])), state["message"]
        assert state["message"].endswith(".")
        assert all(0 <= level <= 255 for rgb in frame.holes.values() for level in rgb)
        naming.update(state["named_holes"])

    for seed in range(5):
        monkey = Monkey(kind, seed, check)
        for _ in range(150):
            monkey.act()
    assert len(naming) > 10
