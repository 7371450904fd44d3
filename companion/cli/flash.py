"""`wahoo flash`: put this release's firmware on the Pico."""

import importlib
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import click

from companion.cli.options import config_option, missing_extra
from companion.cli.wires import real_port
from companion.config.file import default_path
from companion.devices import firmware
from companion.devices.link import LinkError, firmware_version
from companion.rules import InvalidError
from companion.runtime.startup import load_config

COMES_BACK_WITHIN = 10.0
NO_PICO = (
    "No Pico with MicroPython is plugged in. Check that the USB cable carries data. On a new Pico, hold BOOTSEL as you "
    "plug it in, and copy MicroPython's .uf2 file from micropython.org onto the drive that appears."
)


@click.command()
@click.option("--port", help="The Pico's serial port. Default: the config's, or found by its USB id.")
@config_option
def flash(port: str | None, config_path: Path | None) -> None:
    """Copy the firmware to the Pico with mpremote, and check its version."""
    try:
        importlib.import_module("mpremote")
        find_port = (lambda: port) if port else real_port(load_config(config_path or default_path()))
    except ImportError as error:
        raise missing_extra(error, "flash") from None
    except InvalidError as error:
        raise click.ClickException(str(error)) from None
    if not _present(find_port):
        raise click.ClickException(NO_PICO)

    # A Pico that has shown a frame has its watchdog armed, which would fire in mid-copy. Only a reset disarms it.
    _mpremote(find_port, "reset")
    # main.py goes last, so that an interrupted first copy leaves nothing that runs.
    _mpremote(find_port, "cp", str(firmware.FOLDER / "wire.py"), str(firmware.FOLDER / "main.py"), ":", "+", "reset")
    try:
        version = firmware_version(find_port)
    except LinkError as error:
        raise click.ClickException(f"The files were copied, but the firmware did not start. {error.fault}") from None
    if version != firmware.wire.FIRMWARE:
        raise click.ClickException(
            f"The Pico runs firmware {version}, not {firmware.wire.FIRMWARE}. Replug it and try again."
        )
    click.echo(f"The Pico on {find_port()} runs firmware {version}.")


def _present(find_port: Callable[[], str | None]) -> bool:
    return Path(find_port() or "/nonexistent").exists()


def _mpremote(find_port: Callable[[], str | None], *commands: str) -> None:
    """Run commands that end in a reset, and wait for the Pico to come back."""
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{find_port()}", *commands]
    try:
        done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=60)
    except subprocess.TimeoutExpired:
        raise click.ClickException("The Pico stopped answering mpremote. Replug it and try again.") from None
    if done.returncode:
        said = (done.stderr.strip() or done.stdout.strip() or "nothing").splitlines()[-1]
        raise click.ClickException(
            f"mpremote failed ({said}). Stop the table if it is running (sudo systemctl stop wahoo), or replug."
        )
    time.sleep(1)
    deadline = time.monotonic() + COMES_BACK_WITHIN
    while not _present(find_port):
        if time.monotonic() > deadline:
            raise click.ClickException("The Pico did not come back after its reset. Replug it and try again.")
        time.sleep(0.1)
    time.sleep(0.5)  # udev gives the port its group a moment after it appears.
