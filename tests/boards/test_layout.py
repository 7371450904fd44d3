import os
import random
from itertools import chain, pairwise
from math import dist, inf, nan

import pytest

from companion.boards.board import BOARDS, BUILT_IN
from companion.boards.description import MiscountError
from companion.boards.layout import layout
from companion.boards.plane import turned
from companion.boards.wiring import default_sensor_order
from tests.support.shapes import counted, every_count, flaws

EXTREMES = [
    counted(seats, *counts, 5) for seats in (3, 8) for counts in ((8, 2, 1), (8, 2, 6), (24, 23, 1), (24, 10, 2))
]


def measured(board, x=1, y=1, **moved):
    """The first seat's holes, as a family with their own ruler would write them."""
    spots = {name: [x * across, y * down] for name, (across, down) in layout(board).items()} | moved
    rows = {"track": board.track[: board.share], "base": board.physical("red", "B")}
    rows["home"] = [f"red-{hole}" for hole in board.home]
    return {part: [spots[name] for name in names] for part, names in rows.items()}


def test_any_board_is_drawn_with_room_between_its_holes_no_crossing_and_a_wire_past_each_hole():
    every = list(every_count())
    sample = every if os.environ.get("THOROUGH") else random.Random(12).sample(every, 150)
    for board in chain(BUILT_IN.values(), EXTREMES, (counted(**counts) for counts in sample)):
        assert not list(flaws(board)), board
        assert sorted(default_sensor_order(board)) == sorted(layout(board)) == sorted(board.holes)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_board_has_parallel_arms_with_the_home_up_the_middle_and_the_base_beside_the_start(name):
    board = BUILT_IN[name]
    spots = layout(board)
    assert {spots[f"T{n}"][0] for n in range(board.corner + 1)} == {-2}
    assert {spots[f"T{board.size - n}"][0] for n in range(4, board.corner + 5)} == {2}
    assert {spots[hole][0] for hole in (f"T{board.size - 2}", "red-H1", "red-H4")} == {0}
    assert min(dist(spots["T0"], spots[hole]) for hole in board.physical("red", "B")) < 4
    assert max(dist(spots[one], spots[other]) for one, other in pairwise(board.track)) < 1.31
    assert spots["blue-B1"] == pytest.approx(turned(spots["red-B1"], 2, board.seats))


def test_an_anticlockwise_board_is_the_mirror_image_with_the_same_wiring_order():
    board, mirrored = counted(5, 13, 4), counted(5, 13, 4, clockwise=False)
    assert layout(mirrored) == {name: (-x, y) for name, (x, y) in layout(board).items()}
    assert default_sensor_order(mirrored) == default_sensor_order(board)


@pytest.mark.parametrize(("x", "y"), [(28.6, 28.6), (1.125, -1.125), (-1e300, 1e300)])
@pytest.mark.parametrize("clockwise", [True, False])
def test_coordinates_may_be_in_any_unit_with_either_axis_either_way(x, y, clockwise):
    board = counted(5, 14, 5, clockwise=clockwise)
    drawn = layout(counted(5, 14, 5, clockwise=clockwise, coordinates=measured(board, x, y)))
    assert all(dist(drawn[name], spot) < 1e-6 for name, spot in layout(board).items())


def test_coordinates_move_a_hole_for_every_seat():
    drawn = layout(counted(4, 12, 4, coordinates=measured(BOARDS[48], 10, 10, **{"red-B1": [-40, 60]})))
    assert (drawn["red-B1"], drawn["yellow-B1"]) == ((-4, 6), (-6, -4))


@pytest.mark.parametrize(
    ("moved", "cause"),
    [
        ({"T3": [-2, 4]}, "T2 and T3 are in the same place."),
        ({"red-H4": [0, 0]}, "red-H4 and C are in the same place."),
        ({"T11": [-6, -2]}, "T0 and T47 are in the same place, once the first seat's holes are turned"),
        ({"T5": [nan, 2]}, "T5 is at \\[nan, 2\\]"),
        ({"red-B2": [1, -inf]}, "red-B2 is at"),
        ({"T2": [-2]}, "Hole 3 of its track is not two numbers"),
        ({"T7": [-500, 2]}, "T7 is 500 times as far from the centre"),
        ({"T1": [-2, 5.99]}, "as T0 is from T1"),
    ],
)
def test_coordinates_that_no_wood_can_have_are_refused_naming_the_holes(moved, cause):
    with pytest.raises(MiscountError, match=f"coordinates: .*{cause}"):
        counted(4, 12, 4, coordinates=measured(BOARDS[48], **moved))
