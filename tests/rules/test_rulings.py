"""The rulings that the worked cases do not reach, and the words of each refusal."""

import doctest
from pathlib import Path

import pytest

from companion import rules as package
from companion.boards.layout import layout
from companion.rules import BOARDS, Board, Game, IllegalError, InvalidError, Referee, parse_position, rule_set, why_not

IN_BASE = {"red": "B,B,B,B", "yellow": "B,B,B,B", "blue": "B,B,B,B", "green": "B,B,B,B"}


def game(rules="traditional", teams=False, turn="red", house=None, **sides):
    position = parse_position(" ".join(f"{colour}:{holes}" for colour, holes in (IN_BASE | sides).items()))
    return Game.new(Referee(rules=rule_set(rules, house), teams=teams), position=position, turn=turn)


def moves(game, roll):
    return {f"{move.colour} {move.origin} {move.target}" for move in game.rolled(roll).moves}


def test_the_highest_roll_leads_and_only_those_who_tie_roll_again():
    playing, rollers = Game.new(Referee()), []
    for face in (5, 2, 5, 5, 3, 4, 4, 1, 6):
        assert playing.phase == "opening"
        rollers.append(playing.turn)
        playing = playing.rolled(face)
    assert rollers == ["red", "yellow", "blue", "green", "red", "blue", "green", "blue", "green"]
    assert (playing.phase, playing.turn) == ("roll", "green")


def test_three_players_take_turns_clockwise():
    playing = Game.new(Referee(), colours=["green", "red", "yellow"], turn="yellow")
    assert [(playing := playing.rolled(2)).turn for _ in range(3)] == ["green", "red", "yellow"]


def test_a_legal_move_must_be_made_and_an_illegal_one_cannot():
    rolled = game(red="B,B,B,T7").rolled(3)
    with pytest.raises(IllegalError, match="Red has a 3 to play first"):
        rolled.rolled(2)
    with pytest.raises(IllegalError, match="not one of red's moves"):
        rolled.moved(game(red="B,B,B,T7").rolled(4).moves[0])


def test_a_player_who_sits_out_is_skipped_and_loses_the_extra_roll():
    house = {"finished_player": "sits_out"}
    rolled = game(teams=True, house=house, red="T46,H2,H3,H4").rolled(1)
    assert rolled.moved(next(move for move in rolled.moves if move.target == "H1")).turn == "yellow"
    assert game(teams=True, house=house, turn="green", red="H1,H2,H3,H4").rolled(2).turn == "yellow"


def test_a_finished_player_moves_the_partner_even_where_a_stuck_one_does_not():
    house = {"stuck_moves_partner": False}
    assert moves(game(teams=True, house=house, blue="B,B,B,T30"), 2) == set()
    assert moves(game(teams=True, house=house, red="H1,H2,H3,H4", blue="B,B,B,T30"), 2) == {"blue T30 T32"}


def test_a_forced_capture_is_never_made_with_the_partners_marble():
    sides = {"red": "T46,H2,H3,H4", "blue": "B,B,B,T43"}
    assert moves(game("pressman", True, **sides), 3) == set()
    assert moves(game("pressman", True, house={"partner_capture": "always"}, **sides), 3) == {"blue T43 T46"}


def test_neither_a_ride_nor_a_way_out_ends_in_the_centre():
    house = {"centre_entry": "any"}
    assert moves(game("pressman", house=house, red="B,B,B,T28"), 2) == {"red T28 T30", "red T28 T41"}
    assert moves(game("pressman", house=house, red="B,B,B,C"), 2) == {"red C T41"}


def test_a_six_seat_board_follows_from_its_seat_count():
    board = Board(5, ("red", "yellow", "blue", "green", "black", "white"))
    position = parse_position("red:B,B,B,T4 green:B,B,B,B", board)
    ride = Referee(board, rule_set("pressman")).legal_moves(position, "red", 5)
    assert (board.size, board.opposite("red")) == (72, "green")
    assert {move.target for move in ride} == {"T9", "T64"}


def test_the_layout_is_the_drawing_on_the_rules_page():
    page = (Path(__file__).parents[2] / "docs/rules.md").read_text()
    spots = layout(BOARDS[48])
    for y, line in enumerate(page.split("```text\n")[1].split("```")[0].splitlines(), -6):
        drawn = {x - 6: line[4 * x : 4 * x + 4].strip() for x in range(13) if line[4 * x : 4 * x + 4].strip()}
        short = {name: name[0] + name[-2:] if "-" in name else name.removeprefix("T") for name in spots}
        assert drawn == {x: short[name] for name, (x, row) in spots.items() if row == y}
    assert y == 6
    assert len(set(layout(BOARDS[56]).values())) == 89


@pytest.mark.parametrize(
    ("playing", "roll", "asked", "reason"),
    [
        (game(red="B,B,T7,T9"), 3, "T7", "Red's own marble on T9 is in the way."),
        (game(red="B,B,B,T0"), 6, "B", "Red's own marble on T0 is in the way."),
        (game(red="B,B,T0,C"), 5, "T0 C", "Red's own marble in the centre is in the way."),
        (game(red="B,B,B,C"), 3, "C", "It takes a 1 or 6 to leave the centre."),
        (game(red="B,B,B,H4"), 1, "H4", "Red's marble on H4 is as far as it can go."),
        (game(red="B,B,B,T7"), 3, "T7 T11", "A 3 takes red's marble from T7 to T10, not T11."),
        (game(red="B,B,B,T7"), 3, "T8", "Red has no marble on T8."),
        (game(red="B,B,B,T7", blue="B,B,B,T9"), 3, "T9 T12", "That marble is blue's, and it is red's turn."),
        (game("basic", red="B,B,B,T0"), 5, "T0 C", "These rules have no shortcut through the centre."),
        (
            game(red="B,B,B,T38"),
            3,
            "T38 C",
            "Red enters the centre only by exact count, one step on from T4, T16 or T28.",
        ),
        (game(teams=True, red="B,B,B,T7", blue="B,B,B,T9"), 3, "T7", "Red's partner blue is in the way on T9."),
        (
            game(teams=True, red="B,B,B,T7", blue="B,B,B,T30"),
            3,
            "T30",
            "Red can move a marble of its own, and that comes before moving blue's.",
        ),
        (
            game("pressman", True, red="B,B,T7,T18", blue="B,B,B,T10"),
            3,
            "T7",
            "Red may land on its partner blue on T10 only when it has no other move.",
        ),
    ],
)
def test_a_refusal_says_why_in_a_players_words(playing, roll, asked, reason):
    assert why_not(playing.referee, playing.position, "red", roll, *asked.split()) == reason


def test_a_position_forgives_letter_case_order_and_spare_spaces():
    assert str(parse_position("  Blue : t30, c ,b,B\t RED:h4,T4,B,b\r\n")) == "red:B,B,T4,H4 blue:B,B,C,T30"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("red:B,B,B,T4 blue:B,B,B,T4", "Two marbles are in T4"),
        ("red:B,B,H1,H1 blue:B,B,B,B", "Two marbles are in red's H1"),
        ("red:B,B,B,B,B blue:B,B,B,B", "Red needs 4 marbles, and has 5"),
        ("red:B,B,B,T48 blue:B,B,B,B", "has no hole 'T48'"),
        ("red:B,B,B,B blue:B,B,B,T23", "Blue never reaches T23"),
        ("red:B,B,B,B red:B,B,B,B", "Red is named twice"),
        ("red:B,B,B,B bleu:B,B,B,B", r"Did you mean 'blue'\?"),
        ("red:B,B,B,B", "at least two colours"),
        ("red B,B,B,B", "is not a colour with its holes"),
        ("red:" + "B," * 600, "at most 1000 characters"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(text, cause):
    with pytest.raises(InvalidError, match=cause):
        parse_position(text)


@pytest.mark.parametrize(
    ("house", "cause"),
    [
        ({"entry_rolls": []}, "entry_rolls: It needs at least one face"),
        ({"centre_exit_rolls": [0]}, "not from 1 to 12"),
        ({"bonus_rolls": [1, 2, 3, 4, 5, 6]}, "a turn would never end"),
        ({"bonus_rolls": [True]}, "not a whole number"),
        ({"jump_own": "perhaps"}, "not true or false"),
        ({"arrows": "rid"}, r"Did you mean 'ride'\?"),
    ],
)
def test_a_bad_house_rule_is_refused(house, cause):
    with pytest.raises(InvalidError, match=cause):
        rule_set("basic", house)


def test_the_python_page_runs_and_covers_every_public_name():
    page = Path(__file__).parents[2] / "docs/python.md"
    failed, tried = doctest.testfile(str(page), module_relative=False)
    assert (failed, tried > 0) == (0, True)
    assert [name for name in package.__all__ if f"`{name}" not in page.read_text()] == []
