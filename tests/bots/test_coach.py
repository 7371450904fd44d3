import random
import re

import pytest

from companion.bots.coach import advise, chances, has_chances
from companion.bots.explanations import explanation
from companion.bots.players import choose_move
from companion.rules import Game, Referee, parse_board, parse_position, rule_set
from companion.rules.dice import FACES, every_roll
from companion.rules.referee import team_mates
from tests.bots.games import odd_choices, rolled


def is_true(reason, game, move):
    """Reads a reason as a player would, and returns its pattern if the board bears it out."""
    referee, before, after = game.referee, game.position, game.moved(move).position
    mates = team_mates(referee, move.colour)
    rivals = set(before.colours) - {move.colour, *mates}
    path = referee.board.path(move.colour)

    def could(colour, position):
        rolls = every_roll(referee.rules)
        return [m for roll in rolls for m in referee.legal_moves(position, colour, roll) if m.colour == colour]

    def reaches(colour, position, hole):
        return any(m.target == hole and m.captures == move.colour for m in could(colour, position))

    def then():
        return [m for m in could(move.colour, after) if m.origin == move.target]

    def through(colour, position):
        return {m.route for m in could(colour, position) if move.origin in m.route}

    def in_base(position, colour):
        return position.marbles(colour).count("B")

    claims = {
        "wins the game": lambda: game.turn in game.moved(move).winners,
        r"captures (\w+)": lambda c: c in rivals and in_base(after, c) == in_base(before, c) + 1,
        "is the only move": lambda: game.moves == (move,),
        "moves deeper into home": lambda: "H1" <= move.origin < move.target <= "H5",
        "brings a marble home": lambda: move.target[0] == "H" != move.origin[0],
        "takes the centre": lambda: "C" in after.marbles(move.colour) and "C" not in before.marbles(move.colour),
        "leaves the centre": lambda: "C" in before.marbles(move.colour) and "C" not in after.marbles(move.colour),
        "brings a marble out": lambda: in_base(after, move.colour) < in_base(before, move.colour),
        "rides the corners": lambda: {move.origin, move.route[0]} <= set(referee.board.corners(move.colour)),
        r"gets out of (\w+)'s reach": lambda c: reaches(c, before, move.origin) and not reaches(c, after, move.target),
        r"makes way for (\w+)": lambda c: c in mates and through(c, after) - through(c, before),
        r"threatens (\w+)": lambda c: c in rivals and any(m.captures == c for m in then()),
        "lines up for the centre": lambda: any(m.target == "C" for m in then()),
        "lands within a roll of home": lambda: any(m.target[0] == "H" for m in then()),
        "lands out of everyone's reach": lambda: not any(reaches(c, after, move.target) for c in rivals),
        r"gets (\d+) holes? nearer home": lambda n: path.index(move.target) - path.index(move.origin) == int(n),
    }
    ((pattern, match),) = ((pattern, match) for pattern in claims if (match := re.fullmatch(pattern, reason)))
    return claims[pattern](*match.groups()) and pattern


def test_whatever_the_coach_says_of_a_move_is_true():
    heard = set()
    for game in odd_choices(2, evenings=30, each=12):
        for move in game.moves:
            reason = explanation(game, move)
            pattern = is_true(reason, game, move)
            assert pattern, (reason, str(game.position), move, game.referee)
            heard.add(pattern)
    assert len(heard | {"wins the game"}) == 16


def test_the_coach_advises_the_experts_move():
    for game in odd_choices(3, evenings=6, each=6):
        advice = advise(game)
        assert advice.move == choose_move("expert", game, random.Random(0))
        assert is_true(advice.reason, game, advice.move)


@pytest.mark.parametrize(
    ("position", "roll", "reason"),
    [
        ("red:T46,H2,H3,H4 blue:B,B,B,B", 1, "wins the game"),
        ("red:B,B,T7,T18 blue:H2,H3,H4,T21", 3, "captures blue"),
        ("red:B,B,T7,T38 green:B,B,B,T36", 5, "gets out of green's reach"),
    ],
)
def test_advice(position, roll, reason):
    assert advise(rolled(position, roll)).reason == reason


@pytest.mark.parametrize(("teams", "colours"), [(False, ("red", "yellow", "green")), (True, None)])
def test_chances_add_up_in_every_phase_and_end_with_the_winner(teams, colours):
    rng, game, phases = random.Random(0), Game.new(Referee(teams=teams), colours=colours), set()
    while game.phase != "over":
        phases.add(game.phase)
        odds = chances(game)
        assert tuple(odds) == game.position.colours
        assert sum(odds.values()) == pytest.approx(2 if teams else 1)
        assert not teams or (odds["red"], odds["yellow"]) == (odds["blue"], odds["green"])
        game = game.moved(rng.choice(game.moves)) if game.moves else game.rolled(rng.choice(FACES))
    assert phases == {"opening", "roll", "move"}
    assert chances(game) == {colour: colour in game.winners for colour in game.position.colours}


@pytest.mark.parametrize(
    "game",
    [
        Game.new(Referee(parse_board("six-84"))),
        Game.new(Referee(parse_board({"seats": 6, "share": 8, "corner": 2}))),
        Game.new(Referee(parse_board({"seats": 4, "share": 12, "corner": 3}))),
        Game.new(Referee(parse_board({"seats": 4, "share": 14, "corner": 5, "marbles": 5}))),
        Game.new(Referee(rules=rule_set("two-dice"))),
        Game.new(Referee(rules=rule_set("aggravation"))),
        Game.new(Referee(rules=rule_set(house={"entry_rolls": [2], "bonus_rolls": [3], "jump_own": True}))),
        Game.new(Referee(teams=[["red", "yellow"], ["blue", "green"]])),
        Game.new(Referee(), marbles=3),
    ],
)
def test_the_coach_gives_no_chances_where_they_have_not_been_shown_to_be_calibrated(game):
    assert not has_chances(game)
    assert chances(game) == {}


def test_a_familys_own_colours_on_the_usual_holes_keep_the_net_and_its_chances():
    ours = parse_board({"seats": 4, "share": 12, "corner": 4, "colours": ["pink", "white", "black", "red"]})
    position = parse_position("pink:B,T7,T40,H4 black:B,B,T9,T30", ours)
    usual = parse_position("red:B,T7,T40,H4 blue:B,B,T9,T30")
    theirs = chances(Game.new(Referee(), position=usual, turn="red"))
    assert [*chances(Game.new(Referee(ours), position=position, turn="pink")).values()] == [*theirs.values()]


def test_chances_start_even_and_follow_a_lead():
    assert list(chances(Game.new(Referee())).values()) == pytest.approx([0.25] * 4)
    ahead = parse_position("red:T44,H2,H3,H4 blue:B,B,B,T26")
    assert chances(Game.new(Referee(), position=ahead, turn="blue"))["red"] > 0.9


def test_a_partners_lead_is_good_news_and_a_rivals_is_bad():
    def red(blue, teams):
        position = parse_position(f"red:B,B,T7,H4 yellow:B,B,T19,H4 blue:{blue} green:B,B,T43,H4")
        return chances(Game.new(Referee(teams=teams), position=position, turn="red"))["red"]

    assert red("T20,H2,H3,H4", teams=True) > red("B,B,T31,H4", teams=True) + 0.1
    assert red("T20,H2,H3,H4", teams=False) < red("B,B,T31,H4", teams=False) - 0.1
