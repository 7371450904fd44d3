"""Past games, exports, imports and backups."""

import json
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bench.card import act
from companion.store import journal
from tests.support import short_game
from tests.support.process import CODE, Daemon, wahoo

EXAMPLE = re.search(r"```json\n(.*?)```", (Path(__file__).parents[2] / "docs/records.md").read_text(), re.DOTALL)[1]
TWO = {"position": "red:B,B,T7,T20 blue:B,B,B,B", "turn": "red"}


def test_what_was_undone_or_shelved_leaves_no_mark_on_a_games_record(start):
    table = start("--dice", short_game.DICE)
    table.post("/api/game", {"colours": ["red", "blue"], "names": {"red": " Zoe\u0308 "}})
    short_game.play_by_phone(table, 9)
    record = table.get("/api/games/current")
    table.post("/api/game")
    table.command("undo")
    table.command("undo")
    table.command("move", **{"from": "T0", "to": "C"})
    (game,) = table.get("/api/games")["games"]
    assert table.get(f"/api/games/{game['id']}") == record
    assert (game["moves"], game["names"], sum(map(sum, game["rolls"].values()))) == (4, {"red": "Zoë"}, 9)
    assert CODE.upper().replace("-", "") not in json.dumps([record, game, table.state]).upper().replace("-", "")


def test_random_games_go_round_through_export_and_import_and_count_once(start, tmp_path):
    table, other, rng = start(), start("--state-dir", tmp_path / "other"), random.Random(1)
    for name in ("Ann", "ANN"):
        state = table.post(
            "/api/game", {"rules": "pressman", "colours": ["red", "blue"], "names": {"red": name, "blue": "Bo"}}
        )
        while state["phase"] != "over":
            # An undo before the first move would bring the last game back.
            state = act(table, state | {"can_undo": bool(state["recent"])}, rng)
        record = table.get("/api/games/current")
        assert table.post("/api/games", record)["new"] is False
        number = other.post("/api/games", record)["id"]
        assert other.post("/api/games", json.dumps(record).encode("utf-16")) == {"id": number, "new": False}
        assert other.get(f"/api/games/{number}") == record
    players = table.get("/api/players")["players"]
    assert (sorted(p["name"] for p in players), [p["games"] for p in players]) == (["ANN", "Bo"], [2, 2])
    assert (sum(p["wins"] for p in players), other.get("/api/players")["players"]) == (2, players)
    assert (other.state["seq"], other.state["phase"]) == (0, "idle")


def test_a_game_counts_once_however_many_seats_a_name_has_and_however_its_file_is_ordered(start):
    table = start()
    record = {
        "format": "wahoo-game",
        "version": 1,
        "position": "red:T46,H2,H3,H4 yellow:B,B,B,B blue:B,B,B,B",
        "turn": "blue",
        "bots": {"yellow": "easy", "red": "easy", "blue": "easy"},
        "steps": [
            {"kind": "roll", "colour": "blue", "face": 2},
            {"kind": "roll", "colour": "red", "face": 1},
            {"kind": "move", "colour": "red", "from": "T46", "to": "H1"},
        ],
    }
    added = [table.post("/api/games", json.dumps(record, sort_keys=sort).encode())["new"] for sort in (False, True)]
    (player,) = table.get("/api/players")["players"]
    assert (added, player["name"], player["games"], player["wins"]) == ([True, False], "Computer (easy)", 1, 1)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    table = Daemon(tmp_path_factory.mktemp("shared")).ready()
    yield table
    table.kill()
    assert "Traceback" not in table.output


def test_the_manuals_example_imports_and_exports_as_it_stands(shared):
    number = shared.post("/api/games", EXAMPLE.encode())["id"]
    assert shared.get(f"/api/games/{number}")["steps"] == json.loads(EXAMPLE)["steps"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"wahoo-game"', '"chess"', "not an exported game"),
        ('"version": 1', '"version": 3', "version 3"),
        ('"face": 6', '"face": 7', "Step 1: A die shows 1 to 6"),
        ('"face": 6', '"face": 2', "Step 2: Blue has to roll first"),
        ('"colour": "red", "face": 6', '"colour": "blue", "face": 6', "Step 1: It is red's roll, not blue's"),
        (', "captures": "blue"', "", "That move captures blue, not nobody"),
        ('"winners": []', '"winners": ["red"]', "nobody won"),
        ('"names"', '"nmaes"', "no field `nmaes`"),
        ('"Zoë"', '"Z\\u0000"', "control character"),
        ('"Zoë"', f'"{"Z" * 25}"', "longer than 24"),
        ("2026", "0001", "year 1"),
        ('"steps": [', '"steps": [' + '{"kind": "roll", "colour": "red", "face": 2},' * 10_000, "at most 10000 steps"),
        ('"steps": [', '"steps": [' + " " * 2**20, "at most 1024 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_record_that_does_not_hold_is_refused_and_nothing_is_kept(shared, old, new, cause):
    before = shared.get("/api/games")
    assert old in EXAMPLE
    status, answer = shared.attempt("/api/games", EXAMPLE.replace(old, new, 1).encode())
    assert (status in (400, 413), shared.get("/api/games")) == (True, before)
    assert cause in answer["error"]


def test_with_a_damaged_journal_the_list_says_so_and_the_game_in_play_can_still_be_exported(start, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/journal.db").write_text("rubbish " * 100)
    table = start()
    table.post("/api/game", TWO)
    response = table.open("GET", "/api/games")
    assert (response.status, json.load(response)) == (
        503,
        {"error": "Past games cannot be reached, as the journal is damaged."},
    )
    assert table.get("/api/games/current")["position"] == TWO["position"]
    assert "journal is damaged" in wahoo(tmp_path, "backup", tmp_path / "copy", "--state-dir", table.folder).stderr


def test_a_backup_taken_in_mid_game_runs_as_a_state_folder_and_overwrites_nothing(start, tmp_path):
    table, done, seen = start(code=None), threading.Event(), {}
    table.code = (table.folder / "table-code").read_text().strip()
    table.post("/api/settings", {"brightness": 7})
    (tmp_path / "table.toml").write_text("board = 48")

    def play():
        state, rng = table.post("/api/game"), random.Random(1)
        while not done.is_set():
            seen[state["seq"]] = state
            state = act(table, state, rng)

    player = threading.Thread(target=play)
    player.start()
    arguments = ["backup", tmp_path / "copy", "--state-dir", table.folder, "--config", tmp_path / "table.toml"]
    first, second = wahoo(tmp_path, *arguments), wahoo(tmp_path, *arguments)
    done.set()
    player.join()
    assert (first.returncode, second.returncode, "overwrites nothing" in second.stderr) == (0, 1, True)
    assert {path.name for path in (tmp_path / "copy").iterdir()} == {
        journal.FILE,
        "config.toml",
        "settings.json",
        "table-code",
    }
    restored = start("--state-dir", tmp_path / "copy", code=None)
    state = restored.state
    assert 1 < state["seq"] < max(seen)
    assert (state["position"], state["brightness"]) == (seen[state["seq"]]["position"], 7)
    assert restored.attempt("/api/login", Authorization=f"Bearer {table.code}")[0] == 200


def win_in_two(table, **setup):
    """Red's first move, with a 2. A second 2, after blue's, wins."""
    table.post("/api/game", {"position": "red:T43,H2,H3,H4 blue:B,B,B,B", "turn": "red", "own_die": True} | setup)
    return finish(table, 2)


def finish(table, *faces):
    for face in faces:
        state = table.command("roll", face=face)
        if state["moves"]:
            state = table.command("move", **state["moves"][0])
    return state


def scores(table):
    players = table.get("/api/players")["players"]
    return {player["label"]: (player["wins"], player["games"], sum(player["rolls"])) for player in players}


def ids(table, query=""):
    return [game["id"] for game in table.get(f"/api/games{query}")["games"]]


def test_a_game_is_one_game_through_exports_resuming_removal_and_a_restart(start, tmp_path):
    table, other = start(), start("--state-dir", tmp_path / "other")
    game = win_in_two(table, names={"red": "Ann", "blue": "Bo"})["game"]
    early = table.get(f"/api/games/{game}")
    table.post("/api/game", {"names": {"red": "Discarded"}})
    table.command("roll")
    win_in_two(table, names={"red": "Cy", "blue": "Di"})
    assert table.get(f"/api/games/{game}") == early
    assert [table.get(f"/api/games/{n}/replay")["can_resume"] for n in ids(table)] == [False, True]

    resumed = table.command("games/1/resume")
    assert (resumed["position"], resumed["names"]["red"]) == ("red:T45,H2,H3,H4 blue:B,B,B,B", "Ann")
    assert "on the table now" in table.attempt("/api/games/1/resume", {"seq": resumed["seq"]})[1]["error"]
    assert finish(table, 3, 2)["undo_asks"]["loses"] == "result"
    late = table.get("/api/games/current")
    assert (late["played"], table.post("/api/games", early)) == (early["played"], {"id": 1, "new": False})
    counted = {"Ann": (1, 1, 2), "Bo": (0, 1, 1), "Cy": (0, 0, 1), "Di": (0, 0, 0)}
    assert (ids(table), scores(table)) == ([3, 1], counted)

    answers = [other.post("/api/games", record) for record in (early, late, early)]
    assert [(answer["id"], answer["new"], "updated" in answer) for answer in answers] == [
        (1, True, False),
        (1, False, True),
        (1, False, False),
    ]
    assert other.get("/api/games/1") == late

    table.post("/api/games/1/removed", {"removed": True})
    table.stop()
    table = start("--board", "56")
    assert (ids(table), ids(table, "?removed=true"), set(scores(table))) == ([3], [1], {"Cy", "Di"})
    assert (table.get("/api/games/1"), table.get("/api/games")["any_removed"]) == (late, True)
    assert "48 board" in table.attempt("/api/games/3/resume", {"seq": table.state["seq"]})[1]["error"]
    table.post("/api/games/1/removed", {"removed": False})
    assert (ids(table), scores(table)) == ([3, 1], counted)


def test_an_imported_game_resumes_and_a_win_by_a_fix_is_listed(shared):
    number = shared.post("/api/games", EXAMPLE.replace("Zoë", "Fixer").encode())["id"]
    before = ids(shared)
    shared.command(f"games/{number}/resume")
    assert (ids(shared), shared.get(f"/api/games/{number}")["steps"]) == (before, json.loads(EXAMPLE)["steps"])
    shared.post("/api/game", TWO)
    shared.command("position", position="red:H1,H2,H3,H4 blue:B,B,B,B", turn="red")
    assert shared.get("/api/games")["games"][0]["winners"] == ["red"]
    assert shared.post("/api/games", shared.get("/api/games/current"))["new"] is False


def test_imports_and_settings_at_once_are_each_done_once(shared):
    record = EXAMPLE.replace("Zoë", "At once").encode()
    changes = [{"coach": {"red": True}}, {"coach": {"blue": True}}, {"ignored": {"T4": True}}, {"brightness": 9}]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: shared.post("/api/games", record), range(8)))
        list(pool.map(lambda change: shared.post("/api/settings", change), changes))
    assert (sum(answer["new"] for answer in answers), len({answer["id"] for answer in answers})) == (1, 1)
    for held in (shared.state, json.loads((shared.folder / "settings.json").read_text())):
        assert (held["coach"], held["ignored"], held["brightness"]) == (["blue", "red"], ["T4"], 9)


def test_an_export_is_named_by_the_familys_day_and_one_from_1970_imports(shared):
    number = shared.post("/api/games", EXAMPLE.replace("Zoë", "Old").replace("2026-12-25T15", "1970-01-01T00").encode())
    with shared.open("GET", f"/api/games/{number['id']}?utc_offset=-360") as response:
        assert response.headers.get_filename() == f"wahoo-1969-12-31-{number['id']}.json"
    win_in_two(shared)
    with shared.open("GET", "/api/games/current") as response:
        assert re.fullmatch(rf"wahoo-\d{{4}}-\d\d-\d\d-{ids(shared)[0]}\.json", response.headers.get_filename())


@pytest.mark.parametrize("size", [2000, 2**21])
def test_a_photo_is_told_that_it_is_no_game(shared, size):
    photo = b"\xff\xd8\xff\xe0" + random.Random(1).randbytes(size)
    assert "not an exported game" in shared.attempt("/api/games", photo)[1]["error"]


def test_the_replay_and_the_chart_send_only_what_is_new(shared):
    game = win_in_two(shared)["game"]
    with shared.open("GET", f"/api/games/{game}/chances/events") as stream:
        events = (json.loads(line[5:]) for line in stream if line.startswith(b'data: {"seq"'))
        first = next(events)
        finish(shared, 3)
        news = next(events)
    assert (first["from"], news["from"]) == (0, 3)
    assert first["chances"] + news["chances"] == shared.get(f"/api/games/{game}/chances")["chances"]
    replay = shared.get(f"/api/games/{game}/replay?since={first['seq']}")
    assert (replay["from"], [(step["face"], step["passed"]) for step in replay["steps"]]) == (2, [(3, True)])
