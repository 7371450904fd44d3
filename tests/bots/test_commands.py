import json

import pytest
from click.testing import CliRunner

from companion.bots import arena as contests
from companion.bots.players import LEVELS
from companion.cli.main import wahoo
from companion.rules import Referee
from tests.rules.test_cases import batch


def arena(flags):
    return CliRunner().invoke(wahoo, ["arena", *flags.split()])


def result(flags):
    answer = json.loads(arena(f"{flags} --json").stdout)
    assert answer.pop("seconds") > 0
    return answer


# Other tests leave threads in this process, and Python warns of forking beside them.
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_seed_gives_the_same_result_whatever_the_jobs():
    flags = "--seats normal,easy,random --games 45 --board 56 --rules pressman --house bonus_rolls=[6]"
    alone = result(f"{flags} --seed 1")
    assert alone["games"] == sum(alone["wins"]) == 45
    assert alone == result(f"{flags} --seed 1 --jobs 2") != result(f"{flags} --seed 2")


def test_partners_win_together():
    wins = result("--seats normal,easy,normal,easy --teams --games 12")["wins"]
    assert wins[0] == wins[2] == 12 - wins[1] == 12 - wins[3] > 6


def test_teams_of_three_play_a_short_game_on_six_seats():
    flags = "--seats normal,easy,normal,easy,normal,easy --board six-72 --games 6"
    flags += " --team red,blue,purple --team yellow,green,orange"
    short, whole = result(f"{flags} --marbles 2"), result(flags)
    assert short["wins"] == [short["wins"][0], 6 - short["wins"][0]] * 3
    assert short["moves"] < whole["moves"] * 0.7


def test_a_game_that_can_never_end_is_given_up(monkeypatch):
    monkeypatch.setattr(contests, "MOST_ROLLS", 20)
    assert "Nobody won 2 of them" in arena("--seats easy,easy --games 2").stdout


def test_everyone_takes_every_seat(monkeypatch):
    seen, play_out = [], contests.play_out

    def watched(game, levels, rng):
        seen.extend(levels.items())
        return play_out(game, levels, rng)

    monkeypatch.setattr(contests, "play_out", watched)
    contests.Contest(Referee(), LEVELS, 0).play(range(4))
    assert len(set(seen)) == 16


def test_the_report_gives_intervals_and_keeps_progress_out_of_it():
    run = arena("--seats normal,random --games 10")
    assert "95% interval" in run.stdout
    assert "Playing" not in run.stdout
    assert "Playing" in run.output


def test_intervals_are_wilsons():
    assert contests.interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert contests.interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--seats expert", "2 to 4 seats, not 1"),
        ("--seats easy,easy,easy,easy,easy", "not 5"),
        ("--seats exprt,easy", "Did you mean 'expert'"),
        ("--seats easy,easy --teams", "Partners need all 4"),
        ("--house jump_own", "KEY=VALUE"),
        ("--board 50", "not a board"),
        ("--games 0", "--games"),
        ("--jobs 0", "--jobs"),
    ],
)
def test_a_mistake_gets_its_cause(flags, cause):
    run = arena(flags)
    assert run.exit_code != 0
    assert cause in run.output


def ask(**question):
    (answer,) = batch(json.dumps({"position": "red:B,B,T7,T18 blue:H2,H3,H4,T21", "turn": "red", "roll": 3} | question))
    return answer


def test_advice_points_at_the_levels_move():
    for level, captures in (("expert", "blue"), ("normal", "blue"), ("easy", None)):
        answer = ask(advise=level)
        assert answer["moves"][answer["best"]]["captures"] == captures
    assert "best" not in ask()


def test_with_no_move_advice_is_null_but_the_level_is_still_checked():
    stuck = "red:B,B,B,B blue:B,B,B,B"
    assert ask(position=stuck, advise="random")["best"] is None
    assert "not a level" in ask(position=stuck, advise="wizard")["error"]
