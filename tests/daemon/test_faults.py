"""The box, when cables, card and threads fail."""

import random
import resource
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bench.cables import play_through_pulled_cables
from companion.faults.storage import DAMAGED, NEWER, READ_ONLY, not_saving
from companion.store import journal
from tests.support.process import Daemon, lit, pips, until

TWO = {"position": "red:B,B,T7,T20 blue:B,B,B,B", "turn": "red"}
MOVE = {"from": "T7", "to": "T10"}


def planted(fault):
    return [sys.executable, Path(__file__).parents[1] / "support/planted.py", fault, "--"]


def storage(table):
    return table.state["health"]["storage"]


def files(folder):
    """SQLite's index file, and an empty log, hold nothing of anyone's."""
    found = {path.name: path.read_bytes() for path in folder.glob("journal.db*") if not path.name.endswith("-shm")}
    return {name: data for name, data in found.items() if data}


@pytest.mark.slow
@pytest.mark.parametrize("sensors", ["press", "presence"])
def test_a_game_goes_on_through_cables_pulled_at_random(start, sensors):
    table = start("--sensors", sensors)
    position = "red:T0,T30,H3,H4 blue:T24,T5,H3,H4"
    pulls, _ = play_through_pulled_cables(table, random.Random(1), {"rules": "pressman", "position": position}, 25)
    assert min(pulls["lights"], pulls["sensors"]) >= 2


def test_a_fault_is_logged_once_with_its_cure_and_once_when_it_clears(start):
    table = start()
    table.post("/sim/cables", {"lights": False, "sensors": False})
    until(lambda: "ok" not in (table.state["health"]["lights"], table.state["health"]["sensors"]))
    time.sleep(1.5)
    table.post("/sim/cables", {"lights": True, "sensors": True})
    until(lambda: table.output.count("has cleared") == 2)
    assert (table.output.count("WARNING"), table.output.count("check its")) == (2, 2)


def test_during_a_stall_the_die_tumbles_and_the_roll_shows_only_once_it_is_saved(start):
    table = start("--dice", "3")
    table.post("/api/game", TWO)
    with closing(sqlite3.connect(table.folder / "journal.db")) as other, ThreadPoolExecutor() as pool:
        other.execute("BEGIN IMMEDIATE")
        answer = pool.submit(table.command, "roll")
        table.wait_for_leds(lambda leds: pips(leds) == 1 and not lit(leds))
        time.sleep(1)
        state = table.state
        assert (state["roll"], answer.done()) == (None, False) or state["health"]["storage"] != "ok"
        other.rollback()
        assert answer.result()["roll"] == 3
    until(lambda: storage(table) == "ok")
    assert journal.load(table.folder / "journal.db").match.game.roll == 3


def test_on_a_card_that_takes_no_more_play_goes_on_and_saving_catches_up(start):
    table = start("--dice", "3")
    table.post("/api/game", TWO)
    limits = resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (4000, limits[1]))
    table.command("roll")
    state = table.command("move", **MOVE)
    assert "not being saved" in state["health"]["storage"]
    resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, limits)
    until(lambda: storage(table) == "ok")
    table.kill()
    assert start().wait_for(seq=state["seq"])["position"] == state["position"]


def edit(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def another_programs(path):
    path.unlink()
    edit(path, "CREATE TABLE recipes (name)")


SPOILERS = {
    "rubbish": (lambda path: path.write_bytes(random.Random(1).randbytes(9000)), str(not_saving(DAMAGED))),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:5000]), str(not_saving(DAMAGED))),
    "bad page": (
        lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(12288, b"\xff")),
        str(not_saving(DAMAGED)),
    ),
    "bad row": (lambda path: edit(path, "UPDATE entries SET entry = '{' WHERE seq = 2"), str(not_saving(DAMAGED))),
    "illegal row": (
        lambda path: edit(path, "UPDATE entries SET entry = replace(entry, 'T10', 'T23')"),
        str(not_saving(DAMAGED)),
    ),
    "lone log": (lambda path: path.rename(path.with_name("journal.db-wal")), str(not_saving(DAMAGED))),
    "not ours": (another_programs, str(not_saving(DAMAGED))),
    "newer": (lambda path: edit(path, "PRAGMA user_version = 3"), str(not_saving(NEWER))),
}


@pytest.mark.parametrize("kind", SPOILERS)
def test_a_journal_that_cannot_be_used_is_left_alone_and_once_it_is_moved_saving_catches_up(start, tmp_path, kind):
    table = start("--dice", "3")
    table.post("/api/game", TWO)
    table.command("roll")
    table.command("move", **MOVE)
    table.stop()
    spoil, warning = SPOILERS[kind]
    spoil(table.folder / "journal.db")
    before = files(table.folder)

    table = start("--dice", "4")
    table.post("/api/game", TWO)
    assert table.command("roll")["health"]["storage"] == warning
    until(lambda: warning in table.output)
    assert (files(table.folder), table.output.count("WARNING")) == (before, 1)
    for path in table.folder.glob("journal.db*"):
        with suppress(FileNotFoundError):
            path.rename(tmp_path / path.name)
    until(lambda: storage(table) == "ok")
    state = table.state
    table.kill()
    assert start().state == state


def test_a_game_rescued_from_a_damaged_journal_reads_whole_in_the_new_one(start, tmp_path):
    table = start("--dice", "3")
    table.post("/api/game", TWO)
    table.command("roll")
    table.command("move", **MOVE)
    table.command("roll")
    table.stop()
    edit(table.folder / "journal.db", "UPDATE entries SET entry = '{' WHERE seq = 4")
    table = start()
    table.command("undo")
    table.command("move", **{"from": "T20", "to": "T23"})
    for path in table.folder.glob("journal.db*"):
        with suppress(FileNotFoundError):
            path.rename(tmp_path / path.name)
    until(lambda: storage(table) == "ok")
    assert [step.get("to") for step in table.get("/api/games/1")["steps"]] == [None, "T23"]


def test_a_journal_that_is_swapped_in_mid_game_keeps_its_own_games_and_gains_ours(start, tmp_path):
    table = start()
    for _ in range(5):
        table.post("/api/game")
    table.stop()
    path = table.folder / "journal.db"
    path.rename(tmp_path / "good.db")
    path.write_text("Not a database at all, but long enough to be taken for the start of one." * 9)
    table = start("--dice", "3")
    table.post("/api/game", TWO)
    table.command("roll")
    (tmp_path / "good.db").rename(path)
    until(lambda: storage(table) == "ok")
    state = table.command("move", **MOVE)
    table.stop()
    assert start().wait_for(seq=8)["position"] == state["position"]


def test_with_a_state_folder_that_cannot_be_made_play_goes_on(start, tmp_path):
    (tmp_path / "file").write_text("")
    table = start("--state-dir", tmp_path / "file/games")
    assert table.post("/api/game")["health"]["storage"] == str(not_saving(READ_ONLY))
    assert table.post("/api/settings", {"brightness": 9})["brightness"] == 9


def test_the_clock_jumping_by_years_changes_nothing(start):
    table = start("--dice", "3", command=planted("clock"))
    table.post("/api/game", TWO)
    state = table.command("roll")
    time.sleep(3)
    assert table.state == state
    table.wait_for_leds(lambda leds: max(leds["holes"]["T7"]) > 100)


@pytest.mark.parametrize("thread", ["inputs", "lights", "storage", "buzzer"])
def test_if_a_device_thread_dies_the_process_says_so_and_exits_non_zero(tmp_path, thread):
    table = Daemon(tmp_path, command=planted(thread))
    try:
        with suppress(AssertionError, OSError):
            table.ready().tap("die")
        assert table.process.wait(20) == 1
        assert f"The {thread} thread died" in table.output
    finally:
        table.kill()


FAILS_TO_STOP = """
import sys
from companion.cli import launch, main, wires
launch.require_pi = lambda: None
launch.open_wires = lambda stack, config, sim: wires.open_wires(stack, config, True)
launch.power_off = lambda: print("Powered off.", flush=True)
launch.Server.wake = lambda self: 1 / 0
main.wahoo(sys.argv[1:])
"""


def test_an_error_while_stopping_does_not_skip_the_power_off(tmp_path):
    table = Daemon(tmp_path, command=[sys.executable, "-c", FAILS_TO_STOP], sim=False)
    try:
        with suppress(OSError):
            table.ready().attempt("/api/power-off")
        table.process.wait(20)
        assert ("ZeroDivisionError" in table.output, "Powered off." in table.output) == (True, True)
    finally:
        table.kill()


def test_settings_last_through_a_restart_until_the_config_says_otherwise(start, tmp_path):
    table = start()
    state = table.post("/api/settings", {"brightness": 10, "sound": False, "ignored": ["t10"]})
    assert (state["seq"], state["ignored"], "T10" in state["health"]["sensors"]) == (0, ["T10"], True)
    table.wait_for_leds(lambda leds: 0 < max(max(rgb) for rgb in leds["holes"].values()) <= 26)
    table.stop()
    table = start()
    assert table.state == state
    table.stop()
    (tmp_path / "table.toml").write_text("brightness = 90")
    assert start("--config", tmp_path / "table.toml").state == state | {"brightness": 90}
