"""What `presence` sensors make of a throw that may be two moves, and of a short game."""

from functools import partial

import pytest

from tests.support.rig import Rig
from tests.support.two_dice import rolls_after, thrown

rolled, rolls_on = partial(thrown, "presence"), partial(rolls_after, 3)


@pytest.mark.parametrize("pause", [0.02, 0.3, 2])
@pytest.mark.parametrize(
    ("edges", "outcome"),
    [
        ("-T7 +T10 -T20 +T25", "B,B,T10,T25"),
        ("-T7 -T20 +T25 +T10", "B,B,T10,T25"),
        ("-T7 +T15", "B,B,T15,T20"),
        ("-T7 +T10 -T10 +T15", "B,B,T15,T20"),
        ("-T7 +T10 -T10 +T12 -T20 +T23", "B,B,T12,T23"),
    ],
)
def test_any_way_of_playing_the_throw_is_read_at_any_speed(edges, outcome, pause):
    rig = rolled()
    rig.edges(edges, pause)
    assert (rolls_on(rig), rig.red) == (True, outcome)


def test_a_second_move_is_never_taken_for_a_change_of_mind_but_moving_back_is():
    rig = rolled()
    rig.edges("-T7 +T10 -T20 +T25", 0.5)
    assert rig.red == "B,B,T10,T25"
    rig.edges("-T25 +T20", 0.5, then=2)
    assert (rig.red, rig.state["left"]) == ("B,B,T10,T20", (5,))


def test_one_die_played_twice_is_refused():
    rig = rolled()
    rig.edges("-T7 +T12 -T20 +T25", 0.5, then=2)
    assert (rolls_on(rig), rig.red, rig.state["problem"]["remove"]) == (False, "B,B,T12,T20", ("T25",))


def test_the_second_marble_may_be_counted_through_the_hole_that_the_first_has_left():
    rig = rolled("red:B,B,T5,T7 blue:B,B,T8,T40", (3, 3))
    rig.edges("-T7 -T8 +T10 +blue-B3", 0.02, then=2)
    rig.edges("-T5 +T7 -T7 +T8", 0.05, then=2)
    assert rig.position == "red:B,B,T8,T10 blue:B,B,B,T40"


def test_a_marble_that_passes_over_a_winning_hole_wins_nothing():
    rig = rolled("red:T45,H2,H3,H4 blue:B,B,B,T30", (2, 1))
    rig.edges("-T45 +red-H1 -red-H1 +T46", 0.15)
    assert (rig.red, rig.state["winners"]) == ("T46,H2,H3,H4", ())
    rig.edges("-T46 +red-H1", 0.15)
    assert rig.state["winners"] == ("red",)


@pytest.mark.parametrize("spares", [(), ("red-B3", "red-B4", "blue-B3", "blue-B4")])
def test_a_short_games_spare_marbles_may_stay_in_their_bases(spares):
    rig = Rig("presence", "red:B,T7 blue:B,B", [6], marbles=2)
    rig.sense(on=spares)
    rig.wait(5)
    rig.tap("die")
    rig.edges("-red-B1 +T0")
    assert (rig.red, rig.state["problem"]) == ("T0,T7", None)


@pytest.mark.parametrize("dice_use", ["either", "sum"])
def test_a_die_press_waits_while_a_marble_may_only_be_pausing_where_the_smaller_face_ends(dice_use):
    rig = rolled("red:T45,T46,H3,H4 blue:B,B,B,T30", (1, 2), house={"dice_use": dice_use})
    rig.edges("-T46 +red-H1", then=0.1)
    rig.tap("die")
    rig.edges("-red-H1 +red-H2", then=0.5)
    assert (rig.state["roll"], rig.red) == ((1, 2), "T45,H2,H3,H4")
