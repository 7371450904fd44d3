"""Which board a table plays, and how it remembers."""

import json
import random
from dataclasses import replace

from click.testing import CliRunner

from companion.boards.description import describe
from companion.cli.main import wahoo
from companion.config.values import Config, Settings
from companion.rules import BOARDS, parse_board
from companion.runtime.startup import load_config, resume, waiting_game
from companion.store import journal
from companion.store.settings import SettingsFile
from companion.table.events import Adjust, ChooseBoard, Undo
from tests.support import journals
from tests.support.replay import replay
from tests.support.rig import Rig
from tests.support.scribe import Scribe

# Its track has 48 holes too.
PAS = {"seats": 3, "share": 16, "corner": 4, "marbles": 5, "colours": ["pink", "red", "teal"], "name": "Pa's <b>"}
CHOSEN = describe(parse_board(PAS))
UNWIRED = Config(sensors="none", lights=False)


def config_file(folder, more=""):
    (path := folder / "config.toml").write_text(f'lights = false\nsensors = "none"\n{more}')
    return path


def command(*arguments):
    return CliRunner().invoke(wahoo, list(map(str, arguments)), catch_exceptions=False)


def test_a_chosen_board_is_the_next_games_and_each_game_keeps_its_own(start, tmp_path):
    flags = "--config", config_file(tmp_path), "--record", tmp_path / "evening.jsonl"
    table = start(*flags, "--dice", "6")
    table.post("/api/game", {"turn": "red", "colours": ["red", "blue"], "names": {"blue": "Bo"}})
    first = table.command("roll")["position"]
    assert table.post("/api/board", {"board": PAS})["position"] == first
    assert table.attempt("/api/board", {"board": PAS | {"share": 4}})[1]["keys"] == ["share"]
    assert table.attempt("/api/board", {"board": str(tmp_path / "config.toml")})[0] == 400
    table.kill()

    table = start(*flags, "--dice", "1")
    assert (table.state["position"], table.get("/api/board")["title"]) == (first, "\u201cPa's <b>\u201d")
    assert table.post("/api/game")["colours"] == PAS["colours"]
    assert table.command("undo", sure=True)["position"] == first
    table.post("/api/game", {"board": "six-84", "turn": "orange"})
    assert table.command("roll")["marbles"]["orange"][-1] == "T70"
    assert table.command("games/1/resume")["position"] == first
    assert [game["board_title"] for game in table.get("/api/games")["games"]] == [None, "the 48 board"]
    assert "T83" in json.dumps(table.get("/api/games/3/replay")["board"])
    assert command("backup", tmp_path / "copy", "--state-dir", table.folder).exit_code == 0
    table.stop()
    assert replay(tmp_path / "evening.jsonl") >= 8
    assert SettingsFile(tmp_path / "copy", UNWIRED).latest.board == describe(parse_board("six-84"))


def test_a_table_with_no_lights_points_to_the_phone(start):
    table = start("--no-lights", "--sensors", "none")
    for _ in range(2):
        table.post("/api/game", {"turn": "red"})
    assert table.command("undo")["message"].startswith("The last game is back: put the marbles where the phone shows")


def test_a_wired_table_plays_only_its_own_board_and_shows_any_game(start):
    table = start("--sensors", "none")
    for route in ("/api/board", "/api/game"):
        status, answer = table.attempt(route, {"board": PAS})
        assert (status, "wired for the 48 board" in answer["error"]) == (400, True)
        table.post(route, {"board": {"seats": 4, "share": 12, "corner": 4, "name": "Ours", "clockwise": False}})
    assert (table.get("/api/games/current")["board"], table.get("/api/board")["wired"]) == (48, True)

    steps = [
        {"kind": "roll", "colour": "red", "face": [6, 2]},
        {"kind": "move", "colour": "red", "from": "B", "to": "T16"},
        {"kind": "move", "colour": "red", "from": "T16", "to": "T18"},
        {"kind": "roll", "colour": "teal", "face": [2, 3]},
        {"kind": "move", "colour": "pink", "from": "B", "to": "H5", "exception": True},
    ]
    record = {"format": "wahoo-game", "version": 2, "board": PAS, "rules": "two-dice", "turn": "red", "steps": steps}
    number = table.post("/api/games", record)["id"]
    (listed,), shown = table.get("/api/games")["games"], table.get(f"/api/games/{number}/replay")
    assert (listed["board_title"], listed["dice"], listed["exceptions"]) == ("\u201cPa's <b>\u201d", 2, 1)
    assert [step.get("left") for step in shown["steps"]] == [None, [2], [], None, []]
    assert (shown["steps"][-1]["roller"], shown["steps"][-1]["exception"], shown["can_resume"]) == ("teal", True, False)
    assert table.attempt(f"/api/games/{number}/resume", {"seq": table.state["seq"]})[0] == 409


def test_the_buttons_start_the_same_players_on_the_chosen_board_and_undo_goes_back():
    rig = Rig("none", colours=["red", "blue"], names={"blue": "Bo"})
    rig.send(Adjust(coach=frozenset({"blue"})))
    rig.send(ChooseBoard(CHOSEN))
    assert rig.table.board == BOARDS[48]
    rig.button("undo", True)
    rig.wait(0.7)
    rig.tap("die")
    rig.button("undo", False)
    assert (rig.table.board.name, rig.state["names"], rig.state["coach"]) == (PAS["name"], {"pink": "Bo"}, ["pink"])
    rig.send(Undo(sure=True))
    assert (rig.table.board, rig.state["coach"], rig.table.settings.board) == (BOARDS[48], ["blue"], CHOSEN)


def started(folder, config, changed=lambda settings: settings):
    """The settings at a start of the table, which then changes them and stops."""
    file = SettingsFile(folder, config)
    file.offer(changed(at_start := file.latest))
    file.save()
    return at_start


def test_another_board_in_the_config_or_wiring_only_sets_the_choice_aside(tmp_path):
    started(tmp_path, UNWIRED, lambda settings: settings.with_board(CHOSEN))
    configs = Config(), UNWIRED, replace(UNWIRED, board=BOARDS[56]), UNWIRED
    assert [started(tmp_path, config).board for config in configs] == [None, CHOSEN, None, CHOSEN]
    assert [path.name for path in tmp_path.iterdir()] == ["board.json"]


def test_settings_outlast_a_change_of_board(tmp_path):
    large = Config(parse_board({"seats": 8, "share": 24, "corner": 5, "marbles": 5}))
    wanted = Settings(30, False, frozenset({"T3", "T191", "black-H5"}), frozenset({"black"}))
    started(tmp_path, large, lambda _: wanted)
    small = started(tmp_path, Config(), lambda was: Settings(30, True, was.ignored, was.coach))
    assert (small.brightness, small.ignored) == (30, {"T3"})
    assert started(tmp_path, large) == Settings(30, True, wanted.ignored, wanted.coach)


def test_a_damaged_file_costs_only_what_it_held(tmp_path):
    started(tmp_path, UNWIRED, lambda _: Settings(30, board=CHOSEN))
    (tmp_path / "settings.json").rename(tmp_path / "sound")
    (tmp_path / "settings.json").write_text("{")
    assert started(tmp_path, UNWIRED) == Settings(60, board=CHOSEN)
    (tmp_path / "sound").replace(tmp_path / "settings.json")
    (path := tmp_path / "board.json").write_text(damaged := path.read_text().replace('"seats":3', '"seats":7'))
    assert started(tmp_path, UNWIRED) == Settings(30)
    assert "board.json was damaged" in command("rescue", "--state-dir", tmp_path).output
    assert (tmp_path / "damaged-1/board.json").read_text() == damaged


def test_a_wired_table_takes_up_its_own_boards_last_game_and_an_unwired_one_any(tmp_path):
    rng = random.Random(1)
    scribe = Scribe(turn="red").play(rng, 20)
    own = scribe.game.position
    journals.store_at_once(path := tmp_path / journal.FILE, scribe.start(board=PAS, turn="red").play(rng, 20).rows)
    stored = journal.load(path)
    assert (resume(UNWIRED, stored, Settings(), 0).match, waiting_game(UNWIRED, stored, path)) == (scribe.match, None)
    assert resume(Config(), stored, Settings(), 0).match is None
    assert Scribe().write(*waiting_game(Config(), stored, path).entries).game.position == own
    mirrored = Config(parse_board(PAS | {"clockwise": False, "name": "Pa's"}))
    table = resume(mirrored, stored, Settings(), 0)
    assert (table.match, table.board) == (scribe.match, mirrored.board)


def test_undo_at_a_wired_table_stops_short_of_a_game_on_another_board():
    scribe = Scribe(board=PAS).start(turn="red").start(turn="blue")
    table = resume(Config(), journal.Stored(match=scribe.match, seq=3), Settings(), 0)
    assert [game.start for game in table.match.shelved] == [2]


def test_a_backup_has_the_boards_file_and_a_config_without_it_says_so(tmp_path):
    (file := tmp_path / "boards/pa.toml").parent.mkdir()
    file.write_text("seats = 5\nshare = 10\ncorner = 3\n")
    path = config_file(tmp_path, 'Board = "boards/pa.toml"')
    board = load_config(path).board
    journals.store(tmp_path / journal.FILE, Scribe(turn="red").rows)
    assert command("backup", tmp_path / "copy", "--state-dir", tmp_path, "--config", path).exit_code == 0
    file.unlink()
    assert load_config(tmp_path / "copy/config.toml").board == board
    said = command("run", "--sim", "--config", path, "--state-dir", tmp_path)
    assert (said.exit_code != 0, "pa.toml: It cannot be read: No such file" in said.output) == (True, True)
    assert command("backup", tmp_path / "later", "--state-dir", tmp_path, "--config", path).exit_code == 0
