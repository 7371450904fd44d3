"""Where everything is drilled, in millimetres from the plate's top left corner, as seen from above."""

from math import dist, isfinite, sqrt
from typing import NamedTuple

from companion.boards.layout import layout
from companion.boards.wiring import DIE_LEDS, default_led_order
from companion.rules import Board, InvalidError
from companion.template.curves import Box, Point, curved

PITCH = 28.6
MARBLE = 14.0
# A marble must slide freely in its hole, as it stands on the switch.
CLEARANCE = 1.0
LED_HOLE = 4.0
WALL = 1.5
BUTTONS = {"die": 24.0, "undo": 16.0}
# The strip of wood below the board that holds the die's lights and the buttons.
CONSOLE = 56.0
_PIP_SPACING = 13.0
_PIP_PLACES = ((-1, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (1, 1))


class Circle(NamedTuple):
    layer: str
    centre: Point
    diameter: float


class Label(NamedTuple):
    """Centred on `at`."""

    text: str
    at: Point
    size: float

    @property
    def box(self) -> Box:
        """Near enough, in any font."""
        return self.at, 0.6 * self.size * len(self.text), self.size


class Plan(NamedTuple):
    title: str
    width: float
    height: float
    circles: list[Circle]
    labels: list[Label]
    # The LEDs in their order, and the line that is drawn through them.
    route: list[Point]
    wire: list[Point]

    @property
    def longest_hop(self) -> float:
        return max(map(dist, self.route, self.route[1:]))


def led_offset(marble: float) -> float:
    """From a hole's centre to its LED's, along each axis."""
    return ((marble + CLEARANCE) / 2 + WALL + LED_HOLE / 2) / sqrt(2)


def least_pitch(marble: float) -> float:
    """There must be a wall of wood between an LED and the next marble hole, and between two marble holes."""
    return max(2 * led_offset(marble), marble + CLEARANCE + WALL)


def plan(board: Board, pitch: float = PITCH, marble: float = MARBLE) -> Plan:
    if not (isfinite(marble) and 5 <= marble <= 60):
        raise InvalidError(f"A marble of {marble:g} mm is not from 5 to 60 mm. Sizes are in millimetres.")
    if not (isfinite(pitch) and pitch <= 100):
        raise InvalidError(f"A pitch of {pitch:g} mm is more than 100 mm.")
    if pitch < least_pitch(marble):
        raise InvalidError(
            f"A pitch of {pitch:g} mm leaves no wood between the holes for {marble:g} mm marbles. "
            f"Use at least {least_pitch(marble) + 0.05:.1f} mm, or a smaller --marble."
        )
    middle, hole, offset = (board.corner + 3.25) * pitch, marble + CLEARANCE, led_offset(marble)
    side, size = 2 * middle, min(3.2, pitch / 9)
    spots = {name: (middle + x * pitch, middle + y * pitch) for name, (x, y) in layout(board).items()}
    leds = {name: (x + offset, y + offset) for name, (x, y) in spots.items()}
    row = side + CONSOLE / 2 - 6
    for pip, (x, y) in zip(DIE_LEDS, _PIP_PLACES, strict=True):
        leds[pip] = (middle - 45 + x * _PIP_SPACING, row + y * _PIP_SPACING)
    buttons = {"die": (middle + 5, row), "undo": (middle + 50, row)}

    sizes = f"Pitch {pitch:g} mm, holes {hole:g} mm, LEDs {LED_HOLE:g} mm"
    title = f"Wa Hoo, {board.size} board, from above. {sizes}. Numbers give the wiring order."
    circles = [Circle("HOLES", spot, hole) for spot in spots.values()]
    circles += [Circle("LEDS", spot, LED_HOLE) for spot in leds.values()]
    circles += [Circle("BUTTONS", spot, BUTTONS[name]) for name, spot in buttons.items()]
    labels = [Label(name, (x, y - hole / 2 - 0.8 * size), size) for name, (x, y) in spots.items()]
    labels += [Label(pip, (leds[pip][0], leds[pip][1] - 4), 2.4) for pip in DIE_LEDS]
    labels += [Label(f"{name}, {BUTTONS[name]:g} mm", (x, y + 16), 3) for name, (x, y) in buttons.items()]
    labels += [
        Label(str(n), (leds[name][0] + 4.6, leds[name][1] + 2.6), 2.4)
        for n, name in enumerate(default_led_order(board), 1)
    ]
    labels.append(Label(title, (middle, min(7, pitch / 3)), min(4, side / 64)))
    route = [leds[name] for name in default_led_order(board)]
    centres = [(circle.centre, LED_HOLE, LED_HOLE) for circle in circles]
    # Among the die's pips there is no room to swing.
    on_board = len(spots) + 1
    wire = curved(route[:on_board], [*centres, *(label.box for label in labels)], pitch) + route[on_board:]
    return Plan(title, side, side + CONSOLE, circles, labels, route, wire)


def fitting_marble(pitch: float) -> float:
    """The usual marble, or for a tight pitch the largest whole size that fits."""
    return next((size for size in range(int(MARBLE), 5, -1) if least_pitch(size) <= pitch), 5)
