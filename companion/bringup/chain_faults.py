"""What one raw scan says about the sensor chain's wiring. Each link is pulled down, so a break reads as zeros."""

from typing import NamedTuple

from companion.boards.wiring import END_GROUNDED, END_PATTERN, UNUSED, input_name, inputs_for
from companion.faults.fault import Fault

# One more than the largest board has, so as to find the end of any chain that is longer than it should be.
MOST_CHIPS = 36
_PATTERN = int(END_PATTERN, 2)


class Diagnosis(NamedTuple):
    chips: int
    fault: Fault | None = None


def diagnose(scan: bytes, wanted: int, load_pin: int) -> Diagnosis:
    """`scan` is `MOST_CHIPS` bytes and one more, and `wanted` the number of chips that the board needs."""
    if not any(scan):
        cure = "check the cable from the Pi to chip 1: its 3.3 V, its ground, and DATA to GPIO 9"
        return Diagnosis(0, Fault("data-low", "No chip answers: the data line is always low", cure))
    if set(scan) == {0xFF}:
        cure = (
            f"check the last chip's end pattern, CLOCK to GPIO 11, LOAD to GPIO {load_pin}, and the pull-down on DATA. "
            "With --watch, try a sensor on each chip: look for a break just before the first that is silent"
        )
        return Diagnosis(0, Fault("data-high", "The data line is always high", cure))
    if scan[-1] == 0:
        chips = len(scan.rstrip(b"\0"))
        if scan[chips - 1] & 0x7F == _PATTERN and chips == wanted:
            cure = f"on chip {chips}, link the far DATA pin to 3.3 V"
            return Diagnosis(chips, Fault("end-open", "The chain's far end is not tied high", cure))
        if chips < wanted:
            cure = f"if there are more, check the cable from chip {chips} to chip {chips + 1}, and that chip's power"
            return Diagnosis(chips, Fault("chain-short", f"The chain stops after chip {chips} of {wanted}", cure))
    else:
        chips = max(1, len(scan.rstrip(b"\xff")))
    if chips != wanted and scan[chips - 1] & 0x7F == _PATTERN:
        cause = f"The chain has {chips} chips, and this board needs {wanted}"
        return Diagnosis(chips, Fault("chain-length", cause, "check 'board' in the config, or the number of modules"))
    found = f"{scan[wanted - 1] & 0x7F:07b}"
    if found != END_PATTERN:
        cause = f"Chip {wanted}'s spare inputs read {found}, not {END_PATTERN}"
        cure = f"on that chip, ground inputs {', '.join(END_GROUNDED)}, and leave the other spare ones open"
        if chips < wanted:  # Chips that are not clocked read as ones, like chips with nothing active.
            cure += f". If that is done, check CLOCK and LOAD past chip {chips}, and that there are {wanted} chips"
        return Diagnosis(min(chips, wanted), Fault("end-pattern", cause, cure))
    if scan[wanted] != 0xFF:
        cure = "link its far DATA pin to 3.3 V, and to nothing else"
        return Diagnosis(wanted, Fault("chain-long", f"Something follows chip {wanted}", cure))
    return Diagnosis(wanted)


def active_inputs(scan: bytes, chips: int, order: tuple[str, ...]) -> list[str]:
    """Each input that is pulled low, with the hole that the config has on it."""
    bits = "".join(f"{byte:08b}" for byte in scan[:chips])
    holes = (*order, *[UNUSED] * (inputs_for(order) - len(order)))
    return [f"{input_name(n)} ({hole})" for n, (hole, bit) in enumerate(zip(holes, bits, strict=False)) if bit == "0"]
