"""The default wiring: one wire past every hole, for the LEDs and for the sensors."""

from companion.boards.board import CENTRE, Board

DIE_LEDS = tuple(f"die-{n}" for n in range(1, 8))
INPUTS = "HGFEDCBA"


def default_sensor_order(board: Board) -> tuple[str, ...]:
    """Once round the track, out and back along each base and home in alternate holes, so that every hop is short."""
    detours: dict[str, list[str]] = {}
    for colour in board.colours:
        path = board.path(colour)
        detours[path[board.corner - 1]] = [f"{colour}-B{n}" for n in (4, 2, 1, 3)]
        detours[path[board.size - 2]] = [f"{colour}-H{n}" for n in (1, 3, 4, 2)]
    detours[f"T{board.size - 2}"].insert(2, CENTRE)
    return tuple(name for n in range(board.size) for name in (f"T{n}", *detours.get(f"T{n}", ())))


def default_led_order(board: Board) -> tuple[str, ...]:
    return (*default_sensor_order(board), *DIE_LEDS)


def input_name(index: int) -> str:
    return f"chip {index // 8 + 1} input {INPUTS[index % 8]}"
