"""Other boards, teams, short games and two dice: what the worked cases do not reach, and the words of each refusal."""

import pytest

from companion.boards.board import BUILT_IN
from companion.rules import (
    BOARDS,
    Board,
    Game,
    IllegalError,
    InvalidError,
    Referee,
    parse_board,
    parse_position,
    rule_set,
    why_not,
)
from companion.rules.allowed import exceptional_move
from companion.rules.game import after_exception, awaiting_move
from companion.rules.plain import in_plain_words
from companion.rules.reasons import find_move

SIX = parse_board("six-72")
TRIOS = [["red", "blue", "purple"], ["yellow", "green", "orange"]]


def game(position, rules="traditional", board=48, teams=False, marbles=None, **house):
    referee = Referee(parse_board(board), rule_set(rules, house), teams)
    return Game.new(referee, position=parse_position(position, referee.board, marbles), turn="red")


def after(game, origin, target):
    return game.moved(find_move(game, origin, target))


def test_the_built_in_boards():
    counts = {name: (board.seats, board.share, board.corner, board.size) for name, board in BUILT_IN.items()}
    assert counts == {
        "48": (4, 12, 4, 48),
        "56": (4, 14, 5, 56),
        "six-72": (6, 12, 4, 72),
        "six-84": (6, 14, 5, 84),
        "eight-112": (8, 14, 5, 112),
    }
    assert set(BOARDS) == {48, 56}
    assert parse_board({"seats": 4, "share": 12, "corner": 4}) == parse_board("48") == Board(5) == BOARDS[48]


def test_a_board_without_an_arm_or_an_opposite_seat_says_so():
    board = parse_board({"seats": 5, "share": 13, "corner": 4})
    assert (board.arm, board.opposite("red")) == (None, None)
    assert (SIX.arm, SIX.opposite("yellow")) == (5, "purple")


def test_two_boards_of_one_size_are_not_mixed_up():
    with pytest.raises(InvalidError, match="for a board of 6 seats and 48 track holes, not the 48 board"):
        Referee().winners(Game.new(Referee(parse_board({"seats": 6, "share": 8, "corner": 2}))).position)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seats": 9}, "seats: 9 is not a whole number from 3 to 8. Count again the arms"),
        ({"seats": None}, "seats: It is missing"),
        ({"share": 48}, "share: 48 .* Count again the track holes from one start to the next"),
        ({"share": 12.5}, "share: 12.5"),
        ({"corner": 1}, "corner: 1 .* Count again the steps from a start"),
        ({"corner": 11}, "corner, home_turn and share: .* does not fit in 12 holes"),
        ({"home_turn": 0}, "home_turn: 0"),
        ({"marbles": True}, "marbles: true"),
        ({"colours": ["red", "blue"]}, "colours and seats: There are 2 colours for 4 seats"),
        ({"colours": ["red", "blue", "pink", "Red"]}, "Red is there twice"),
        ({"colours": ["red", "blue", "pnk", "green"]}, "Did you mean 'pink'"),
        ({"colours": "red"}, "colours: 'red' is not a list"),
        ({"clockwise": "left"}, "clockwise: 'left' is not true or false"),
        ({"name": "x" * 41}, "name: It is longer than 40"),
        ({"corners": 4}, "Did you mean 'corner'"),
    ],
)
def test_a_description_that_cannot_be_right_names_what_to_count_again(change, cause):
    with pytest.raises(InvalidError, match=cause):
        parse_board({"seats": 4, "share": 12, "corner": 4} | change)


@pytest.mark.parametrize(
    ("board", "colours", "teams", "cause"),
    [
        ({"seats": 5, "share": 9, "corner": 3}, None, True, "nobody sits opposite"),
        ("six-72", ["red", "yellow", "blue", "green"], True, "purple is not playing"),
        ("six-72", ["red", "green"], True, "two or more pairs"),
        ("six-72", None, [], "two teams or more"),
        ("six-72", None, [list(SIX.colours)], "two teams or more"),
        ("six-72", None, [SIX.colours[:4], SIX.colours[4:]], "these have 4 and 2"),
        ("six-72", None, [["red", "blue"], ["yellow", "green"]], "Purple is in this game, but in no team"),
        ("six-72", ["red", "blue", "yellow"], [["red", "blue"], ["yellow", "green"]], "Green is in a team, but not"),
        ("48", None, [["red", "blue"], ["red", "green"]], "Red is named twice"),
        ("48", None, ["red", "blue"], "A team is a list"),
    ],
)
def test_teams_that_do_not_fit(board, colours, teams, cause):
    with pytest.raises(InvalidError, match=cause):
        Game.new(Referee(parse_board(board), teams=teams), colours=colours)


def test_where_two_team_mates_have_the_same_move_the_colour_must_be_given():
    position = "red:B,B blue:B,H1 purple:B,H1 yellow:B,B green:B,B orange:B,B"
    rolled = game(position, board="six-72", teams=TRIOS, marbles=2).rolled(2)
    with pytest.raises(InvalidError, match="Blue and purple can each move from H1 to H3"):
        find_move(rolled, "H1", "H3")
    assert find_move(rolled, "H1", "H3", "purple").colour == "purple"


@pytest.mark.parametrize(("marbles", "cause"), [(None, "needs 4 marbles"), (1, "marbles: 1"), (5, "marbles: 5")])
def test_a_short_game_has_to_be_asked_for(marbles, cause):
    with pytest.raises(InvalidError, match=cause):
        game("red:B,B blue:B,B", marbles=marbles)


@pytest.mark.parametrize(
    ("house", "cause"),
    [
        ({"entry_rolls": [7]}, "entry_rolls: 7 is not from 1 to 6"),
        ({"dice": 2, "bonus_rolls": [1, 2, 3, 4, 5], "bonus_doubles": True}, "Every throw"),
        ({"dice": 2, "bonus_rolls": [1, 2, 3, 8, 9, 10, 11, 12]}, "Every throw"),
        ({"dice": 3}, "dice: 3"),
    ],
)
def test_options_that_cannot_go_together(house, cause):
    with pytest.raises(InvalidError, match=cause):
        rule_set(house=house)


def test_the_lead_is_rolled_with_one_die_and_the_rest_with_two():
    opening = Game.new(Referee(rules=rule_set("two-dice")), colours=["red", "blue"])
    with pytest.raises(InvalidError, match="one die"):
        opening.rolled((3, 4))
    begun = opening.rolled(5).rolled(2)
    with pytest.raises(InvalidError, match="two dice"):
        begun.rolled(6)
    assert begun.rolled([6, 2]).roll == (6, 2)


def test_a_streak_counts_bonus_rolls_and_no_other_extra_roll():
    playing = game("red:B,B,B,T1 blue:B,B,B,T16", bonus_for_capture=True, third_bonus="ends_turn")
    playing = after(after(playing.rolled(6), "T1", "T7").rolled(6), "T7", "T13")
    assert (playing.streak, playing.rolled(6).turn) == (2, "blue")
    playing = after(playing.rolled(3), "T13", "T16")
    assert (playing.turn, playing.streak, len(playing.rolled(6).moves)) == ("red", 0, 2)


@pytest.mark.parametrize(
    ("house", "roll", "more", "asked", "reason"),
    [
        ({}, (3, 5), {}, ("T7", "T9"), "A 3 and a 5 take red's marble from T7 to T10, T12 or T15, not T9."),
        ({}, (3, 5), {"left": [5]}, ("T7", "T10"), "A 5 takes red's marble from T7 to T12, not T10."),
        ({"entry_rolls": [6, 7, 11]}, (3, 5), {}, ("B",), "It takes a 6, or a total of 7 or 11 to leave base."),
        (
            {"third_bonus": "sends_back"},
            (2, 2),
            {"streak": 2},
            ("T7", "T9"),
            "That is red's third roll running that would earn another, so its marble on T7 goes back to base.",
        ),
    ],
)
def test_refusals_with_two_dice(house, roll, more, asked, reason):
    playing = game("red:B,B,B,T7 blue:B,B,B,B", "two-dice", **house)
    assert why_not(playing.referee, playing.position, "red", roll, *asked, **more) == reason


@pytest.mark.parametrize(
    ("rules", "roll", "more", "cause"),
    [
        ("two-dice", (3, 5), {"left": [4]}, "4 cannot be left from a 3 and a 5"),
        ("traditional", 3, {"left": [3]}, "only with two dice"),
        ("two-dice", (3, 5, 1), {}, "not 3 faces"),
        ("two-dice", (3, 7), {}, "1 to 6, not 7"),
        ("traditional", 3, {"streak": -1}, "from 0 up"),
    ],
)
def test_a_throw_that_cannot_be(rules, roll, more, cause):
    playing = game("red:B,B,B,T7 blue:B,B,B,B", rules)
    with pytest.raises(InvalidError, match=cause):
        playing.referee.legal_moves(playing.position, "red", roll, **more)


@pytest.mark.parametrize(
    ("asked", "position", "turn"),
    [
        (("T7", "T30"), "red:B,B,T30,H4 blue:B,B,B,B", "blue"),
        (("T30", "T2"), "red:B,B,T7,H4 blue:B,B,B,T2", "blue"),
        (("B", "H4"), "red:B,B,T7,H4 blue:B,B,B,T30", "blue"),
        (("H4", "B"), "red:B,B,B,T7 blue:B,B,B,T30", "blue"),
        (("B", "C", "blue"), "red:B,B,T7,H4 blue:B,B,C,T30", "blue"),
    ],
)
def test_an_allowed_move_takes_any_marble_anywhere_and_spends_both_dice(asked, position, turn):
    rolled = game("red:B,B,T7,H4 blue:B,B,B,T30", "two-dice").rolled((2, 3))
    done = after_exception(rolled, exceptional_move(rolled, *asked))
    assert (str(done.position), done.turn, done.phase) == (position, turn, "roll")


def test_an_allowed_move_can_spend_a_roll_with_no_move_and_can_win():
    stuck = awaiting_move(game("red:T46,H2,H3,H4 blue:B,B,B,B"), 6)
    assert after_exception(stuck, exceptional_move(stuck, "T46", "H1")).winners == ("red",)
    assert after_exception(stuck, exceptional_move(stuck, "T46", "T40")).turn == "red"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (("T8", "T9"), "no marble on T8"),
        (("T7", "T47"), "never reaches T47"),
        (("T7", "T7"), "on T7 already"),
        (("B", "T12", "yellow"), "Yellow is not in this game"),
    ],
)
def test_not_even_the_family_can_allow_these(asked, cause):
    with pytest.raises(IllegalError, match=cause):
        exceptional_move(game("red:B,B,B,T7 blue:B,B,B,B").rolled(2), *asked)


def test_the_plain_words_follow_the_board_and_the_teams():
    board = parse_board({"seats": 6, "share": 12, "corner": 4, "clockwise": False})
    said = " ".join(text for _, text in in_plain_words(Referee(board, rule_set("aggravation"), TRIOS), 2))
    for words in ("team with all six marbles anywhere in home", "anticlockwise", "you stop on that corner"):
        assert words in said
