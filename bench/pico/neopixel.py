"""As much of MicroPython's `neopixel` as firmware 1 uses. Debian's source for MicroPython comes without it."""

from machine import bitstream


class NeoPixel:
    def __init__(self, pin, leds):
        self.pin, self.buf = pin, bytearray(3 * leds)

    def write(self):
        bitstream(self.pin, 0, (400, 850, 800, 450), self.buf)
