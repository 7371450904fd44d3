"""gpiozero's mock pins, made fit to run for hours."""

from collections.abc import Callable
from time import monotonic
from typing import Protocol

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.devices.pins import PinFactory


class Pin(MockPWMPin):  # type: ignore[misc]
    """Tells `on_edge` of each change, where the stock pin keeps them all, 21 kB for each scan."""

    on_edge: Callable[[bool], None] | None = None
    on_read: Callable[[], None] | None = None
    _state: float

    def _get_state(self) -> float:
        if self.on_read:
            self.on_read()
        return self._state

    def _change_state(self, value: float) -> bool:
        if self._state == value:
            return False
        self._state, self._last_change = value, monotonic()
        if self.on_edge:
            self.on_edge(bool(value))
        return True


class MockPins(PinFactory, Protocol):
    def pin(self, number: int) -> Pin: ...


def mock_pins() -> MockPins:
    # The software SPI bus takes the default factory, whichever one it is given.
    pins: MockPins = MockFactory(pin_class=Pin)
    Device.pin_factory = pins
    return pins
