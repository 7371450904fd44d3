"""What a table says and shows under the rules and on the boards that only some families have."""

from itertools import combinations
from math import dist

import pytest

from companion.boards.board import PALETTE
from companion.table.events import MakeMove, Roll
from companion.table.views.glow import COLOURS, WHITE
from tests.support.process import hue
from tests.support.rig import Rig, base

FIVE_MARBLES = {"seats": 3, "share": 16, "corner": 5, "marbles": 5, "clockwise": False}


def third_six(sensors, third_bonus):
    rig = Rig(sensors, "red:B,B,T1,T20 blue:B,B,B,T40", [6, 6, 6], house={"third_bonus": third_bonus})
    for command in (Roll(), MakeMove("T20", "T26"), Roll(), MakeMove("T26", "T32"), Roll()):
        assert rig.send(command) is None
    rig.wait(0.5)
    return rig


def test_a_third_lucky_roll_that_ends_the_turn_says_so():
    rig = third_six("none", "ends_turn")
    assert rig.message == "A third lucky roll running ends red's turn, so it is blue's: press the die."


def test_a_marble_that_is_sent_back_is_lit_to_its_whole_base_and_undo_lights_it_out_again():
    rig = third_six("none", "sends_back")
    assert (
        rig.message
        == "A third lucky roll running costs a marble: move red's front marble back to base, then blue rolls."
    )
    assert rig.lit() == {"T32"} | base("red") | base("blue")
    rig.tap("undo")
    assert (
        rig.message
        == "Put red's marble back in the fourth hole before green's start, then red sends the marble back again."
    )
    assert (rig.lit(), rig.hues("red-B3")) == ({"T32", "red-B3"}, {"white"})
    rig.tap("die", 0.7)
    assert (rig.red, rig.state["turn"]) == ("B,B,B,T1", "blue")


def test_with_sensors_the_marble_to_send_back_is_named_and_the_die_button_can_send_it():
    rig = third_six("press", "sends_back")
    assert rig.message.startswith("A third lucky roll running costs red a marble: move your front marble back to base")
    rig.tap("die", then=0.1)
    rig.tap("die", then=0.1)
    rig.tap("die", 0.7)
    assert rig.red == "B,B,B,T1"


def test_a_roll_that_a_capture_earns_is_announced():
    rig = Rig("none", "red:B,B,B,T7 blue:B,B,B,T10", [3], house={"bonus_for_capture": True})
    rig.tap("die")
    assert rig.message == "Red, move your front marble 3, onto blue's, then roll again."


def teams_of_three(sensors, position, *dice):
    teams = [["red", "blue", "purple"], ["yellow", "green", "orange"]]
    others = "yellow:B,B green:B,B orange:B,B"
    return Rig(sensors, f"{position} {others}", dice, board="six-72", teams=teams, marbles=2)


def test_a_finished_player_chooses_among_two_team_mates_marbles_each_in_its_own_colour():
    rig = teams_of_three("press", "red:H3,H4 blue:B,T30 purple:B,T55", 3)
    rig.tap("die")
    assert "move one of blue's or purple's lit marbles" in rig.message
    assert (rig.hues("T33"), rig.hues("T58")) == ({"blue"}, {"purple"})


def test_a_team_of_three_wins_a_short_game_in_all_its_colours():
    rig = teams_of_three("none", "red:H4,T68 blue:H3,H4 purple:H3,H4", 3)
    rig.tap("die")
    assert (rig.message, rig.hues("blue-H1")) == ("Red's team wins the game.", {"blue"})
    comets = {hue(rgb) for hole, rgb in rig.frame.holes.items() if hole.startswith("T") and max(rgb) > 50}
    assert comets == {"red", "blue", "purple"}


def test_a_fifth_marble_has_its_lights():
    rig = Rig("none", "red:B,B,B,B,T7 blue:B,B,B,B,T10", [3], board=FIVE_MARBLES)
    assert rig.lit() == base("red", 5)
    rig.tap("die")
    assert rig.hues("blue-B5") == {"blue", None}


def seen_as(rgb):
    """CIE u'v', for LEDs of 625, 525 and 470 nm at 405, 690 and 190 mcd, which is typical of a WS2812B."""
    leds = ((0.70, 0.299, 405), (0.17, 0.72, 690), (0.13, 0.07, 190))
    weights = [level * light / y for level, (_, y, light) in zip(rgb, leds, strict=True)]
    x, y = (sum(w * led[n] for w, led in zip(weights, leds, strict=True)) / sum(weights) for n in (0, 1))
    return 4 * x / (3 - 2 * x + 12 * y), 9 * y / (3 - 2 * x + 12 * y)


@pytest.mark.parametrize("colour", PALETTE)
def test_every_seats_light_is_at_full_strength_and_far_from_the_white_of_a_mistake(colour):
    assert max(COLOURS[colour]) == 255
    assert dist(seen_as(COLOURS[colour]), seen_as(WHITE)) > 0.12


def test_no_two_seats_lights_are_close():
    assert min(dist(*map(seen_as, pair)) for pair in combinations(COLOURS.values(), 2)) > 0.1
