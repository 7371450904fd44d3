"""This release, as the monkey drives it."""

from companion.config.values import Config, Settings
from companion.faults import lights, sensors, storage
from companion.games.setups import GameRequest, setup_for
from companion.rules import BOARDS
from companion.runtime import startup, thinker
from companion.store.journal import Stored
from companion.table import events, step
from companion.table.views.lights import frame, frame_interval
from companion.table.views.prompting import prompt_for
from companion.table.views.snapshot import snapshot
from tests.released.adapter import Adapter


class Current(Adapter):
    events, answer = events, staticmethod(thinker.answer)
    fault = {"lights": lights.ABSENT, "sensors": sensors.BROKEN, "storage": storage.not_saving(storage.FULL)}.get

    def __init__(self, kind, board):
        self.config = Config(BOARDS[board], kind)
        self._become(startup.resume(self.config, Stored(), Settings(), 0.0))

    def _become(self, table):
        self.table, self.prompt = table, prompt_for(table)

    def restart(self, now):
        stored = Stored(match=self.table.match, seq=self.table.seq)
        self._become(startup.resume(self.config, stored, self.table.settings, now))

    def setup(self, request):
        return setup_for(GameRequest(**request), self.table.defaults)

    def advance(self, event, now, roll_die):
        table, effects = step.advance(self.table, event, now, roll_die)
        self._become(table)
        return effects

    def wake_at(self):
        return step.wake_at(self.table)

    def snapshot(self):
        return snapshot(self.table, self.prompt)

    def frame(self, now):
        return [*frame(self.prompt, now), frame_interval(self.prompt, now)]
