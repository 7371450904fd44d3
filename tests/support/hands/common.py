"""What both kinds of player share."""

from collections import Counter

from companion.boards.board import logical, physical
from tests.support.rig import marbles_of


def colours_in(marbles):
    """Which colour is where. The holes of one base are alike."""
    return Counter((logical(hole), colour) for hole, colour in marbles.items())


class Hands:
    """`marbles` is the real board: the colour in each physical hole."""

    def __init__(self, wood, rng, tally):
        self.wood, self.rng, self.tally = wood, rng, tally
        self.board = wood.rig.table.board
        self.marbles = marbles_of(wood.rig.table.game.position)

    def show(self, position):
        """Whether the real marbles are as in the position."""
        return colours_in(self.marbles) == colours_in(marbles_of(position))

    def sometimes(self, chance, what):
        happens = self.rng.random() < chance
        self.tally[what] += happens
        return happens

    def dither(self):
        """From 30 ms to 3 s, evenly on a log scale."""
        self.wood.pause(0.03 * 100 ** self.rng.random())

    def origin(self, move):
        return self.rng.choice([h for h in physical(move.colour, move.origin) if self.marbles.get(h) == move.colour])

    def free_base(self, colour):
        return self.rng.choice([hole for hole in physical(colour, "B") if hole not in self.marbles])

    def crossed(self, move):
        return [physical(move.colour, hole)[0] for hole in move.route[:-1]]

    def whole_position(self, lights):
        """The colours, if the lights are showing every marble's place."""
        steady = {hole: light.colour for hole, light in lights.items() if light.steady}
        return steady if len(steady) == len(lights) == len(self.marbles) else None
