"""Push buttons from a pin to ground."""

from collections.abc import Callable, Iterable, Mapping

from gpiozero import InputDevice

from companion.devices.pins import PinFactory


class ButtonDebouncer:
    """Reports edges only, as the table times holds itself. A button changes when two scans in a row agree."""

    def __init__(self, names: Iterable[str], on_edge: Callable[[str, bool], None]) -> None:
        """Edges in the same scan are reported in the order of `names`."""
        self._names, self._on_edge = tuple(names), on_edge
        self._last: frozenset[str] | None = None
        self._reported: frozenset[str] = frozenset()

    def take(self, down: frozenset[str]) -> None:
        last, self._last = self._last, down
        if last is None:
            self._reported = down
        elif down != self._reported:
            for name in self._names:
                if (name in down) == (name in last) != (name in self._reported):
                    self._reported ^= {name}
                    self._on_edge(name, name in down)


class Buttons:
    """The buttons, as an input of the scanner. `on_scan` hears each scan before it is debounced."""

    def __init__(
        self,
        factory: PinFactory,
        pins: Mapping[str, int],
        on_edge: Callable[[str, bool], None],
        on_scan: Callable[[frozenset[str]], None] | None = None,
    ) -> None:
        self._inputs = {name: InputDevice(pin, pull_up=True, pin_factory=factory) for name, pin in pins.items()}
        self._pins = [(name, device.pin) for name, device in self._inputs.items()]
        self._debouncer, self._on_scan = ButtonDebouncer(pins, on_edge), on_scan
        self._last: list[str] = []
        self.scan()
        # These get no edge until they are let go.
        self.held_at_start = tuple(self._last)

    def down(self) -> list[str]:
        return [name for name, pin in self._pins if not pin.state]

    def scan(self) -> bool:
        last, self._last = self._last, self.down()
        down = frozenset(self._last)
        if self._on_scan:
            self._on_scan(down)
        self._debouncer.take(down)
        return self._last != last

    def close(self) -> None:
        for button in self._inputs.values():
            button.close()
