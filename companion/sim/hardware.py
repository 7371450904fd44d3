"""A whole simulated table, wired as its config says."""

from companion.boards.wiring import DIE_LEDS
from companion.config.values import Config
from companion.sim.button import Button
from companion.sim.chips import Chips
from companion.sim.pico import Pico
from companion.sim.pins import mock_pins


class Hardware:
    def __init__(self, wiring: Config) -> None:
        self._wiring = wiring
        self.pins = mock_pins()
        self.chips = Chips(self.pins, wiring.pins.load, wiring.sensor_order)
        self._buttons = {name: Button(self.pins.pin(pin)) for name, pin in wiring.pins.buttons.items()}
        self.pico = Pico(len(wiring.led_order))
        if wiring.lights:
            self.pico.start()

    def push(self, button: str, down: bool) -> None:
        self._buttons[button].push(down)

    def leds(self, strip: bytes) -> dict[str, object]:
        """The colours that the LEDs make of the bytes that the firmware wrote."""
        channels = [self._wiring.colour_order.index(channel) for channel in "RGB"]
        colours = {name: [strip[3 * n + c] for c in channels] for n, name in enumerate(self._wiring.led_order)}
        return {
            "holes": {hole: colours[hole] for hole in self._wiring.board.holes},
            "die": [colours[p] for p in DIE_LEDS],
        }

    def close(self) -> None:
        self.pico.stop()
        self.pico.usb.plug(False)
        self.pins.close()
