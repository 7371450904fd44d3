"""Both promises. Release 0539008 itself made everything in the folder of that name, but for `program.py`."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from companion.boards.wiring import default_sensor_order
from companion.bringup.calibration import Progress
from companion.runtime.startup import load_config
from companion.store.code import stored_code

RELEASED = Path(__file__).with_name("0539008")
EXPORTS = sorted((RELEASED / "exports").iterdir())


def exported(table, number):
    with table.open("GET", f"/api/games/{number}") as response:
        return response.read()


def only_the_fields_of(old, new):
    """Fields may be added, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict) and old:
        return {key: only_the_fields_of(old[key], new[key]) for key in old}
    if isinstance(old, list) and isinstance(new, list):
        return [only_the_fields_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_a_program_written_for_the_released_rules_prints_the_same():
    printed = subprocess.check_output([sys.executable, RELEASED / "program.py"], text=True)
    # Options and rule sets may be added.
    printed = re.sub(r"(finished_player='\w+'),[^)]*", r"\1", printed)
    printed = re.sub(r"traditional, pressman, [^.]*", "traditional or pressman", printed)
    assert printed == (RELEASED / "program.txt").read_text()


def test_a_released_state_folder_and_config_give_the_same_answers_and_exports(start, tmp_path):
    folder = shutil.copytree(RELEASED / "state", tmp_path / "released")
    table = start("--config", RELEASED / "config.toml", "--state-dir", folder)
    for path, answer in json.loads((RELEASED / "answers.json").read_text()).items():
        assert only_the_fields_of(answer, table.get(path)) == answer
    assert [exported(table, export.stem) for export in EXPORTS] == [export.read_bytes() for export in EXPORTS]
    assert stored_code(folder) == "BCDF2345"


def test_released_exports_come_back_byte_for_byte(start):
    table = start()
    assert len(EXPORTS) == 4
    for export in EXPORTS:
        assert exported(table, table.post("/api/games", export.read_bytes())["id"]) == export.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_released_config_keeps_its_wiring(tmp_path, encoding):
    (tmp_path / "config.toml").write_text((RELEASED / "config.toml").read_text("utf-8"), encoding)
    config = load_config(tmp_path / "config.toml")
    assert (config.colour_order, config.pins.die, config.web.names) == ("RGB", 5, ("table.lan",))
    assert config.sensor_order == default_sensor_order(config.board)[::-1]


def test_a_released_calibration_goes_on():
    progress = msgspec.json.decode((RELEASED / "state/calibration.json").read_bytes(), type=Progress)
    assert (progress.board, progress.sensors) == (48, {"T0": [3], "T1": []})
