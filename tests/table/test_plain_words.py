"""Wood has no names on it, so each marble, move and hole has words that fit no other."""

import random

import pytest

from companion.rules import BOARDS, Game, Referee, parse_position, rule_set
from companion.table.views.whereabouts import whereabouts
from companion.table.wording import PlainWording
from tests.rules.drawn import any_evening, any_game, any_roll
from tests.support.rig import Rig

NAMES = {"red": "Ida", "blue": "Max"}
SAY = PlainWording(NAMES)


def orders(red, roll, rules="traditional", blue="B,B,B,T10"):
    position = parse_position(f"red:{red} blue:{blue}")
    game = Game.new(Referee(rules=rule_set(rules)), position=position, turn="red").rolled(roll)
    return [SAY.move(position, move, "red") for move in game.moves]


def test_the_table_calls_players_by_name():
    rig = Rig("none", "red:B,B,T5,T7 blue:B,B,B,T10", [3], names=NAMES)
    rig.tap("die")
    assert rig.message == "Ida, move your front marble 3, onto Max's, then Max rolls."


@pytest.mark.parametrize(
    ("red", "roll", "rules", "said"),
    [
        ("B,B,B,T4", 1, "basic", ["bring a marble out", "move your front marble 1"]),
        ("B,B,B,T2", 3, "traditional", ["move your front marble 3", "move your front marble 3, into the centre"]),
        ("B,T20,T30,T37", 2, "basic", [f"move your {which} marble 2" for which in ("back", "middle", "front")]),
        ("B,B,T45,H4", 2, "basic", ["move your marble on the track by 2, into home"]),
        ("B,B,H1,H4", 2, "basic", ["move your back marble in home by 2"]),
        ("B,B,B,C", 3, "pressman", ["move your marble in the centre out to the last corner and on 2"]),
        ("B,B,B,T28", 3, "pressman", ["move your front marble 3", "move your front marble 1 corner and on 2"]),
    ],
)
def test_each_kind_of_move_has_its_words(red, roll, rules, said):
    assert orders(red, roll, rules) == said


@pytest.mark.parametrize("seed", range(20))
def test_on_any_board_no_two_marbles_moves_or_holes_have_the_same_words(seed):
    rng, say = random.Random(seed), PlainWording({})
    evening = any_evening(rng)
    board = evening.referee.board
    places = {hole.partition("-B")[0] if "-B" in hole else hole: say.hole(board, hole) for hole in board.holes}
    assert len(set(places.values())) == len(places)
    for _ in range(30):
        game = any_game(rng, evening)
        position, game = game.position, game if game.moves else game.rolled(any_roll(rng, game))
        marbles = {(colour, hole) for colour in position.colours for hole in position.marbles(colour)}
        assert len({say.marble(position, *marble) for marble in marbles}) == len(marbles)
        assert len({say.briefly(position, move, game.turn, unit=True) for move in game.moves}) == len(game.moves)


def test_a_hole_is_counted_from_the_nearest_start():
    assert [SAY.hole(BOARDS[48], hole) for hole in ("T0", "T6", "T7", "T47", "blue-H2")] == [
        "Ida's start",
        "the sixth hole after Ida's start",
        "the fifth hole before yellow's start",
        "the first hole before Ida's start",
        "the second hole of Max's home",
    ]


def test_where_are_my_marbles():
    assert whereabouts(SAY, parse_position("red:B,C,T26,H4 blue:B,B,T24,T29"), "red") == (
        "Ida, you have 1 marble in base, 1 on the track, 1 in the centre and 1 in home. Your marble on the track is in "
        "the second hole after Max's start, 21 holes from home, 3 behind Max's, 2 in front of Max's."
    )
