"""Playing by the buttons and holes alone, with the table's own die. The page is only read, and checked."""

import random
import time

from companion.bots.players import choose_move
from companion.rules import BOARDS, Game, Referee
from companion.rules.position import landing
from tests.support.process import until

COLOURS = ("red", "blue")


class ButtonPlayer:
    """At a table with no sensors. `pi` has `push`. It keeps a game of its own to hold the table's against."""

    def __init__(self, table, pi):
        self.table, self.pi = table, pi
        self.game = Game.new(Referee(), colours=COLOURS)
        self.rolls = self.moves = 0

    def tap(self, button):
        for down in (True, False):
            self.pi.push(button, down)
            time.sleep(0.2)

    def begin(self):
        """Only the page can choose two players. The gesture then starts a game like that one."""
        seq = self.table.post("/api/game", {"colours": COLOURS})["seq"]
        self.pi.push("undo", True)
        time.sleep(0.5)
        self.tap("die")
        self.pi.push("undo", False)
        self.table.wait_for(seq=seq + 1, phase="opening")

    def agree(self):
        game = self.game
        return self.table.wait_for(position=str(game.position), turn=game.turn, phase=game.phase)

    def roll(self):
        time.sleep(0.5)
        seq = self.agree()["seq"]
        self.tap("die")
        state = until(lambda: (state := self.table.state)["seq"] > seq and state, "a roll")
        self.game, self.rolls = self.game.rolled(state["roll"]), self.rolls + 1

    def move(self):
        if self.game.moves:
            move = choose_move("expert", self.game, random.Random(1))
            self.make(move)
            self.game, self.moves = self.game.moved(move), self.moves + 1
        self.agree()

    def make(self, move):
        if len(self.game.moves) == 1:
            time.sleep(2)
            return
        time.sleep(0.3)
        seq = self.table.wait_for(choice=0)["seq"]
        for index in range(1, self.game.moves.index(move) + 1):
            self.tap("die")
            self.table.wait_for(choice=index)
        self.pi.push("die", True)
        self.table.wait_for(seq=seq + 1)
        self.pi.push("die", False)

    def roll_until_a_choice(self):
        self.roll()
        while len(self.game.moves) < 2:
            self.move()
            self.roll()

    def finish(self):
        self.move()
        while not self.game.winners:
            self.roll()
            self.move()
        assert self.table.state["winners"] == list(self.game.winners)
        return f"{self.game.winners[0]} won after {self.rolls} rolls and {self.moves} moves"


class PressPlayer(ButtonPlayer):
    """`pi` has `sense` too."""

    def make(self, move):
        for active in ({landing(move)}, ()):
            self.pi.sense(active)
            time.sleep(0.1)


class PresencePlayer(ButtonPlayer):
    def begin(self):
        self.filled = {hole for colour in COLOURS for hole in BOARDS[48].physical(colour, "B")}
        self.pi.sense(self.filled)
        super().begin()

    def make(self, move):
        self.filled -= {max(self.filled.intersection(BOARDS[48].physical(move.colour, move.origin))), landing(move)}
        self.pi.sense(self.filled)
        time.sleep(0.1)
        self.filled.add(landing(move))
        if move.captures:
            self.filled.add(min(set(BOARDS[48].physical(move.captures, "B")) - self.filled))
        self.pi.sense(self.filled)
