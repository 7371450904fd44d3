"""The pins and the Pico's port, real or simulated."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from companion.config.values import Config
from companion.devices.link import find_pico
from companion.devices.pins import PinFactory, open_pins, require_pi
from companion.store.folder import InUseError, claim

if TYPE_CHECKING:
    from companion.sim.hardware import Hardware


class Wires(NamedTuple):
    pins: PinFactory
    find_port: Callable[[], str | None]
    simulated: "Hardware | None"
    description: str


def real_port(config: Config) -> Callable[[], str | None]:
    return (lambda: config.pico) if config.pico else find_pico


def keep_table_stopped(stack: ExitStack, folder: Path) -> None:
    """For a command that needs the wires to itself. The daemon claims the same folder."""
    try:
        stack.enter_context(claim(folder))
    except InUseError:
        raise click.ClickException(
            "The table is running, and holds the pins. First: sudo systemctl stop wahoo"
        ) from None


def open_wires(stack: ExitStack, config: Config, sim: bool) -> Wires:
    """Raises `NoPinsError`."""
    if sim:
        from companion.sim.hardware import Hardware

        hardware = stack.enter_context(closing(Hardware(config)))
        return Wires(hardware.pins, hardware.pico.usb.port, hardware, "Simulated.")
    require_pi()
    pins = stack.enter_context(closing(open_pins(config.pins.chip)))
    return Wires(pins, real_port(config), None, f"lgpio has GPIO chip {pins.chip}.")
