"""The pure table on a virtual clock, with a die that can be scripted and a card that saves at once."""

import random

from companion.config.values import Config
from companion.games.setups import GameRequest, setup_for
from companion.rules import Board, parse_board
from companion.runtime.startup import resume
from companion.runtime.thinker import answer
from companion.store.journal import Stored
from companion.table.events import Button, NewGame, Refuse, Save, Saved, Sensed, Sound, Think, Tick
from companion.table.inputs.kinds import READERS
from companion.table.state import Health, Table
from companion.table.step import advance, wake_at
from companion.table.views import lights
from companion.table.views.prompting import prompt_for
from companion.table.views.snapshot import snapshot
from tests.support.process import hue


class Rig:
    def __init__(self, sensors, position=None, dice=(), *, turn="red", board=48, seed=0, **request):
        """`board` is a name, a description or a `Board`. `dice` are single faces, and two dice take two."""
        board = board if isinstance(board, Board) else parse_board(board)
        defaults = Config(board=board).defaults
        health = Health("ok", "off" if sensors == "none" else "ok")
        self.table = Table(defaults, READERS[sensors], health=health)
        self.now, self._due = 100.0, (None, None)
        self.dice, self.random = list(dice), random.Random(seed)
        self.rows, self.effects = [], []
        self.stalled = self.slow_witted = False
        self.questions = []
        self.active = frozenset()
        if sensors == "press":
            self.send(Sensed(self.active))
        if position or request:
            self.new_game(position=position, turn=turn, **request)
        if sensors == "presence" and self.table.game:
            self.set_up()

    def set_up(self):
        """Put every marble where the game has it."""
        self.sense(off=self.active, on=marbles_of(self.table.game.position))
        self.wait(3)

    def carry(self, origin, target, then=0.5):
        self.sense(off=[origin])
        self.wait(0.3)
        self.sense(on=[target])
        self.wait(then)

    def edges(self, changes, pause=0.2, then=0.5):
        """Such as "-T5 +T8": T5 is emptied, and then T8 filled."""
        for change in changes.split():
            self.wait(pause)
            self.sense(**{"on" if change[0] == "+" else "off": [change[1:]]})
        self.wait(then)

    def restart(self):
        table = self.table
        config = Config(table.board, table.reader.kind)
        self.table = resume(config, Stored(match=table.match, seq=table.seq), table.settings, self.now)
        self.send(Tick())
        if config.has_sensors:
            self.sense()

    def new_game(self, **request):
        self.send(NewGame(setup_for(GameRequest(**request), self.table.defaults)))

    def _throw(self):
        return self.dice.pop(0) if self.dice else self.random.randint(1, 6)

    def send(self, event):
        """Returns the error if the table refuses."""
        self.table, effects = advance(self.table, event, self.now, self._throw)
        self.effects += effects
        rows = [effect.row for effect in effects if isinstance(effect, Save)]
        self.rows += rows
        self.questions += [effect for effect in effects if isinstance(effect, Think)]
        while self.questions and not self.slow_witted:
            self.send(answer(self.questions.pop(0)))
        if rows and not self.stalled:
            self.send(Saved(self.table.seq))
        return next((effect.error for effect in effects if isinstance(effect, Refuse)), None)

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self._wake_at()) <= end:
            self.now = max(self.now, due)
            self.send(Tick())
        self.now = end

    def _wake_at(self):
        if self._due[0] is not self.table:
            self._due = self.table, wake_at(self.table)
        return self._due[1]

    def button(self, name, down):
        self.send(Button(name, down))

    def tap(self, name, seconds=0.1, then=0.5):
        self.button(name, True)
        self.wait(seconds)
        self.button(name, False)
        self.wait(then)

    def sense(self, on=(), off=()):
        self.active = self.active - set(off) | set(on)
        self.send(Sensed(self.active))

    def press(self, *holes, then=0.2):
        for hole in holes:
            self.sense(on=[hole])
            self.wait(0.05)
            self.sense(off=[hole])
            self.wait(then)

    @property
    def state(self):
        return snapshot(self.table, prompt_for(self.table))

    @property
    def position(self):
        return self.state["position"]

    @property
    def red(self):
        return self.position.split()[0].removeprefix("red:")

    @property
    def message(self):
        return self.state["message"]

    @property
    def tunes(self):
        return [effect.tune for effect in self.effects if isinstance(effect, Sound)]

    @property
    def frame(self):
        return lights.frame(prompt_for(self.table), self.now)

    def frames(self, seconds=1.0):
        """What the lights will show if nothing happens."""
        prompt = prompt_for(self.table)
        return [lights.frame(prompt, self.now + n / 25) for n in range(round(25 * seconds))]

    def lit(self, at_least=1):
        return {hole for frame in self.frames() for hole, rgb in frame.holes.items() if max(rgb) >= at_least}

    def hues(self, hole):
        """The colours that one LED goes through, with None for dark."""
        return {hue(frame.holes.get(hole, (0, 0, 0))) for frame in self.frames()}


def marbles_of(position):
    """The colour in each physical hole."""
    sides = ((colour, enumerate(position.marbles(colour))) for colour in position.colours)
    physical = position.board.physical
    return {physical(c, hole)[index if hole == "B" else 0]: c for c, holes in sides for index, hole in holes}


def base(colour, marbles=4):
    return {f"{colour}-B{n + 1}" for n in range(marbles)}
