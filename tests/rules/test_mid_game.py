"""Help, leaving, a last round and play for places."""

import random

import pytest

from companion.bots.players import choose_move
from companion.rules import Game, IllegalError, Referee, mid_game, parse_position, rule_set
from companion.rules.dice import every_roll
from companion.rules.position import holes_to_go, is_finished
from tests.rules.drawn import any_evening, any_game, any_roll

THREE = "red:B,B,B,T5 yellow:B,B,B,T20 blue:B,B,B,T30"
NEARLY = "red:T46,H2,H3,H4 yellow:T10,H2,H3,H4 blue:T22,H2,H3,H4 green:T34,H2,H3,H4"


def game_of(position, turn="red", teams=False, **house):
    return Game.new(Referee(rules=rule_set(house=house), teams=teams), position=parse_position(position), turn=turn)


def played(game, *rolls):
    for roll in rolls:
        game = game.rolled(roll)
        while game.moves:
            game = game.moved(game.moves[-1])
    return game


@pytest.mark.parametrize("house", [{}, {"dice": 2}, {"dice": 2, "dice_use": "sum"}])
def test_a_helped_seat_enters_on_any_roll_and_no_other_seat_does(house):
    game = mid_game.with_help(game_of("red:B,B,B,B blue:B,B,B,B", **house), frozenset({"red"}))
    assert all(game.rolled(roll).moves[0].target == "T0" for roll in every_roll(game.referee.rules))
    dull = (2, 3) if house else 2
    assert played(game, dull).rolled(dull).moves == ()


def test_help_opens_base_and_not_the_centre_and_a_standing_roll_is_judged_afresh():
    game = game_of("red:B,B,C,T5 blue:B,B,B,B").rolled(3)
    helped = mid_game.with_help(game, frozenset({"red"}))
    assert [move.origin for move in helped.moves] == ["B", "T5"]
    assert mid_game.with_help(helped, frozenset()) == game
    only_by_help = mid_game.with_help(game_of("red:B,B,B,B blue:B,B,B,B"), frozenset({"red"})).rolled(3)
    assert mid_game.with_help(only_by_help, frozenset()).turn == "blue"


def test_whoever_leaves_takes_their_marbles_and_their_turn_and_comes_back_to_base():
    left = mid_game.with_players(game_of(THREE).rolled(3), ("yellow", "blue"))
    assert (str(left.position), left.turn, left.phase) == ("yellow:B,B,B,T20 blue:B,B,B,T30", "yellow", "roll")
    back = mid_game.with_players(left, ("red", "yellow", "blue"))
    assert (back.position.marbles("red"), back.turn) == (("B",) * 4, "yellow")


def test_a_capture_of_a_marble_that_has_left_is_a_plain_move():
    game = game_of("red:B,B,B,T5 yellow:B,B,B,T8 blue:B,B,B,B").rolled(3)
    assert [move.captures for move in mid_game.with_players(game, ("red", "blue")).moves] == [None]


@pytest.mark.parametrize(
    ("game", "stay", "cause"),
    [(game_of(THREE), ("red",), "one player"), (game_of(NEARLY, teams=True), ("red", "yellow", "blue"), "uneven")],
)
def test_nobody_may_leave_a_game_that_could_not_go_on(game, stay, cause):
    with pytest.raises(IllegalError, match=cause):
        mid_game.with_players(game, stay)


@pytest.mark.parametrize(
    ("red", "marbles", "holes"),
    [
        ("H1,H2,H3,H4", 4, 0),
        ("T46,H2,H3,H4", 4, 1),
        ("T46,H1,H2,H3", 4, 4),
        ("B,H2,H3,H4", 4, 48),
        ("C,H2,H3,H4", 4, 8),
        ("H1,H3", 2, 0),
        ("T46,H1", 2, 2),
    ],
)
def test_holes_to_go_are_the_fewest_steps_that_would_finish(red, marbles, holes):
    position = parse_position(f"red:{red} blue:{','.join('B' * marbles)}", marbles=marbles)
    assert holes_to_go(position, "red") == holes


def test_a_last_round_gives_everyone_one_turn_with_its_bonus_rolls_and_the_nearest_home_wins():
    game = played(mid_game.last_round(game_of(THREE, "yellow")), 2, 2, 6)
    assert (game.turn, mid_game.is_last_round(game)) == ("red", True)
    game = played(game, 2)
    assert (game.winners, mid_game.ended_by_last_round(game)) == (("red",), True)
    assert mid_game.places(game) == (("red",), ("yellow",), ("blue",))


def test_a_tie_is_shared_and_a_roll_with_no_move_can_end_the_round():
    game = played(mid_game.last_round(game_of("red:B,B,B,T7 yellow:B,B,B,T18 blue:B,B,B,B")), 2, 3, 2)
    assert mid_game.places(game) == (("red", "yellow"), ("blue",))


def test_teams_add_up_their_holes():
    position = "red:B,B,B,T40 yellow:B,B,B,T30 blue:B,B,B,B green:B,B,B,T20"
    game = played(mid_game.last_round(game_of(position, teams=True, stuck_moves_partner=False)), 2, 2, 2, 2)
    assert game.winners == ("yellow", "green")


def test_a_last_round_ends_on_time_when_the_one_who_called_it_has_left():
    game = mid_game.with_players(mid_game.last_round(game_of(THREE)), ("yellow", "blue"))
    assert [played(game, *[2] * rolls).phase for rolls in (1, 2)] == ["roll", "over"]


def test_getting_home_in_the_last_round_is_an_ordinary_win():
    game = played(mid_game.last_round(game_of(NEARLY)), 1)
    assert (game.winners, mid_game.ended_by_last_round(game), mid_game.places(game)) == (("red",), False, ())


def test_the_rest_play_on_without_the_winner_until_one_is_left():
    game = mid_game.play_on(played(game_of(NEARLY), 1))
    assert (game.turn, game.winners, mid_game.winners_so_far(game)) == ("yellow", (), ("red",))
    game = played(game, 2, 1)
    assert (game.turn, mid_game.places(game)) == ("green", (("red",), ("blue",)))
    game = played(game, 2, 2, 1)
    assert (game.winners, mid_game.places(game)) == (("red",), (("red",), ("blue",), ("green",), ("yellow",)))
    with pytest.raises(IllegalError, match="settled"):
        mid_game.play_on(game)


@pytest.mark.parametrize("seed", range(25))
def test_on_any_board_computers_finish_a_last_round_in_one_turn_each(seed):
    rng = random.Random(seed)
    game = any_game(rng, any_evening(rng))
    game = mid_game.last_round(Game.new(game.referee, position=game.position, turn=game.turn))
    turns = []
    while game.turn:
        turns += [game.turn] * (turns[-1:] != [game.turn])
        game = game.moved(choose_move("expert", game, rng)) if game.moves else game.rolled(any_roll(rng, game))
    assert len(set(turns)) == len(turns)
    if mid_game.ended_by_last_round(game):
        assert {colour for colour in game.position.colours if not is_finished(game.position, colour)} <= set(turns)


@pytest.mark.parametrize("house", [{}, {"dice": 2}])
def test_the_expert_plays_for_places(house):
    position = "red:H1,H2,H3,H4 yellow:T2,T6,H3,H4 blue:T14,T18,H3,H4 green:T26,T30,H3,H4"
    game, rng = mid_game.play_on(game_of(position, **house)), random.Random(1)
    while game.turn:
        assert game.turn != "red"
        game = game.moved(choose_move("expert", game, rng)) if game.moves else game.rolled(any_roll(rng, game))
    assert len(mid_game.places(game)) == 4
