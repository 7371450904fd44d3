"""Runs `wahoo` with a fault planted in it. Usage: planted.py FAULT -- ARGUMENTS"""

import itertools
import sys
import time

from companion.cli.main import wahoo
from companion.devices.buzzer import Buzzer
from companion.devices.chain import Chain
from companion.devices.link import Link
from companion.store.journal import Journal


def fail_after(owner, name, calls):
    real, count = getattr(owner, name), itertools.count()

    def failing(*arguments):
        if next(count) >= calls:
            raise RuntimeError("planted")
        return real(*arguments)

    setattr(owner, name, failing)


def jumping_clock():
    real, year = time.time, 365 * 24 * 3600
    started = real()
    time.time = lambda: real() + year * (int(real() - started) % 3 - 1)


FAULTS = {
    "inputs": lambda: fail_after(Chain, "scan", 100),
    "lights": lambda: fail_after(Link, "_ask", 20),
    "storage": lambda: fail_after(Journal, "append", 0),
    "buzzer": lambda: setattr(Buzzer, "play", lambda self, tune: self._tunes.put("no such tune")),
    "clock": jumping_clock,
}
FAULTS[sys.argv[1]]()
wahoo(sys.argv[3:])
