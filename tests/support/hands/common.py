"""What both kinds of player share."""

from collections import Counter

from companion.boards.board import BASE, logical, physical_hole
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
        # The last move that these hands began a throw with.
        self.first = None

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
        holes = self.board.physical(move.colour, move.origin)
        return self.rng.choice([hole for hole in holes if self.marbles.get(hole) == move.colour])

    def end(self, move):
        """Where to set the marble down. One that is sent back goes into any free hole of its base."""
        return self.free_base(move.colour) if move.target == BASE else physical_hole(move.colour, move.target)

    def play_both(self, game, first, second):
        """A throw's two moves, with no look at the table in between."""
        self.play(game, first)
        self.play(game.moved(first), second)

    def moves_made(self, turn):
        """In this throw, in order."""
        return [self.first, turn.made] if turn.game.left else [turn.made]

    def free_base(self, colour):
        return self.rng.choice([hole for hole in self.board.physical(colour, BASE) if hole not in self.marbles])

    def crossed(self, move):
        return [physical_hole(move.colour, hole) for hole in move.route[:-1]]

    def whole_position(self, lights):
        """The colours, if the lights are showing every marble's place."""
        steady = {hole: light.colour for hole, light in lights.items() if light.steady}
        is_all = len(steady) == len(lights) and Counter(steady.values()) == Counter(self.marbles.values())
        return steady if is_all else None
