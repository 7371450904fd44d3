"""The worked cases, asked of the real `wahoo moves`."""

import json
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli.main import wahoo
from tests.support.process import WAHOO

FILES = [Path(__file__).parents[1] / f"data/{name}-cases.jsonl" for name in ("rule", "family")]
CASES = [json.loads(line) for file in FILES for line in file.read_text().splitlines()]
GOOD = '{"position": "red:B,B,B,B blue:B,B,B,B", "turn": "red", "roll": 2}'


def batch(data):
    result = CliRunner().invoke(wahoo, ["moves", "--batch"], input=data)
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def moves(*flags):
    return CliRunner().invoke(wahoo, ["moves", *flags])


def in_any_order(answer):
    for move in answer["moves"]:
        sides = (side.split(":") for side in move["position"].split())
        move["position"] = {colour: sorted(holes.split(",")) for colour, holes in sides}
    answer["moves"].sort(key=lambda move: (move["colour"], move["from"], move["to"]))
    return answer


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    (answer,) = batch(json.dumps(case))
    assert in_any_order(answer) == in_any_order(case["expect"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"", "not JSON"),
        (b"{nonsense", "not JSON"),
        (b"[1]", "Expected an object"),
        (GOOD.encode().replace(b"red", b"r\xffd"), "UTF-8"),
        (b'{"x": ' + b"[" * 30000, "nested too deeply"),
        (b" " * 200_000 + GOOD.encode(), "at most 65536 bytes"),
        (GOOD.replace("2}", "7}").encode(), "1 to 6"),
        (GOOD.replace("2}", "true}").encode(), "`roll`"),
        (GOOD.replace('"red",', '"green",').encode(), "Green is not in this game"),
        (GOOD.replace("}", ', "teams": true}').encode(), "Partners need all 4"),
        (GOOD.replace("}", ', "board": 50}').encode(), "48, 56, six-72"),
        (GOOD.replace("}", ', "board": "pyproject.toml"}').encode(), "is not a board"),
        (GOOD.replace("}", ', "board": {"seats": 4, "share": 7, "corner": 2}}').encode(), "share: 7"),
        (GOOD.replace("}", ', "rules": "two-dice"}').encode(), "a pair like [3, 5]"),
        (GOOD.replace("}", ', "rules": "presman"}').encode(), "Did you mean 'pressman'?"),
        (GOOD.replace("}", ', "house": {"centre_entri": "any"}}').encode(), "Did you mean 'centre_entry'?"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_its_cause_and_the_batch_goes_on(line, cause):
    bad, good = batch(line + b"\n" + GOOD.encode())
    assert cause in bad["error"]
    assert good == {"moves": [], "pass_to": "blue"}


def test_a_batch_saved_by_notepad_reads_like_any_other():
    assert batch(b"\xef\xbb\xbf" + f"{GOOD}\r\n{GOOD}\r\n".encode()) == batch(GOOD) * 2


def test_each_answer_comes_before_the_next_question():
    with subprocess.Popen([*WAHOO, "moves", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for _ in range(2):
            process.stdin.write(GOOD.encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["pass_to"] == "blue"


def test_in_words_it_gives_the_moves_and_why_each_other_marble_cannot():
    assert moves("--position", "red:B,T7,T9,H2 blue:B,B,C,T12", "--turn", "RED", "--roll", "3").output == (
        "Red rolled a 3 and must move:\n"
        "  Red from T9 to T12, capturing blue.\n"
        "Cannot move:\n"
        "  Red, base: It takes a 1 or 6 to leave base.\n"
        "  Red, T7: Red's own marble on T9 is in the way.\n"
        "  Red, H2: A 3 would carry red's marble on H2 past the end of home.\n"
    )


def test_in_words_it_takes_a_board_file_teams_and_two_dice(tmp_path):
    (tmp_path / "ours.toml").write_text("seats = 6\nshare = 9\ncorner = 3\nmarbles = 3\n")
    game = ["--board", str(tmp_path / "ours.toml"), "--marbles", "2", "--rules", "two-dice", "--turn", "red"]
    game += ["--team", "red,blue", "--team", "yellow, green", "--position", "red:B,B yellow:B,B blue:B,T4 green:B,B"]
    assert "Blue from T4 to T7, then play a 5." in moves(*game, "--roll", "3,5").output
    assert moves(*game, "--roll", "[3, 5]", "--left", "5").output.startswith(
        "Red has a 5 left and must move:\n  Blue from T4 to T9.\n"
    )


@pytest.mark.parametrize("spelling", ["entry_rolls=[1, 2]", "entry_rolls=2", "Entry_Rolls = 1,2"])
def test_a_house_rule_flag_takes_faces_however_they_are_typed(spelling):
    result = moves("--position", "red:B,B,B,B blue:B,B,B,B", "--turn", "red", "--roll", "2", "--house", spelling)
    assert "Red from base to T0." in result.output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--turn", "red"], "Give --position and --roll"),
        (["--batch", "--rules", "basic"], "not from --rules"),
        (["--position", "red:B,B,B,T47 blue:B,B,B,B", "--turn", "red", "--roll", "1"], "never reaches T47"),
        (["--position", "red:B,B,B,B blue:B,B,B,B", "--turn", "red", "--roll", "1", "--house", "x"], "KEY=VALUE"),
    ],
)
def test_bad_flags_are_refused_with_the_cause(flags, cause):
    result = moves(*flags)
    assert result.exit_code != 0
    assert cause in result.output
