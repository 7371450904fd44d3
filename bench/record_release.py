"""What release 0539008 does under the monkey. It imports that release, so `bench.same_as_release` runs it apart.

Each line in is a kind of sensor and a seed, and each line out is that run's log.
"""

import json
import sys
from unittest.mock import patch

from companion import thinker
from companion.cli import launch
from companion.config import Config
from companion.devices import chain, link
from companion.rules import BOARDS
from companion.store import journal
from companion.table import events, lights, setups, snapshot, state, step
from tests.released.adapter import Adapter
from tests.released.monkey import record


class Released(Adapter):
    events, answer = events, staticmethod(thinker.answer)
    fault = {"lights": link.ABSENT, "sensors": chain.BROKEN, "storage": journal.FULL}.get

    def __init__(self, kind, board):
        self.config = Config(BOARDS[board], kind)
        self._resume(journal.Stored(), state.Settings(), 0.0)

    def _resume(self, stored, settings, now):
        with patch("time.monotonic", lambda: now):
            self.table = launch._resumed(self.config, stored, settings)

    def restart(self, now):
        self._resume(journal.Stored(match=self.table.match, seq=self.table.seq), self.table.settings, now)

    def setup(self, request):
        return setups.setup_for(setups.GameRequest(**request), self.table.defaults)

    def advance(self, event, now, throw):
        self.table, effects = step.advance(self.table, event, now, throw)
        return effects

    def wake_at(self):
        return step.wake_at(self.table)

    def snapshot(self):
        return snapshot.snapshot(self.table)

    def frame(self, now):
        return [*lights.frame(self.table, now), lights.lasts(self.table, now)]


def main():
    for line in sys.stdin:
        kind, seed = line.split()
        print(json.dumps(record(Released, kind, int(seed))), flush=True)
