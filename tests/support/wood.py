"""Wood, sensors and wires on a virtual clock: what lies between a hand and the pure table."""

import heapq
import itertools
from typing import NamedTuple

from companion.devices.chain import Debouncer
from companion.devices.scanner import QUIET_AFTER_SCANS, QUIET_SCAN_EVERY, SCAN_EVERY, SHORTEST_GAP
from companion.table.events import Sensed
from tests.support.process import hue

HALL_SAMPLES_EVERY = 0.05


class Light(NamedTuple):
    colour: str | None
    white: bool
    blinks: bool
    steady: bool


class Wood:
    """A Hall sensor samples at 20 Hz on its own beat, a switch follows at once, and the real debouncer scans both."""

    def __init__(self, rig, rng):
        self.rig, self.rng = rig, rng
        self.hall = rig.table.reader.kind == "presence"
        self._beats = {hole: rng.uniform(0, HALL_SAMPLES_EVERY) for hole in rig.table.board.holes}
        self._true, self._outputs = set(rig.active), set(rig.active)
        self._agenda, self._order, self._scans_left = [], itertools.count(), 0
        self._debouncer = Debouncer(self._read, lambda health: None)
        self._last_scan = rig.now
        # Every change that the table was told of: (hole, active).
        self.trace = []
        self._scan_soon()
        self.pause(0.5)

    def later(self, seconds, action):
        heapq.heappush(self._agenda, (self.rig.now + seconds, next(self._order), action))

    def pause(self, seconds):
        end = self.rig.now + seconds
        while self._agenda and self._agenda[0][0] <= end:
            when, _, action = heapq.heappop(self._agenda)
            self.rig.wait(max(0, when - self.rig.now))
            action()
        self.rig.wait(end - self.rig.now)

    def touch(self, hole, active):
        """One time in three the marble or the contact bounces first: up to 60 ms for a marble, 8 ms for a switch."""
        for _ in range(self.rng.choice((0, 0, 0, 0, 1, 2))):
            for state in (active, not active):
                self.set(hole, state)
                self.pause(self.rng.uniform(0.0005, 0.015 if self.hall else 0.002))
        self.set(hole, active)

    def set(self, hole, active):
        (self._true.add if active else self._true.discard)(hole)
        if self.hall:
            self.later((self._beats[hole] - self.rig.now) % HALL_SAMPLES_EVERY, lambda: self._sample(hole))
        else:
            self._sample(hole)

    def _sample(self, hole):
        if (hole in self._true) != (hole in self._outputs):
            self._outputs ^= {hole}
            self._scan_soon()

    def _is_quiet(self):
        return self.rig.now > self._last_scan + QUIET_AFTER_SCANS * SCAN_EVERY

    def _scan_soon(self):
        """Scans that can see no change are left out, for speed."""
        if not self._scans_left:
            self.later(-self.rig.now % (QUIET_SCAN_EVERY if self._is_quiet() else SCAN_EVERY), self._scan)
        self._scans_left = 2

    def _scan(self):
        self._debouncer.take(frozenset(self._outputs))
        self._scans_left -= 1
        gap, self._last_scan = SHORTEST_GAP if self._is_quiet() else SCAN_EVERY, self.rig.now
        if self._scans_left:
            self.later(gap, self._scan)

    def _read(self, active):
        self.trace += [(hole, hole in active) for hole in sorted(active ^ self.rig.active)]
        self.rig.active = active
        self.rig.send(Sensed(active))

    def look(self):
        """Watch the lights for half a second: a `Light` for each hole that reaches full brightness."""
        frames = []
        for _ in range(2):
            frames.append(self.rig.frame.holes)
            self.pause(0.25)
        seen = {}
        for hole in sorted(set().union(*frames)):
            shades = [frame.get(hole, (0, 0, 0)) for frame in frames]
            if hues := {hue(shade) for shade in shades if max(shade) == 255}:
                colour = min((name.removesuffix(" seat") for name in hues - {"white"}), default=None)
                blinks = len(hues) > 1 or min(map(max, shades)) < 50
                seen[hole] = Light(colour, "white" in hues, blinks, shades[0] == shades[1])
        return seen
