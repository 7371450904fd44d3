"""The builder's list, as Markdown: how many parts a board takes, and each hole's chip input and LED."""

from itertools import pairwise
from math import dist

from companion.boards.wiring import END_GROUNDED, INPUTS, chips_for, default_led_order, input_name, inputs_for
from companion.parsing.words import listed
from companion.rules import Board
from companion.template.plan import Plan

# On a 74HC165.
CHIP_PINS = dict(zip(INPUTS, (6, 5, 4, 3, 14, 13, 12, 11), strict=True))


def parts_needed(board: Board) -> str:
    leds, holes = len(default_led_order(board)), board.holes
    return f"Lights take {leds} LEDs. Sensing takes {len(holes)} sensors on {chips_for(holes)} modules."


def markdown_table(head: list[object], rows: list[list[object]]) -> str:
    rule: list[object] = ["---"] * len(head)
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in [head, rule, *rows])


def as_hole_list(board: Board, plan: Plan) -> bytes:
    hops = ["", *(f"{dist(a, b):.0f}" for a, b in pairwise(plan.route))]
    rows: list[list[object]] = []
    for index, name in enumerate(default_led_order(board)):
        letter = INPUTS[index % 8]
        sensor = [index // 8 + 1, letter, CHIP_PINS[letter]] if index < len(board.holes) else ["", "", ""]
        rows.append([name, *sensor, index + 1, hops[index]])
    end = f"On module {chips_for(board.holes)}, ground inputs {listed(END_GROUNDED, 'and')} for the end pattern."
    if spare := [input_name(index) for index in range(len(board.holes), inputs_for(board.holes))]:
        end += f" Leave open, with no sensor: {listed(spare, 'and')}."
    return (
        f"# Holes of {board.title}\n\n{parts_needed(board)}\n{end}\n\n"
        "The default wiring, along the template's route. Any order works after `wahoo calibrate`.\n"
        f"A hop is the distance from the LED before, at a pitch of {plan.pitch:g} mm.\n\n"
        + markdown_table(["hole", "module", "input", "chip pin", "LED", "hop (mm)"], rows)
    ).encode()
