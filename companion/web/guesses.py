"""The limit on wrong guesses at the table code."""

from collections import deque
from math import ceil
from typing import NamedTuple

WINDOW = 60.0
MOST_EACH = 10
# One guesser can take many addresses.
MOST_IN_ALL = 60


class _Guess(NamedTuple):
    time: float
    address: str
    offered: str


class Guesses:
    def __init__(self) -> None:
        self._wrong: deque[_Guess] = deque()
        self._proven: deque[tuple[str, str]] = deque(maxlen=256)

    def wait(self, address: str, offered: str, right: bool, now: float) -> int:
        """Seconds until this address may have an answer, or 0 for now.

        Past the limit the right code must wait too, or guessing could go on at full speed. That spares an address
        that has already shown this code, so that a guesser cannot lock the family out. A seat's code spares no other.
        """
        while self._wrong and self._wrong[0].time <= now - WINDOW:
            self._wrong.popleft()
        if right and (address, offered) in self._proven:
            return 0
        own = [guess for guess in self._wrong if guess.address == address]
        if len(own) >= MOST_EACH or len(self._wrong) >= MOST_IN_ALL:
            return max(1, ceil((own if len(own) >= MOST_EACH else self._wrong)[0].time + WINDOW - now))
        if right:
            self._proven.append((address, offered))
        elif all(guess.offered != offered for guess in own):  # A phone with an old code is not guessing.
            self._wrong.append(_Guess(now, address, offered))
        return 0
