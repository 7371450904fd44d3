"""Whole games by clumsy hands on a virtual clock: python -m bench.fumbling [GAMES]"""

import random
import sys
from collections import Counter
from itertools import product
from multiprocessing import Pool

from companion.games.entries import Rolled
from companion.rules import BOARDS
from companion.rules.ruleset import RULE_SETS
from companion.table.observation import WhichHole, WhichMarble
from tests.support.hands import Lifting, Pressing, StuckError, shape
from tests.support.rig import Rig, marbles_of
from tests.support.wood import Wood

SEATINGS = [
    {"colours": ["red", "blue"]},
    {"colours": ["red", "yellow", "green"]},
    {"teams": False},
    {"teams": True},
]
SETTINGS = list(product(SEATINGS, BOARDS, RULE_SETS))
MOST_ASKED = 1 / 200


class WrongMoveError(Exception):
    pass


class Evening(Rig):
    """One game. Beside the table's game runs the one that the players mean, and each roll compares the two."""

    def __init__(self, sensors, seed):
        self.rng, self.tally = random.Random(f"{sensors} {seed}"), Counter(games=1)
        self.turns, self.meant, self._asking = [], None, False
        seating, board, rules = SETTINGS[seed % len(SETTINGS)]
        super().__init__(sensors, turn=None, board=board, seed=seed, rules=rules, **seating)
        self.meant = self.table.game
        self.wood = Wood(self, self.rng)
        self.hands = (Lifting if sensors == "presence" else Pressing)(self.wood, self.rng, self.tally)

    def send(self, event):
        super().send(event)
        rows, self.rows, self.effects = self.rows, [], []
        for row in rows:
            if isinstance(row.entry, Rolled):
                self._rolled(row)
        notice = self.table.notice
        asking = isinstance(self.table.reader.observe(self.table).progress, WhichHole | WhichMarble) or bool(
            notice and "again" in notice.text and notice.holes
        )
        self.tally["asked"] += asking and not self._asking
        self._asking = asking

    def _rolled(self, row):
        rolled = self.meant.rolled(row.entry.face)
        if self.table.game != rolled:
            raise WrongMoveError(f"the players meant {rolled.position}, the table has {self.table.game.position}")
        move = self.rng.choice(rolled.moves) if rolled.moves else None
        self.meant = rolled.moved(move) if move else rolled
        self.turns.append((row.seq, rolled, move))

    def press_die(self, after=0):
        """Schedules a press, one time in ten a double one."""
        times = [after, after + self.rng.uniform(0.05, 0.15)]
        if self.hands.sometimes(0.1, "double die presses"):
            times += [times[1] + self.rng.uniform(0.04, 0.2), times[1] + 0.3]
        elif self.rng.random() < 0.2:
            times[1] += self.rng.uniform(0, 0.4)
        for index, seconds in enumerate(times):
            self.wood.later(seconds, lambda down=index % 2 == 0: self._push(down))

    def _push(self, down):
        # Nobody goes on to press the die once they have seen the win.
        if not (down and self.table.game.winners):
            self.button("die", down)

    def play(self):
        done = 0
        while self.meant.phase != "over" or done < len(self.turns):
            if done == len(self.turns):
                self._get_a_roll()
            self._take_turn(*self.turns[done][1:], done + 1)
            done += 1
        if self.table.game != self.meant:
            raise WrongMoveError("the table missed the win")

    def _get_a_roll(self):
        count = len(self.turns)
        for _ in range(4):
            self.press_die()
            self.wood.pause(0.8)
            if len(self.turns) > count:
                return
            self.tally["die presses repeated"] += 1
            self.wood.pause(3)
            if len(self.turns) > count:
                return
        raise StuckError(f"no roll: {self.message}")

    def _take_turn(self, game, move, count):
        hands, wood = self.hands, self.wood

        def rolled_since():
            return len(self.turns) > count

        hands.dither()
        if not rolled_since():
            hands.fidget(game, game.position)
        if move is None:
            return
        self.tally["moves"] += 1
        early = hands.sometimes(0.1, "early die presses")
        quiet_from = self.now + 7 * early
        if early:
            self.press_die(self.rng.choice((self.rng.uniform(0, 0.5), self.rng.uniform(0, 6))))
        hands.play(game, move)
        if not early and hands.sometimes(0.1, "die presses as the marble lands"):
            self.press_die(self.rng.uniform(0, 0.1))
            quiet_from = self.now + 1
        self._see_it_taken(move, rolled_since)

        if not rolled_since() and game.moves[1:] and hands.sometimes(0.05, "changes of mind"):
            wood.pause(max(0, quiet_from - self.now) + 3 * early)
            if not rolled_since():
                other = self.rng.choice([m for m in game.moves if m != move])
                self.meant = game.moved(other)
                if not self.table.game.winners and hands.sometimes(0.4, "undos"):
                    self.tap("undo")
                    hands.unplay(move)
                    hands.play(game, other)
                else:
                    hands.change_mind(game, move, other)
                self._see_it_taken(move := other, rolled_since)
        wood.pause(max(0, quiet_from - self.now))
        if not rolled_since() and self.meant.phase != "over":
            position = self.meant.position  # A die press that the table is holding may yet roll.
            hands.fidget(game, position)
            hands.dither()
            wood.pause(0.5)
            if not rolled_since() and self.table.moves:
                # A stray press looked like counting on, and the lights want the move again.
                self.tally["asked"] += 1
                self._see_it_taken(move, rolled_since)
            if {(shape([h]).popitem()[0], c) for h, c in hands.marbles.items()} != {
                (shape([h]).popitem()[0], c) for h, c in marbles_of(position).items()
            }:
                raise StuckError("the lights did not lead the marbles back")

    def _see_it_taken(self, move, rolled_since):
        """The player sees the lights pass the turn on, or else does what they ask."""
        for _ in range(4):
            self.wood.pause(0.3 if self.table.reader.kind == "presence" else 1.1)
            if rolled_since() or not self.table.moves:
                return
            self.tally["second tries"] += 1
            self.hands.answer(move)
        raise StuckError(f"the move was not taken: {self.message}")


def one_game(sensors, seed):
    evening = Evening(sensors, seed)
    try:
        evening.play()
    except (WrongMoveError, StuckError) as error:
        print(f"{sensors}, seed {seed}, roll {len(evening.turns)}: {error}", flush=True)
        evening.tally["wrong" if isinstance(error, WrongMoveError) else "stuck"] += 1
    return evening.tally


def holds(tally):
    return tally["wrong"] == tally["stuck"] == 0 and tally["asked"] < MOST_ASKED * tally["moves"]


def main(games=1000):
    good = True
    for sensors in ("press", "presence"):
        with Pool() as pool:
            tally = sum(pool.starmap(one_game, [(sensors, seed) for seed in range(int(games))], 4), Counter())
        print(f"{sensors}: {tally['wrong']} wrong, {tally['stuck']} stuck, asked once in", end=" ")
        print(f"{tally['moves'] / max(1, tally['asked']):.0f} moves")
        print("".join(f"  {count:7} {what}\n" for what, count in sorted(tally.items())), flush=True)
        good &= holds(tally)
    return not good


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
