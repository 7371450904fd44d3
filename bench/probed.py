"""`wahoo` with a stopwatch on it. Usage: python -m bench.probed FILE -- ARGUMENTS

It adds "TIME WHAT" lines to FILE, on the monotonic clock that all processes share. While FILE.stall exists, each commit
first stalls for 2 s. The probes only write a line, so the times include a little of their own.
"""

import os
import sys
import time

from bench.frames import is_tumbling
from companion.cli.main import wahoo
from companion.runtime.daemon import Daemon
from companion.sim.chips import Chips
from companion.sim.hardware import Hardware
from companion.store.journal import Journal
from companion.table.events import Button

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def mark(what):
    os.write(LOG, f"{time.monotonic()} {what}\n".encode())


def probe(owner, name, before=lambda *_: None, after=lambda *_: None):
    real = getattr(owner, name)

    def probed(*arguments):
        before(*arguments)
        result = real(*arguments)
        after(*arguments)
        return result

    setattr(owner, name, probed)


def written(strip):
    if any(strip):
        mark("tumble" if is_tumbling(strip) else "frame")


def stall(*_):
    if os.path.exists(f"{sys.argv[1]}.stall"):
        time.sleep(2)


probe(Hardware, "__init__", after=lambda hardware, _: probe(hardware.pico.strip, "publish", before=written))
probe(Daemon, "send", before=lambda _, event: event == Button("die", True) and mark("edge"))
probe(Chips, "_levels", after=lambda _: mark("sensor"))
probe(Journal, "append", before=stall, after=lambda *_: mark("recorded"))
wahoo(sys.argv[3:])
