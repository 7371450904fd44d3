"""A journal stays in format 1 until a row needs 2. `bench/downgrade.py` holds both against release 0539008 itself."""

import random
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest
from click.testing import CliRunner

from bench import damage
from companion.cli.main import wahoo
from companion.games import amending
from companion.games.entries import Earlier, Undone, entry_json
from companion.games.record import Record, record_of, summary
from companion.store import audit, journal
from companion.store.checksums import flipped
from companion.store.history import History
from companion.store.plausible import ENTRY, is_plausible_entry
from tests.released.test_promises import RELEASED
from tests.support import journals
from tests.support.journals import format_of
from tests.support.scribe import Scribe

FORTY_EIGHT = {"seats": 4, "share": 12, "corner": 4}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / journal.FILE


def command(path, *arguments):
    result = CliRunner().invoke(wahoo, [*map(str, arguments), "--state-dir", str(path.parent)], catch_exceptions=False)
    assert result.exit_code == 0, result.output


def begun():
    return Scribe(position="red:B,B,T1,T20 blue:B,B,B,B", turn="red").roll(3).move("T1", "T4").roll(2)


def with_an_exception():
    return begun().move("B", "T30", "blue", exception=True)


def test_entries_are_written_as_the_release_wrote_them(path):
    shutil.copyfile(RELEASED / "state" / journal.FILE, path)
    with closing(sqlite3.connect(path)) as connection:
        texts = [text.encode() for (text,) in connection.execute("SELECT entry FROM entries")]
    assert len(texts) > 20
    assert [entry_json(ENTRY.decode(text)) for text in texts] == texts


@pytest.mark.parametrize(
    ("request_", "in_journal", "in_export"),
    [
        ({"board": FORTY_EIGHT, "marbles": 4, "house": {"dice": 1}}, 1, 1),
        ({"board": 56, "rules": "pressman", "teams": [["green", "yellow"], ["red", "blue"]]}, 1, 1),
        ({"colours": ["red", "yellow"]}, 1, 2),
        ({"board": FORTY_EIGHT | {"clockwise": False}}, 2, 2),
        ({"board": {"seats": 6, "share": 8, "corner": 2}}, 2, 2),
        ({"teams": [["red", "yellow"], ["blue", "green"]]}, 2, 2),
        ({"marbles": 3}, 2, 2),
        ({"house": {"bonus_for_capture": True}}, 2, 2),
        ({"rules": "aggravation", "house": {"centre_exit_to": "last"}}, 2, 2),
        ({"rules": "two-dice"}, 2, 2),
    ],
)
def test_a_game_takes_the_lowest_version_that_holds_it(path, tmp_path, request_, in_journal, in_export):
    scribe = Scribe(turn="red", **request_).play(random.Random(1), 20)
    journals.store_at_once(path, scribe.rows)
    record = record_of(scribe.match, None)
    History(other := tmp_path / journal.FILE).add(record)
    assert (format_of(path), record.version, format_of(other)) == (in_journal, in_export, in_export)


def test_the_format_rises_with_the_row_that_needs_it_or_not_at_all(path):
    scribe = with_an_exception()
    journals.store_at_once(path, scribe.rows[:-1])
    with closing(journal.Journal(path)) as opened, pytest.raises(journal.StorageError):
        opened.append([(scribe.rows[-1], 0.0)] * 2, {})
    assert (format_of(path), journal.load(path).seq) == (1, len(scribe.rows) - 1)
    journals.store(path, scribe.rows[-1:], begun().match)
    assert format_of(path) == 2


def test_an_exception_that_was_undone_is_in_the_journal_and_not_in_the_export(path):
    scribe = with_an_exception().write(Undone())
    journals.store_at_once(path, scribe.rows)
    assert (format_of(path), record_of(scribe.match, None)) == (2, record_of(begun().match, None))


def test_an_import_that_carries_a_game_on_to_an_exception_raises_the_format(path):
    history = History(path)
    history.add(record_of(begun().match, None))
    assert format_of(path) == 1
    assert (history.add(record_of(with_an_exception().match, None)), format_of(path)) == ((1, "updated"), 2)


@pytest.mark.parametrize(("scribe", "claims", "needs"), [(with_an_exception, 1, 2), (begun, 2, 1)])
def test_an_import_is_stored_in_the_version_that_it_needs_whatever_it_claims(path, scribe, claims, needs):
    true, history = record_of(scribe().match, None), History(path)
    history.add(msgspec.convert(msgspec.to_builtins(true) | {"version": claims}, Record))
    assert (format_of(path), record_of(history.match(history.numbered(1)), None)) == (needs, true)


def test_a_resumed_import_keeps_its_place_and_its_exception(path):
    history, match = History(path), with_an_exception().match
    history.add(record_of(match, None))
    journals.store_at_once(path, Scribe().write(*amending.copied(match, Earlier(1))).rows)
    (game,), _ = history.games(None)
    assert (game.id, game.has_record, game.summary, format_of(path)) == (1, False, summary(match), 2)


@pytest.mark.parametrize(
    ("make", "version"),
    [
        (journals.small_journal, 1),
        (journals.family_journal, 2),
        (lambda path: journals.import_game(path, with_an_exception().match), 2),
        (lambda path: journals.store_at_once(path, with_an_exception().write(Undone()).rows), 2),
    ],
)
def test_a_backup_and_a_rescue_keep_the_format_and_the_games(path, tmp_path, make, version):
    make(path)
    games, copy = journals.games_in(path), tmp_path / "copy" / journal.FILE
    command(path, "backup", copy.parent)
    path.write_bytes(damage.zeroed(path.read_bytes(), 0))
    command(path, "rescue")
    for each in (copy, path):
        assert (format_of(each), journals.games_in(each), audit.damage(each)) == (version, games, None)


def test_a_flipped_bit_in_any_text_of_format_2_is_named_and_costs_nothing():
    data, texts, truth = damage.sound(journals.family_journal, released=False)
    assert len(truth[0]) == 3
    for bit in damage.text_bits(data, texts)[::3001]:
        assert damage.outcome(flipped(data, bit), truth)[0] == "named, and rescued whole"


def test_format_2_is_still_believed_when_its_checksums_are_lost(path):
    journals.family_journal(path)
    games = damage.shown(path)
    journals.as_released(path)
    assert (damage.shown(path), audit.damage(path)) == (games, None)


@pytest.mark.parametrize(("right", "wrong"), [(b'"dice"', b'"dicd"'), (b'"seats":6', b'"seats":7'), (b"rner", b"rnes")])
def test_a_damaged_start_of_format_2_is_not_plausible(right, wrong):
    text = entry_json(Scribe(board="six-72", rules="two-dice").match.setup)
    assert (is_plausible_entry(text), is_plausible_entry(text.replace(right, wrong))) == (True, False)
