"""A real table on damaged files, and the game that must come back."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from bench import damage
from companion.store import journal
from tests.daemon.test_faults import MOVE, TWO, storage
from tests.support import journals
from tests.support.process import until, wahoo

UNDER_WAY = "red:B,B,T7,T24 blue:B,B,B,B"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    journals.small_journal(tmp_path / "games" / journal.FILE)
    return tmp_path / "games" / journal.FILE


def test_with_everything_a_little_damaged_the_game_resumes_and_one_command_mends_it_all(start, tmp_path, path):
    games = journals.games_in(path)
    path.write_bytes(path.read_bytes().replace(b'"traditional","options', b'"uraditional","options'))
    rubbish = {"settings.json": b'{"bright', "table-code": b"", "calibration.json": bytes(9)}
    for name, data in (rubbish | {"listening.json": b"\xff", "journal.db-shm": b"\xff" * 32768}).items():
        (path.parent / name).write_bytes(data)
    damaged = path.read_bytes()
    table = start(code=None)
    warning = storage(table)
    assert all(part in warning for part in (*rubbish, "2 games of the journal", "wahoo rescue"))
    assert (table.state["position"], warning in table.output) == (UNDER_WAY, True)

    assert "3 games are whole" in wahoo(tmp_path, "rescue", "--state-dir", table.folder).stdout
    assert journals.files_in(path.parent / "damaged-1") == rubbish | {journal.FILE: damaged}
    assert journals.games_in(path) == games
    until(lambda: storage(table) == "ok")
    table.code = (path.parent / "table-code").read_text().strip()
    state = table.command("move", **table.state["moves"][0])
    assert (state["health"]["storage"], journal.load(path).seq) == ("ok", state["seq"])

    (path.parent / "settings.json").write_text("mine")
    until(lambda: "settings.json" in storage(table))
    with ThreadPoolExecutor(3) as pool:
        for level in range(1, 9):
            changes = [{"brightness": level}, {"sound": level % 2 == 0}, {"ignored": [f"T{level}"]}]
            list(pool.map(lambda change: table.post("/api/settings", change), changes))
            stored = json.loads((path.parent / "settings.json").read_text())
            assert all(stored.items() >= change.items() for change in changes)
    assert (path.parent / "damaged-2/settings.json").read_text() == "mine"


def test_a_real_table_plays_on_a_zeroed_page_and_saves_again_after_a_rescue(path):
    assert damage.through_a_real_table(damage.zeroed(path.read_bytes(), 0))


@pytest.mark.parametrize("die_is_pressed", [False, True])
def test_the_game_under_way_comes_back_when_its_journal_is_mended(start, path, die_is_pressed):
    sound = path.read_bytes()
    path.write_bytes(damage.zeroed(sound, 0))
    table = start()
    assert table.state["phase"] == "idle"
    if die_is_pressed:
        table.tap("die")
        table.wait_for(phase="opening")
    path.write_bytes(sound)
    table.wait_for(position=UNDER_WAY, roll=4)
    until(lambda: storage(table) == "ok")
    state = table.command("move", **table.state["moves"][0])
    stored = journal.load(path)
    assert (str(stored.match.game.position), stored.seq, len(journals.games_in(path))) == (
        state["position"],
        state["seq"],
        3,
    )


def test_a_game_waits_through_a_start_with_the_other_board(start, path):
    table = start("--board", "56", "--dice", "3")
    table.tap("die")
    table.wait_for(phase="opening")
    table.post("/api/game", TWO)
    table.command("roll")
    other = table.command("move", **MOVE)
    table.stop()
    table = start()
    table.wait_for(position=UNDER_WAY, roll=4)
    assert len(table.get("/api/games")["games"]) == 4
    table.stop()
    start("--board", "56").wait_for(position=other["position"])
