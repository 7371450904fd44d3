"""Runs `wahoo`, but while no sensor changes, repeats the last scan instead of clocking it out of the simulated chips.

That clocking is nine tenths of an idle simulator's work, and the pages' tests are not about it.
"""

from gpiozero.pins.spi import SPISoftware

from companion.cli.main import wahoo
from companion.sim.chips import Chips

real_load, real_transfer = Chips._on_load, SPISoftware.transfer
loaded, last, repeats = None, None, 0


def on_load(chips, high):
    global loaded, repeats
    real_load(chips, high)
    if loaded != (now := (chips._register, chips.plugged)):
        loaded, repeats = now, 0


def transfer(spi, data):
    global last, repeats
    repeats += 1
    if repeats <= 3:
        last = real_transfer(spi, data)
    return last


Chips._on_load, SPISoftware.transfer = on_load, transfer
wahoo()
