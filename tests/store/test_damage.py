"""A slice of `bench/damage.py`, and damage to the log and to the small files."""

import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner

from bench import damage
from companion.bringup import checks
from companion.cli.main import wahoo
from companion.faults.storage import DAMAGED, LEFTOVER_LOG
from companion.games import amending
from companion.games.entries import Earlier
from companion.store import audit, journal
from companion.store.checksums import flipped
from companion.store.history import History
from companion.store.pages import PAGE
from companion.store.wal import log_of
from companion.table.events import Resume
from tests.support import journals
from tests.support.rig import Rig


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / journal.FILE


def command(path, *arguments):
    result = CliRunner().invoke(wahoo, [*map(str, arguments), "--state-dir", str(path.parent)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_a_flipped_bit_in_any_text_is_named_and_costs_nothing():
    data, texts, truth = damage.sound(journals.small_journal, released=False)
    assert len(truth[0]) == 3
    for bit in damage.text_bits(data, texts)[::1201]:
        assert damage.outcome(flipped(data, bit), truth)[0] == "named, and rescued whole"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (b'traditional","options', "named, and rescued whole"),
        (b'turn":"red","names', "named, and rescued whole"),
        (b"KEY,\n    game", "named, and rescued whole"),
        (b'moves":1', "named, and rescued whole"),
        (b"5}", "named, and rescued in part"),  # A 4 had no move either, and only the summary says otherwise.
    ],
)
def test_with_no_checksums_entries_and_summary_are_held_against_each_other(text, verdict):
    data, _, truth = damage.sound(journals.small_journal, released=True)
    assert damage.outcome(flipped(data, 8 * data.index(text)), truth)[0] == verdict


def test_a_zeroed_page_costs_only_the_games_on_it():
    data, _, truth = damage.sound(lambda path: journals.many_games(path, count=4), released=False)
    # The first two are the header and the top of the entries' tree, without which SQLite finds nothing.
    lost = [damage.games_lost_with_page(data, truth, page) for page in (0, 1, 2, 9)]
    assert (lost[:2], max(lost) in (1, 2)) == ([0, 0], True)


def test_a_rescue_keeps_a_resumed_game_once_and_a_removed_one_removed(path):
    rig = Rig("press", names={"red": "Ann"})
    journals.play(rig, 30)
    first = rig.table.match
    rig.new_game(turn="red", names={"red": "Bob"})
    journals.play(rig, 30)
    rig.send(Resume(amending.copied(first, Earlier(1, 1_700_000_060.0))))
    journals.store(path, rig.rows)
    History(path).set_removed(History(path).numbered(2), True)
    data, games = path.read_bytes(), journals.games_in(path)
    assert (len(games), audit.damage(path)) == (1, None)
    path.write_bytes(damage.zeroed(data, 0))
    command(path, "rescue")
    assert (journals.games_in(path), len(History(path).games(None, removed=True)[0])) == (games, 1)
    path.write_bytes(damage.zeroed(data, 3))  # The list of games.
    command(path, "rescue")
    assert [game.summary.names["red"] for game in History(path).games(None)[0]] == ["Ann", "Bob"]


def test_a_summary_that_the_last_release_has_changed_is_no_damage(path):
    journals.small_journal(path)
    journals.edit(path, "UPDATE game_checks SET summary = 5; DELETE FROM entry_checks WHERE seq > 10")
    before = journals.files_in(path.parent)
    assert ("Nothing" in command(path, "rescue"), journals.files_in(path.parent)) == (True, before)


def test_one_bad_page_does_not_block_a_backup_and_the_doctor_names_it(path, tmp_path):
    journals.many_games(path, count=3)
    games, data = journals.games_in(path), path.read_bytes()
    path.write_bytes(data := damage.zeroed(data, data.index(b'{"kind":"start"', 5 * PAGE) // PAGE))
    assert "run 'wahoo rescue'" in str(checks.storage(path.parent))
    said = command(path, "backup", tmp_path / "copy")
    assert ("could not be read" in said, "run 'wahoo rescue'" in said, path.read_bytes() == data) == (True,) * 3
    copied = journals.games_in(tmp_path / "copy" / journal.FILE)
    assert sum(copied.get(names) == game for names, game in games.items()) == len(games) - 1
    assert (tmp_path / "copy/damaged-1" / journal.FILE).stat().st_size == len(data)


def cut_off(path, rows, match=None):
    """The journal's files as a power cut leaves them, with these rows still in the log."""
    with closing(journal.Journal(path)):
        journals.store(path, rows, match)
        files = {file: file.read_bytes() for file in (path, log_of(path))}
    for file, data in files.items():
        file.write_bytes(data)


@pytest.mark.parametrize("copy", ["backup", "plain copy", "another table's"])
def test_a_journal_put_beside_a_leftover_log_is_not_written_to_and_comes_out_whole(path, tmp_path, copy):
    rig = Rig("press", names={"red": "Ann"})
    journals.play(rig, 10)
    early, match = len(rig.rows), rig.table.match
    journals.store(path, rig.rows)
    kept = tmp_path / "copy" / journal.FILE
    if copy == "backup":
        command(path, "backup", kept.parent)
    elif copy == "plain copy":
        shutil.copytree(path.parent, kept.parent)
    else:
        journals.small_journal(kept)
    games = journals.games_in(kept)
    journals.play(rig, 110 if copy == "plain copy" else 3)
    middle, later = len(rig.rows), rig.table.match
    journals.store(path, rig.rows[early:], match)
    journals.play(rig, 3)
    cut_off(path, rig.rows[middle:], later)
    assert (journal.load(path).match, audit.damage(path)) == (rig.table.match, None)

    shutil.copyfile(kept, path)
    before = journals.files_in(path.parent)
    with pytest.raises(journal.StorageError) as refusal:
        journal.Journal(path)
    assert refusal.value.fault == LEFTOVER_LOG
    command(path, "rescue")
    assert (journals.games_in(path), journals.files_in(path.parent / "damaged-1")) == (games, before)


def test_a_bad_frame_in_the_log_does_not_silently_drop_the_play_after_it(path):
    rig = Rig("press", names={"red": "Ann"})
    journals.play(rig, 12)
    cut_off(path, rig.rows)
    log = log_of(path).read_bytes()
    log_of(path).write_bytes(flipped(log, 8 * (len(log) - 100)))
    torn = journal.load(path)
    assert (torn.fault, torn.seq) == (None, rig.table.seq - 1)  # A power cut may do just that.
    for page in (0, len(log) // PAGE // 2):
        for file in path.parent.glob("journal.db*"):
            file.unlink()
        cut_off(path, rig.rows)
        log_of(path).write_bytes(damage.zeroed(log, page))
        assert journal.load(path).fault == DAMAGED
        command(path, "rescue")
        assert journal.load(path).match == rig.table.match


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *((name, data) for name in ("settings.json", "table-code", "calibration.json") for data in (b"", bytes(40))),
        ("settings.json", b'{"brightness": 7, "sound": tru'),
        ("settings.json", b'{"brightness": 700}'),
        ("settings.json", b'{"coach": ["rdd"]}'),
        ("settings.json", b'{"coach": ["\xff"]}'),
        pytest.param("settings.json", b'{"x":' + b"[" * 5000, id="nested"),
        ("table-code", b"BCDF\xb2345\n"),
        ("calibration.json", b'{"board": 49}'),
        ("calibration.json", b'{"board": 48, "sensors": {"T0": [93]}}'),
        ("calibration.json", b'{"board": 48, "channels": "GG"}'),
        ("calibration.json", b'{"board": 48, "leds": ["T1", "T1"]}'),
    ],
)
def test_a_damaged_small_file_is_named_by_the_doctor_and_kept_by_the_rescue(path, name, data):
    (path.parent / name).write_bytes(data)
    assert f"damaged, in {name}: run 'wahoo rescue'" in str(checks.storage(path.parent))
    assert f"{name} was damaged" in command(path, "rescue")
    assert (path.parent / "damaged-1" / name).read_bytes() == data
    assert checks.storage(path.parent) == f"Games can be saved in {path.parent}."
