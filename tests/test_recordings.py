"""Every file in `recordings/` is a test. So are the recorder, and the replay's power to object."""

import json
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

from companion.config.values import Config, Settings
from companion.devices.chain import GOOD_SCANS
from companion.runtime import recorder as recorder_module
from companion.runtime.recorder import Recorder
from companion.runtime.recording import FORMAT, Run, Scan
from companion.table import events
from tests.support.replay import DiffersError, replay, runs, scans

FOLDER = Path(__file__).with_name("recordings")
PRESS = FOLDER / "simulator-press.jsonl"
RUN = Run(FORMAT, "the simulator", "press", Config().defaults, Settings(), 0, ())


@pytest.mark.parametrize("path", sorted(p for p in FOLDER.rglob("[!.]*") if p.is_file()), ids=lambda path: path.name)
def test_the_table_makes_of_a_recording_what_it_made_at_the_time(path):
    replay(path)
    assert any(lines for _, lines in runs(path)), "nothing was recorded"


@pytest.mark.slow
def test_a_real_process_records_by_flag_and_then_by_config_and_both_runs_replay(start, tmp_path):
    path = tmp_path / "games/recording.jsonl"
    table = start("--record", path, "--dice", "3,2")
    table.post("/api/game", {"position": "red:B,B,T7,T20 blue:B,B,T26,T30", "turn": "red", "bots": {"blue": "easy"}})
    table.post("/api/settings", {"ignored": ["C"]})
    table.tap("die")
    table.wait_for(phase="move")
    table.press("T10")
    (move,) = table.wait_for(phase="move", turn="blue")["moves"]
    assert table.stop() == 0

    (config := tmp_path / "table.toml").write_text("record = true")
    table = start("--config", config, "--dice", "4")
    table.wait_for(moves=[move])
    table.press(move["to"])
    table.wait_for(turn="red")
    seq = table.command("roll")["seq"]
    assert table.stop() == 0
    assert replay(path) == seq == 6
    assert [(run.made_on, run.settings.ignored) for run, _ in runs(path)] == [
        ("the simulator", set()),
        ("the simulator", {"C"}),
    ]


def edited(tmp_path, change):
    lines = [json.loads(line) for line in PRESS.read_text().splitlines()]
    (path := tmp_path / "edited.jsonl").write_text("\n".join(map(json.dumps, change(lines))))
    return path


def is_move(line):
    return line.get("entry", {}).get("kind") == "move"


@pytest.mark.parametrize(
    "change",
    [
        lambda lines: [line for line in lines if line.get("of") != "holes"],
        lambda lines: [line for line in lines if line.get("of") != "buttons"],
        lambda lines: [line for line in lines if line is not [*filter(is_move, lines)][-1]],
        lambda lines: [line | {"entry": line["entry"] | {"target": "T1"}} if is_move(line) else line for line in lines],
        # A change that only one scan sees is a bounce.
        lambda lines: [line | {"off": ["die"]} if line.get("steady") else line for line in lines],
    ],
    ids=["no presses", "no buttons", "an entry too many", "another move", "bounces"],
)
def test_a_replay_that_differs_fails(tmp_path, change):
    with pytest.raises(DiffersError, match="the file has"):
        replay(edited(tmp_path, change))


def test_a_recording_that_a_power_cut_ends_anywhere_replays_but_one_with_a_spoilt_line_is_refused(tmp_path):
    whole, path = PRESS.read_bytes(), tmp_path / "cut.jsonl"
    entries = whole.count(b'"entered"')
    for end in range(whole.index(b"\n"), len(whole), len(whole) // 15):
        path.write_bytes(whole[:end] + b"\0\0\n" + whole)
        assert replay(path) >= entries > 0
    path.write_bytes(whole.replace(b'"scan",', b'"scan"', 1))
    with pytest.raises(AssertionError, match=r"line \d+: JSON is malformed"):
        replay(path)


def test_every_command_can_be_read_back():
    for command in events.Command.__subclasses__():
        assert "CustomType" not in repr(msgspec.inspect.type_info(command))


@pytest.fixture
def record(tmp_path):
    """Runs a recorder over these scans of the holes."""

    def record(*readings, path=tmp_path / "recording.jsonl"):
        recorder = Recorder(path, RUN, time.monotonic())
        listen = recorder.scans_of("holes")
        for reading in readings:
            listen(None if reading is None else frozenset(reading))
        recorder.start()
        recorder.stop()
        assert not recorder.died
        return path

    return record


def test_bounces_and_broken_scans_are_kept_and_a_steady_board_takes_no_room(record):
    readings = ["", "", "a", "", "a", "ab", None, "b", *["b"] * 500]
    ((_, lines),) = runs(record(*readings))
    heard = [reading for _, reading in scans([line for line in lines if isinstance(line, Scan)])]
    assert heard[:9] == [None if reading is None else frozenset(reading) for reading in readings[:9]]
    # A chain that comes back is trusted only after so many scans, so each of those has its time. Then the stop.
    assert len(lines) == 7 + GOOD_SCANS + 1


def test_the_file_never_passes_its_limit_however_often_the_table_starts(record, monkeypatch, caplog):
    monkeypatch.setattr(recorder_module, "LARGEST", 5000)
    sizes = [record(*["a", "b"] * 10).stat().st_size for _ in range(8)]
    assert (sizes[0] < sizes[1], max(sizes) <= 5000, "move it away" in caplog.text) == (True, True, True)


def test_the_last_of_the_card_is_left_for_the_journal(record, monkeypatch, caplog):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1_000_000))
    assert (record("a").read_bytes(), "nearly full" in caplog.text) == (b"", True)


def test_a_card_that_stalls_ends_the_recording_without_a_gap_or_a_growing_queue(record, monkeypatch, caplog):
    monkeypatch.setattr(recorder_module, "MOST_WAITING", 10)
    ((_, lines),) = runs(record(*"ab" * 50))
    assert ([line.on for line in lines], "did not keep up" in caplog.text) == ([("a",), ("b",)] * 5, True)


def test_another_kind_of_file_or_a_missing_folder_is_left_alone_and_named(record, tmp_path, caplog):
    (other := tmp_path / "journal.db").write_bytes(b"SQLite format 3")
    assert record("a", path=other).read_bytes() == b"SQLite format 3"
    record("a", path=tmp_path / "nowhere/recording.jsonl")
    assert ("holds something else" in caplog.text, "No such file" in caplog.text) == (True, True)
