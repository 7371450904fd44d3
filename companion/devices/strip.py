"""From colours by hole to the bytes that the LED strip takes."""

from collections.abc import Mapping, Sequence
from functools import cache

from companion.boards.wiring import DIE_LEDS


@cache
def _levels(percent: int) -> bytes:
    """Rounded up, so that a faint route does not vanish at a low brightness."""
    return bytes(-(-level * percent // 100) for level in range(256))


class Strip:
    """`order` names what each LED lights, from the Pico outwards."""

    def __init__(self, order: Sequence[str], colour_order: str) -> None:
        self._offsets = {name: 3 * index for index, name in enumerate(order)}
        self._channels = tuple("RGB".index(channel) for channel in colour_order)

    def pack(self, holes: Mapping[str, Sequence[int]], die: Sequence[Sequence[int]], brightness: int) -> bytes:
        data = bytearray(3 * len(self._offsets))
        first, second, third = self._channels
        for name, colour in (*holes.items(), *zip(DIE_LEDS, die, strict=True)):
            offset = self._offsets[name]
            data[offset : offset + 3] = colour[first], colour[second], colour[third]
        return bytes(data.translate(_levels(brightness)))
