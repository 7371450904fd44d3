"""The virtual table's helper, as presence sensors feel it."""

import random

from companion.rules import BOARDS
from companion.sim.wood import Layout, Wood, steps


def test_a_victim_goes_home_before_its_captor_is_lifted():
    felt = steps({"T5": "red", "T8": "blue"}, {"T8": "red", "blue-B1": "blue"})
    assert list(felt) == [{"T8": False}, {"blue-B1": True}, {"T5": False}, {"T8": True}]


def test_any_tidying_empties_each_hole_that_changes_colour_and_touches_no_other():
    rng = random.Random(1)
    for _ in range(300):
        before, after = ({hole: rng.choice("rb") for hole in rng.sample("123456", rng.randrange(7))} for _ in "ab")
        felt = list(steps(before, after))
        for hole in "123456":
            wanted = [False] * (hole in before) + [True] * (hole in after)
            assert [step[hole] for step in felt if hole in step] == wanted * (before.get(hole) != after.get(hole))


def test_a_helper_that_has_not_seen_the_latest_move_changes_nothing():
    wood, (old, new, stale) = Wood(None), (Layout({hole: "red"}) for hole in ("T1", "T2", "T3"))
    assert [wood.lay(BOARDS[48], layout, was, set()) for layout, was in ((old, None), (new, old), (stale, old))] == [
        old,
        new,
        new,
    ]
