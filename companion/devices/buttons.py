"""Push buttons from a pin to ground."""

from collections.abc import Callable, Mapping

from gpiozero import InputDevice

from companion.devices.pins import PinFactory


class Buttons:
    """Reports edges only, as the table times holds itself. A button changes when two scans in a row agree."""

    def __init__(self, factory: PinFactory, pins: Mapping[str, int], on_edge: Callable[[str, bool], None]) -> None:
        """Edges in the same scan are reported in the order of `pins`."""
        self._inputs = {name: InputDevice(pin, pull_up=True, pin_factory=factory) for name, pin in pins.items()}
        self._pins = [(name, device.pin) for name, device in self._inputs.items()]
        self._on_edge = on_edge
        self._last = self.down()
        self._reported = set(self._last)

    def down(self) -> list[str]:
        return [name for name, pin in self._pins if not pin.state]

    def scan(self) -> bool:
        last, self._last = self._last, self.down()
        for name in self._inputs:
            down = name in self._last
            scans_agree, is_news = down == (name in last), down != (name in self._reported)
            if scans_agree and is_news:
                self._reported ^= {name}
                self._on_edge(name, down)
        return self._last != last

    def close(self) -> None:
        for button in self._inputs.values():
            button.close()
