from collections.abc import Sequence

from companion.faults.fault import Fault
from companion.parsing.words import listed


def stuck(names: Sequence[str]) -> Fault:
    cause = f"The {listed(names, 'and')} {'buttons are' if len(names) > 1 else 'button is'} stuck down"
    return Fault("button-stuck", cause, "free it or check its wires, and use a phone in its place meanwhile")
