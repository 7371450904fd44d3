"""Where the virtual table's marbles are. Its tabs share them, as they share the sensors under them."""

import threading
import time
from collections.abc import Iterator, Mapping, Set

from msgspec import UNSET, Struct, UnsetType

from companion.rules import Board
from companion.sim.chips import Chips

# Between a marble's leaving one hole and its landing in the next.
STEP = 0.05


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    # The colour in each physical hole.
    holes: dict[str, str]
    # The one of those whose marble is in somebody's hand.
    lifted: str | None = None

    @property
    def resting(self) -> dict[str, str]:
        return {hole: colour for hole, colour in self.holes.items() if hole != self.lifted}


def steps(before: Mapping[str, str], after: Mapping[str, str]) -> Iterator[dict[str, bool]]:
    """What the sensors feel as a tidy hand moves the marbles: a colour at a time, and a victim before its captor."""
    now = dict(before)
    while now != after:
        misplaced = [hole for hole in now if now[hole] != after.get(hole)]
        free = [hole for hole in after if hole not in now]
        colour = after[free[0]] if free else now[misplaced[0]]
        targets = [hole for hole in free if after[hole] == colour]
        if origins := [hole for hole in misplaced if now[hole] == colour][: len(targets) or None]:
            yield dict.fromkeys(origins, False)
        if targets:
            yield dict.fromkeys(targets, True)
        now = {hole: now[hole] for hole in now if hole not in origins} | dict.fromkeys(targets, colour)


class Wood:
    """`chips` is None where the sensors do not feel resting marbles."""

    def __init__(self, chips: Chips | None) -> None:
        self._chips, self._lock = chips, threading.Lock()
        # Until a page has put marbles on it.
        self._layout: Layout | None = None
        self._board: Board | None = None

    def lay(self, board: Board, layout: Layout, was: Layout | UnsetType | None, reseat: Set[str]) -> Layout:
        """Returns the layout after it, which is unchanged if another tab has moved marbles since they were as `was`.

        The holes in `reseat` are emptied first, even if their marbles are to stay. Another board starts bare.
        """
        with self._lock:
            if board != self._board:
                self._board, self._layout = board, None
            if self._layout and was not in (UNSET, self._layout):
                return self._layout
            if chips := self._chips:
                for changes in self._felt(chips, layout.resting, reseat):
                    chips.set_sensors(changes)
                    time.sleep(STEP)
            self._layout = layout
            return layout

    def _felt(self, chips: Chips, after: dict[str, str], reseat: Set[str]) -> Iterator[dict[str, bool]]:
        if self._layout is None:
            yield {hole: hole in after for hole in chips.order}
            return
        if reseat:
            yield dict.fromkeys(reseat, False)
        yield from steps({hole: c for hole, c in self._layout.resting.items() if hole not in reseat}, after)
