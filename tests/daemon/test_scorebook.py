"""The family's scorebook, and what else an evening leaves in the state folder."""

import json
import sqlite3
from contextlib import closing

from tests.support.process import wahoo

NEARLY = {"position": "red:T44,H2,H3,H4 yellow:B,B,B,T45 blue:B,B,B,B", "turn": "red", "own_die": True}


def win(table, name):
    table.post("/api/game", NEARLY | {"names": {"red": name, "yellow": "Max"}})
    for face in (1, 2):
        table.command("roll", face=face)


def wins(table):
    return {row["label"]: (row["wins"], row["games"]) for row in table.get("/api/players")["players"] if row["wins"]}


def test_names_are_merged_and_parted_and_a_backup_keeps_that(start, tmp_path):
    table = start("--sensors", "none")
    for name in ("Nana", "Grandma", "Gran"):
        win(table, name)
    table.post("/api/players/merge", {"name": "gran", "into": "Grandma"})
    table.post("/api/players/merge", {"name": "Grandma", "into": "NANA"})
    assert wins(table) == {"Nana": (3, 3)}
    assert table.get("/api/games")["games"][0]["names"]["red"] == "Gran"
    (red, yellow, _) = table.get("/api/games/current/recap")["players"]
    assert red == {"colour": "red", "label": "Gran", "captures": 1, "lost": 0, "rolls": 2, "sixes": 0, "wins": 3}
    assert (yellow["lost"], yellow["wins"]) == (1, 0)
    for path, body, status in (
        ("merge", {"name": "Nana", "into": "Gran"}, 409),
        ("merge", {"name": "Nobody", "into": "Gran"}, 404),
        ("part", {"name": "Max"}, 409),
    ):
        assert table.attempt(f"/api/players/{path}", body)[0] == status

    assert wahoo(tmp_path, "backup", tmp_path / "copy", "--state-dir", table.folder).returncode == 0
    copy = start("--state-dir", tmp_path / "copy")
    copy.post("/api/players/part", {"name": "Grandma"})
    assert wins(copy) == {"Grandma": (2, 2), "Nana": (1, 1)}

    (tmp_path / "copy/names.json").write_text('{"merged": {"Gran": "Nana", "Nana": "Gran"}}')
    assert len(wins(copy)) == 3
    copy.post("/api/players/merge", {"name": "Gran", "into": "Nana"})
    assert (tmp_path / "copy/damaged-1/names.json").exists()


def test_a_changed_game_raises_the_format_and_its_export_carries_an_earlier_one_further(start, tmp_path):
    table, other = start("--sensors", "none"), start("--state-dir", tmp_path / "other")

    def version():
        with closing(sqlite3.connect(table.folder / "journal.db")) as journal:
            return journal.execute("PRAGMA user_version").fetchone()[0]

    win(table, "Ida")
    first, at_the_win = other.post("/api/games", table.get("/api/games/current")), version()
    table.command("play-on")
    table.command("seat", colour="blue", name="Sam", helped=True)
    table.command("last-round")
    for face in (2, 2):
        state = table.command("roll", face=face)
    assert (at_the_win, version(), state["places"]) == (1, 2, [["red"], ["blue"], ["yellow"]])
    record = table.get("/api/games/current")
    assert other.post("/api/games", record) == {"id": first["id"], "new": False, "updated": True}
    assert other.get(f"/api/games/{first['id']}") == record
    for forged in ({"places": [["red"], ["yellow"], ["blue"]]}, {"steps": record["steps"][:-2], "places": [["red"]]}):
        assert other.attempt("/api/games", record | forged)[0] == 400


def test_the_pace_comes_from_the_config_until_a_phone_sets_it_and_the_play_button_from_its_pin(start, tmp_path):
    (config := tmp_path / "table.toml").write_text('pace = "Relaxed"\nsensors = "none"\n[pins]\nplay = 22')
    table = start("--config", config, "--dice", "3")
    assert table.post("/api/game", {"position": "red:B,B,T7,T20 blue:B,B,B,B", "turn": "red"})["pace"] == "relaxed"
    table.command("roll")
    table.tap("play")
    table.wait_for(position="red:B,B,T7,T23 blue:B,B,B,B")
    assert "Choose normal or relaxed" in table.attempt("/api/settings", {"pace": "slow"})[1]["error"]
    table.post("/api/settings", {"pace": "normal"})
    table.kill()
    assert json.loads((table.folder / "settings.json").read_text())["pace"] == "normal"
    assert start("--config", config).state["pace"] == "normal"
