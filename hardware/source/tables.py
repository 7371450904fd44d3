"""The tables: each hole's wiring, the power budget and the parts lists."""

from math import ceil

from companion.boards.board import BUILT_IN
from companion.boards.wiring import END_GROUNDED, chips_for, default_led_order
from companion.devices.firmware import wire
from companion.rules import BOARDS, Board
from companion.template.hole_list import markdown_table
from companion.template.plan import BUTTONS, LED_HOLE, MARBLE, plan
from hardware.source import mounts

# Name, part number, how many, and an estimate in US dollars for each.
Line = tuple[str, str, int, float]


def _marbles(board: Board) -> int:
    return board.seats * board.marbles


def power() -> str:
    boards = BUILT_IN.values()
    counts = [len(default_led_order(board)) for board in boards]
    pull_up = 3.3 / 10

    def pulled(board: Board, inputs: int) -> float:
        """Each chip has a link before it, and the last has one after it too."""
        return pull_up * (inputs + len(END_GROUNDED) + chips_for(board.holes) + 1)

    def row(what: str, values: list[float]) -> list[object]:
        return [what, *(f"{value:.0f}" for value in values)]

    rows = [
        row("LEDs, dark", [leds * wire.DARK_MA for leds in counts]),
        row(
            "LEDs, all white, if nothing limited them",
            [leds * (wire.DARK_MA + 3 * wire.CHANNEL_MA) for leds in counts],
        ),
        row("**LEDs, the most that the firmware allows**", [wire.BUDGET_MA] * len(boards)),
        row("3.3 V: every marble on a Hall sensor", [pulled(board, _marbles(board)) for board in boards]),
        row("**3.3 V: every input low**", [pulled(board, len(board.holes)) for board in boards]),
    ]
    return f"""# Power budget

Calculated, not measured, in milliamps.

{markdown_table(["load", *(f"{name} board" for name in BUILT_IN)], rows)}
The LEDs have their own 5 V 3 A supply and a 2 A fuse. We reckon {wire.DARK_MA} mA for each LED, and
{wire.CHANNEL_MA} mA more for each colour at full. The limit is the same for every board, so a
larger one needs no larger supply.

The Pi's 3.3 V pin feeds the sensors: {pull_up:.2f} mA for each 10 kΩ resistor that has the supply across it, which
is each low input, the end pattern's three and each chain link. The chips and Hall sensors themselves add little.
The Pi's own supply also feeds the Pico, over USB.
"""


def _builds(board: Board) -> dict[str, tuple[list[Line], str]]:
    holes, leds, modules = len(board.holes), len(default_led_order(board)), chips_for(board.holes)
    plans = [plan(each) for each in BOARDS.values()]
    plate = "{} by {} mm ({} by {} for 56)".format(
        *(ceil(side) for each in plans for side in (each.width, each.height))
    )
    hops = "{} mm apart ({} for 56)".format(*(ceil(each.longest_hop / 10) * 10 for each in plans))
    basic: list[Line] = [
        ("Raspberry Pi Zero 2 W with header, or any later Pi", "SC0721", 1, 19),
        ("Its power supply, and a 16 GB card", "any", 1, 18),
        (f"Die button, normally open, for a {BUTTONS['die']:g} mm hole in up to 5 mm of wood", "Sanwa OBSN-24", 1, 3),
        (f"Undo button, normally open, for a {BUTTONS['undo']:g} mm hole", "any", 1, 2),
        ("Passive piezo buzzer, with 330 Ω (optional)", "TDK PS1240P02BT", 1, 1),
        ("Jumper wires with sockets", "any", 6, 0.15),
    ]
    lights: list[Line] = [
        (f"Top plate: {mounts.TOP_PLATE:g} mm plywood, {plate}, with 40 mm battens for feet", "", 1, 15),
        ("Raspberry Pi Pico, with a micro-USB data cable (and an OTG adapter for a Zero)", "SC0915", 1, 9),
        (f"WS2812B pixels on wires, 5 V, at least {hops}", "any", leds, 0.25),
        ("Level shifter", "TI SN74AHCT125N", 1, 0.7),
        ("Enclosed 5 V 3 A supply that shuts down in a short", "Mean Well GST18A05-P1J", 1, 14),
        ("For that supply: an IEC mains cord, and a 5.5 by 2.1 mm socket rated for 2 A or more", "any", 1, 5),
        ("2 A fuse, 5 by 20 mm, and an in-line holder", "Littelfuse 0217002.MXP", 1, 3),
        ("1000 µF 10 V capacitor", "Panasonic EEU-FR1A102", 1, 0.8),
        ("For the shifter: stripboard, a 14-pin socket, 330 Ω, 10 kΩ and 100 nF", "any", 1, 2),
        ("A terminal block, 2 m of 0.5 mm² wire, clear hot glue, wood screws", "any", 1, 8),
        (f"Marbles, {MARBLE:g} mm, four of each colour (not for `presence`)", "", _marbles(board), 0.3),
    ]
    chain: list[Line] = [
        ("Shift register, with a 16-pin socket", "TI SN74HC165N", modules, 1),
        ("10 kΩ resistor", "Yageo CFR-25JB-52-10K", 9 * modules + 1, 0.03),
        ("100 Ω resistor", "Yageo CFR-25JB-52-100R", 2, 0.1),
        ("100 nF capacitor, 2.5 mm pitch", "Vishay K104K15X7RF5TL2", modules, 0.15),
        ("Stripboard of 16 strips by 24 holes, and 20 header pins", "any", modules, 1.2),
        ("Five-way cable with sockets, 20 cm", "any", modules, 0.6),
        ("Single leads with sockets, for J3, J4 and J5", "any", 10 * modules, 0.08),
        ("Thin stranded wire, metres", "any", holes // 3, 0.25),
    ]
    press: list[Line] = [
        ("Tactile switch", "Omron B3F-1000", holes, 0.25),
        (f"Base plate: {mounts.BASE_PLATE:g} mm plywood, {plate}", "", 1, 8),
    ]
    presence: list[Line] = [
        ("Hall sensor: the AJ, in TO-92", "TI DRV5032AJLPG", holes, 0.6),
        ("100 nF capacitor, one at each sensor", "Vishay K104K15X7RF5TL2", holes, 0.1),
        (f"N35 disc magnet, {mounts.MAGNET:g} by {mounts.MAGNET_THICK:g} mm", "any", _marbles(board), 0.25),
        (f"Hardwood dowel, {MARBLE:g} mm by 1.2 m, paint and epoxy", "", 1, 14),
    ]
    return {
        "Buttons and a phone": (basic, "1 to 2"),
        "Add lights": (lights, "8 to 12"),
        "Add `press` sensors": (chain + press, "20 to 28"),
        "Or add `presence` sensors": (chain + presence, "26 to 34"),
    }


def parts() -> str:
    small, large = (_builds(board) for board in BOARDS.values())
    text = f"""# Parts

**Costs and hours are estimates**, in US dollars without shipping: nobody has ordered these or timed a build. The part
numbers are examples. Each matches its description in other projects' published parts lists, but **none has been
checked with its maker or for stock**: read the seller's description as you order, and buy a few spares of the small
things. Each build needs those above it.

Tools: a soldering iron, a glue gun, a multimeter, and a drill, best in a stand. Twist bits: 2, 3, {LED_HOLE:g} and
{mounts.MAGNET:g} mm. Forstner bits: {mounts.HOLE:g}, {BUTTONS["undo"]:g} and {BUTTONS["die"]:g} mm.
"""
    for title, (lines, hours) in small.items():
        rows: list[list[object]] = [
            [name, number, count, more, f"{each:.2f}"]
            for (name, number, count, each), (_, _, more, _) in zip(lines, large[title][0], strict=True)
        ]
        totals = [sum(count * each for _, _, count, each in build[title][0]) for build in (small, large)]
        text += f"\n## {title}\n\n{markdown_table(['part', 'number', '48 board', '56 board', 'each (estimate)'], rows)}"
        text += f"\nEstimate: ${totals[0]:.0f} for the 48 board or ${totals[1]:.0f} for the 56, and {hours} hours.\n"
    return text + _other_boards()


def _other_boards() -> str:
    rows: list[list[object]] = []
    for name, board in BUILT_IN.items():
        drawing, holes = plan(board), board.holes
        plate = f"{ceil(drawing.width)} by {ceil(drawing.height)}"
        rows.append([name, plate, len(drawing.route), len(holes), chips_for(holes), _marbles(board)])
    return f"""
## Other boards

The parts are the same, in other numbers. `wahoo template --board` gives these for [your own board](../docs/boards.md).

{markdown_table(["board", "plate (mm)", "LEDs", "sensors", "modules", "marbles or pawns"], rows)}"""
