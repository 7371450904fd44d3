import random
import subprocess
import sys

import pytest

from companion.bots.arena import Contest, interval
from companion.bots.net import WEIGHTS, Net
from companion.bots.players import LEVELS, choose_move
from companion.rules import Game, IllegalError, InvalidError, Referee, parse_board, rule_set
from companion.runtime import thinker
from companion.table.events import Think
from tests.bots.games import odd_choices, rolled


def choices(level, game):
    return {
        (move.origin, move.target) for move in (choose_move(level, game, random.Random(seed)) for seed in range(30))
    }


def test_every_level_plays_legally_on_any_board_under_any_house_rules():
    rng, tables = random.Random(0), set()
    for game in odd_choices(1, evenings=50, each=6):
        tables.add((game.referee.board.seats, game.referee.rules.dice))
        assert all(choose_move(level, game, rng) in game.moves for level in LEVELS)
    assert len(tables) == 12


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_stronger_levels_plan_both_dice(level):
    game = rolled("red:B,B,T7,T30 blue:H3,H4,T21,T10", (3, 5), rules="two-dice")
    assert choices(level, game) == {("T7", "T10")}
    game = rolled("red:B,B,T7,T30 blue:H3,H4,T12,T15", (3, 5), rules="two-dice")
    assert choices(level, game) == {("T7", "T12")}


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_pays_for_a_third_bonus_roll(level):
    game = rolled("red:B,B,T7,T30 blue:B,B,B,B", 6, third_bonus="sends_back")
    for _ in range(2):
        game = game.moved(game.moves[-1]).rolled(6)
    assert [target for _, target in choices(level, game)] == ["B"]


def test_a_player_that_fails_still_moves_and_the_table_goes_on(monkeypatch, caplog):
    monkeypatch.setattr(thinker, "choose_move", lambda *_: 1 / 0)
    game, heard = rolled("red:B,B,T7,T19 blue:B,B,B,T10", 3), []
    player = thinker.Thinker(heard.append)
    player.think(Think(7, game, "expert", 1))
    player.wake()
    player.work()
    assert [(decided.seq, decided.move) for decided in heard] == [(7, game.moves[0])]
    assert "ZeroDivisionError" in caplog.text


def test_random_picks_each_move_about_equally():
    game, rng = rolled("red:B,T2,T9,T20 blue:B,B,B,T10", 1), random.Random(0)
    picks = [choose_move("random", game, rng) for _ in range(2000)]
    assert [picks.count(move) for move in game.moves] == pytest.approx([500] * 4, abs=60)


def test_easy_captures_only_when_it_must():
    assert choices("easy", rolled("red:B,B,T7,T19 blue:B,B,B,T10", 3)) == {("T19", "T22")}
    assert choices("easy", rolled("red:B,B,T7,T19 blue:B,B,T22,T10", 3)) == {("T7", "T10"), ("T19", "T22")}


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_stronger_levels_capture_a_marble_that_is_nearly_home(level):
    assert choices(level, rolled("red:B,B,T7,T18 blue:H2,H3,H4,T21", 3)) == {("T18", "T21")}


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_captures_its_partner_by_choice(level):
    position = "red:B,B,T7,T18 yellow:B,B,B,B blue:H2,H3,H4,T21 green:B,B,B,B"
    game = rolled(position, 3, teams=True, partner_capture="always")
    assert {move.captures for move in game.moves} == {None, "blue"}
    assert choices(level, game) == {("T7", "T10")}


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_made_to_capture_its_partner_it_takes_the_marble_with_least_to_lose(level):
    game = rolled("red:B,B,T18,T23 yellow:B,B,B,B blue:B,B,T20,T25 green:B,B,B,B", 2, rules="pressman", teams=True)
    assert [move.captures for move in game.moves] == ["blue", "blue"]
    assert choices(level, game) == {("T23", "T25")}


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_moving_for_its_partner_it_plays_the_partners_best(level):
    game = rolled("red:H1,H2,H3,H4 yellow:H2,H3,H4,T9 blue:B,B,T6,T30 green:B,B,B,B", 3, teams=True)
    assert choices(level, game) == {("T6", "T9")}


@pytest.mark.parametrize(
    ("levels", "teams", "games"),
    [
        (("normal", "random"), False, 150),
        (("normal", "easy"), False, 150),
        (("expert", "normal", "expert", "normal"), True, 80),
    ],
)
def test_each_level_beats_those_below_it(levels, teams, games):
    tally = Contest(Referee(teams=teams), levels, seed=0).play(range(games))
    assert interval(tally.wins[0], games)[0] > 0.5


@pytest.mark.parametrize(
    "referee", [Referee(parse_board("six-72"), rule_set("aggravation")), Referee(rules=rule_set("two-dice"))]
)
def test_the_expert_beats_normal_at_games_that_its_net_never_learnt(referee):
    tally = Contest(referee, ("expert", "normal"), seed=0).play(range(70))
    assert interval(tally.wins[0], 70)[0] > 0.5


def test_a_player_refuses_a_game_with_no_move_due_and_an_unknown_level():
    with pytest.raises(IllegalError, match="roll first"):
        choose_move("expert", Game.new(Referee()), random.Random(0))
    with pytest.raises(InvalidError, match="Did you mean 'expert'"):
        choose_move("exprt", rolled("red:B,B,B,B blue:B,B,B,B", 6), random.Random(0))


def test_the_weights_are_small_and_a_cut_file_is_refused():
    assert WEIGHTS.stat().st_size <= 500_000
    with pytest.raises(ValueError, match="Rebuild"):
        Net(WEIGHTS.read_bytes()[:-2])


def test_playing_needs_no_numpy():
    script = (
        "import sys; sys.modules['numpy'] = None; import companion.bots.coach;"
        "from companion.cli.arena import arena; arena(['--games', '1'])"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
