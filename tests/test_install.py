"""Installed outside the checkout, the package has all that the virtual table needs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.process import lit
from tests.support.repl_pico import ReplPico

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def check_the_virtual_table(table):
    table.tap("die")
    table.wait_for(phase="opening")
    table.wait_for_leds(lambda leds: "red-B1" in lit(leds))
    for path in ("/", "/sim"):
        files = re.findall(r'(?:href|src)="(/[^"]+)"', table.open("GET", path).read().decode())
        assert {table.open("GET", file).status for file in files} == {200}
    table.stop()


@pytest.mark.slow
def test_installed_from_git_and_then_from_a_wheel_the_command_runs_the_virtual_table(tmp_path, start, program):
    copy, wahoo = tmp_path / "copy", tmp_path / "venv/bin/wahoo"
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv"]
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    git = [program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All of it"]):
        run(*git, *arguments, cwd=copy)
    run(sys.executable, "-m", "build", "--outdir", tmp_path, copy)
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    run(*pip, "install", "--no-compile", f"git+{copy.as_uri()}")
    shutil.rmtree(copy)
    check_the_virtual_table(start(command=[wahoo], cwd=tmp_path))

    # The dependencies stay.
    run(*pip, "uninstall", "--yes", "wahoo-companion")
    run(*pip, "install", "--no-compile", f"{next(tmp_path.glob('*.whl'))}[flash]")
    check_the_virtual_table(start("--state-dir", tmp_path / "other", command=[wahoo], cwd=tmp_path))
    (tmp_path / "pico").mkdir()
    pico = ReplPico(tmp_path / "pico")
    pico.start()
    run(wahoo, "flash", "--port", pico.usb.port(), cwd=tmp_path)
    pico.stop()
    assert (tmp_path / "pico/main.py").read_bytes() == (ROOT / "firmware/main.py").read_bytes()
