"""A Pi 5 for the unchanged `wahoo`, without --sim: the real gpiozero and lgpio, over `kernel.c`."""

import ctypes
import mmap
import subprocess
from pathlib import Path

from companion.boards.wiring import default_sensor_order
from companion.config.values import Pins
from companion.rules import BOARDS
from tests.support.process import WAHOO

FILES = {
    "proc/device-tree/model": b"Raspberry Pi 5\0",
    "proc/device-tree/system/linux,revision": bytes.fromhex("00c04170"),
    "dev/gpiochip0": b"gpio-brcmstb",
    "dev/gpiochip4": b"pinctrl-rp1",
    "bin/systemctl": b'#!/bin/sh\necho "systemctl $*"\n',
}


class Wires(ctypes.Structure):
    _fields_ = (
        ("grounded", ctypes.c_uint8 * 64),
        ("rises", ctypes.c_uint32 * 64),
        ("scans", ctypes.c_uint32),
        ("spi_mode", ctypes.c_uint32),
        ("spi_rate", ctypes.c_uint32),
        ("inputs", ctypes.c_uint8 * 64),
    )


class PretendPi:
    """`command` runs `wahoo` on it. It is wired as the default config says, and its SPI starts off."""

    def __init__(self, folder):
        self.folder = folder
        for name, content in (FILES | {"wires": bytes(ctypes.sizeof(Wires))}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        (folder / "bin/systemctl").chmod(0o755)
        with (folder / "wires").open("r+b") as file:
            self.wires = Wires.from_buffer(mmap.mmap(file.fileno(), 0))
        library = folder / "kernel.so"
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-O2", "-o", library, Path(__file__).with_name("kernel.c")], check=True
        )
        self.prefix = ["env", f"PRETEND_PI={folder}", f"LD_PRELOAD={library}", f"PATH={folder / 'bin'}"]
        self.command = [*self.prefix, *WAHOO]
        self.sense(())

    def switch_spi_on(self):
        (self.folder / "dev/spidev0.0").touch()

    def push(self, button, down):
        self.wires.grounded[getattr(Pins(), button)] = down

    def sense(self, active):
        bits = "".join("0" if hole in active else "1" for hole in default_sensor_order(BOARDS[48])) + "1011001"
        ctypes.memmove(self.wires.inputs, int(bits, 2).to_bytes(len(bits) // 8).ljust(64, b"\xff"), 64)
