"""The real firmware source, run in a thread with stand-ins for what MicroPython and the Pico provide."""

import builtins
import time
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace

from companion.devices import firmware
from companion.sim.usb import Usb
from companion.threads.broadcast import Broadcast
from companion.threads.worker import Worker


class _PowerCutError(Exception):
    pass


class _Timer:
    """As in MicroPython, its callback runs while the program waits for input."""

    def __init__(self) -> None:
        self._callback: Callable[[object], None] | None = None
        self._period = self._due = 0.0

    def init(self, period: int, callback: Callable[[object], None]) -> "_Timer":
        self._callback, self._period = callback, period / 1000
        self._due = time.monotonic() + self._period
        return self

    def deinit(self) -> None:
        self._callback = None

    def run_if_due(self) -> None:
        if self._callback and time.monotonic() >= self._due:
            self._due = time.monotonic() + self._period
            self._callback(self)


class Pico(Worker):
    def __init__(self, leds: int) -> None:
        super().__init__("simulated Pico")
        self.usb = Usb()
        # What the LEDs hold, in the order of the bytes on their data wire.
        self.strip = Broadcast(bytes(3 * leds))
        self._resetting = False
        self._timer = _Timer()

    def reset(self) -> None:
        self._resetting = True

    def work(self) -> None:
        modules = self._modules()
        names = vars(builtins) | {"__import__": lambda name, *_: modules[name]}
        while not self.stopping.is_set():
            self._resetting = False
            with suppress(_PowerCutError):
                firmware.load("main", __builtins__=names).main()

    def _poll(self, milliseconds: int) -> bool:
        if self._resetting or self.stopping.is_set():
            raise _PowerCutError
        self._timer.run_if_due()
        return self.usb.wait(milliseconds / 1000)

    def _readline(self, limit: int) -> bytes:
        line = b""
        while len(line) < limit and not line.endswith(b"\n"):
            if self._poll(50):
                line += self.usb.read_to_newline(limit - len(line))
        return line

    def _bitstream(self, _pin: object, _encoding: int, _timing: object, data: bytes) -> None:
        held = self.strip.value
        self.strip.publish(bytes(data[: len(held)]) + held[len(data) :])

    def _modules(self) -> dict[str, object]:
        console = SimpleNamespace(buffer=SimpleNamespace(readline=self._readline, write=self.usb.write))
        return {
            "wire": firmware.wire,
            "sys": SimpleNamespace(stdin=console, stdout=console),
            "gc": SimpleNamespace(collect=lambda: None),
            "micropython": SimpleNamespace(native=lambda function: function),
            "machine": SimpleNamespace(
                Pin=type("Pin", (), {"OUT": 1, "__init__": lambda *_: None}),
                Timer=self._timer.init,
                WDT=lambda timeout: SimpleNamespace(feed=lambda: None),
                bitstream=self._bitstream,
            ),
        }
