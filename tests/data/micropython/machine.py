"""Stands in for the Pico's `machine` under MicroPython's Unix port, and reports on standard error."""

import _thread
import sys
import time
from binascii import hexlify


class Pin:
    OUT = 1

    def __init__(self, number, mode):
        pass


class WDT:
    def __init__(self, timeout):
        sys.stderr.write(f"watchdog {timeout}\n")

    def feed(self):
        sys.stderr.write("fed -\n")


class Timer:
    """The Unix port runs nothing during a read, so a thread does."""

    def __init__(self, period, callback):
        _thread.start_new_thread(self._run, (period, callback))

    def _run(self, period, callback):
        while True:
            time.sleep_ms(period)
            callback(self)

    def deinit(self):
        pass


def bitstream(pin, encoding, timing, data):
    sys.stderr.write("strip " + hexlify(data).decode() + "\n")
