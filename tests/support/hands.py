"""Clumsy hands. They know which move they mean, and learn what the table thinks from its lights alone."""

from collections import Counter

from companion.boards.board import logical, physical
from companion.rules.position import landing
from tests.support.rig import marbles_of


class StuckError(Exception):
    pass


class Hands:
    """What both kinds of player share. `marbles` is the real board: the colour in each hole."""

    def __init__(self, wood, rng, tally):
        self.wood, self.rng, self.tally = wood, rng, tally
        self.board = wood.rig.table.board
        self.marbles = marbles_of(wood.rig.table.game.position)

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

    def beyond(self, move):
        """One hole too far, or any hole at all."""
        path = self.board.path(move.colour)
        if move.target in path[:-1] and self.rng.random() < 0.6:
            return physical(move.colour, path[path.index(move.target) + 1])[0]
        return self.rng.choice(self.board.holes[: self.board.size + 1])


def shape(holes):
    """All that presence sensors can know of a board."""
    return Counter(logical(hole) for hole in holes)


class Lifting(Hands):
    """Plays on `presence` sensors."""

    def lift(self, hole):
        self.wood.touch(hole, False)
        return self.marbles.pop(hole)

    def put(self, colour, hole):
        assert hole not in self.marbles
        self.marbles[hole] = colour
        self.wood.touch(hole, True)

    def carry(self, origin, target):
        colour = self.lift(origin)
        self.dither()
        self.put(colour, target)

    def brush(self, hole, longest):
        if hole not in self.marbles:
            self.wood.set(hole, True)
            self.wood.pause(self.rng.uniform(0.02, longest))
            self.wood.set(hole, False)

    def play(self, game, move):
        origin, end = self.origin(move), landing(move)
        order = self.rng.choice(["victim first", "mover first", "fast swap"]) if move.captures else None
        self.tally[f"captures, {order}"] += bool(order)
        sent_home = order == "victim first" and self.rng.random() < 0.5
        if order == "victim first":
            self.lift(end)
            self.dither()
            if sent_home:
                self.put(move.captures, self.free_base(move.captures))
                self.dither()
        self.lift(origin)
        self.dither()
        self._travel(game, move)
        if order == "mover first":
            self.lift(end)
            self.dither()
        if order == "fast swap":
            self.marbles[end] = move.colour
        else:
            self.put(move.colour, end)
        if order and not sent_home:
            self.dither()
            self.put(move.captures, self.free_base(move.captures))

    def _travel(self, game, move):
        if self.sometimes(0.25, "counted hole by hole"):
            for hole in self.crossed(move):
                if hole not in self.marbles:
                    self.put(move.colour, hole)
                    self.dither()
                    self.lift(hole)
                self.wood.pause(self.rng.uniform(0.03, 0.3))
        elif self.sometimes(0.25, "slides"):
            for hole in self.crossed(move):
                self.brush(hole, 0.12)
        if self.sometimes(0.2, "hovers"):
            for hole in (self.beyond(move), landing(self.rng.choice(game.moves))):
                self.brush(hole, 0.2)
                self.wood.pause(0.06)

    def unplay(self, move):
        self.carry(
            landing(move), self.free_base(move.colour) if move.origin == "B" else physical(move.colour, move.origin)[0]
        )
        if move.captures:
            self.dither()
            self.carry(self.rng.choice([h for h in physical(move.captures, "B") if h in self.marbles]), landing(move))
        self.dither()

    def change_mind(self, game, old, new):
        if old.origin == new.origin and not (old.captures or new.captures):
            self.carry(landing(old), landing(new))
        else:
            self.unplay(old)
            self.play(game, new)

    def answer(self, move):
        if self.wood.look().get(landing(move)) == (move.colour, "blink"):
            self.carry(landing(move), landing(move))

    def fidget(self, game, now):
        """Mischief that must come to nothing. `game` is at the last roll, and `now` is the position on the wood."""
        before = dict(self.marbles)
        legal = [shape(marbles_of(p)) for p in (game.position, *(game.position.after(m) for m in game.moves))]
        holes, hand = sorted(self.marbles), []
        if self.sometimes(0.05, "lifted and put back"):
            hole = self.rng.choice(holes)
            self.carry(hole, hole)
            return
        if self.sometimes(0.02, "knocked marbles"):
            taken, target = self.rng.sample(holes, self.rng.randint(1, 3)), self.rng.choice(self.board.holes)
        elif self.sometimes(0.04, "illegal moves"):
            move = self.rng.choice(game.moves) if game.moves and now == game.position else None
            own = move and self.rng.random() < 0.6
            taken = [self.origin(move) if own else self.rng.choice(holes)]
            target = self.beyond(move) if own else self.rng.choice(self.board.holes[: self.board.size])
        else:
            return
        # No table can tell an accident from a legal move that fills the very same holes.
        landings = {physical(m.colour, hole)[0] for m in game.moves for hole in (m.origin, *m.route)}
        if logical(target)[0] or (
            target in landings and (len(taken) > 1 or shape({*holes, target} - {*taken}) in legal)
        ):
            target = None
        hand = [self.lift(hole) for hole in taken]
        self.dither()
        if target in self.marbles:
            hand.insert(0, self.lift(target))
        if target:
            self.put(hand.pop(), target)
        self._follow_the_lights(hand, before)

    def _follow_the_lights(self, hand, remembered):
        self.wood.pause(2)
        guided = False
        for _ in range(12):
            blinking = {hole: colour for hole, (colour, rhythm) in self.wood.look().items() if rhythm == "blink"}
            empty = [hole for hole, colour in blinking.items() if colour == "white" and hole in self.marbles]
            fill = [hole for hole, colour in blinking.items() if colour != "white" and hole not in self.marbles]
            if not empty and not fill:
                break
            guided = True
            for hole in empty:
                hand.append(self.lift(hole))
                self.dither()
            for hole in fill[: len(hand)]:
                colour = blinking[hole] if blinking[hole] in hand else hand[0]
                hand.remove(colour)
                self.put(colour, hole)
                if hole != fill[-1]:
                    self.dither()
            self.wood.pause(0.25)
            steady = {hole: colour for hole, (colour, rhythm) in self.wood.look().items() if rhythm == "steady"}
            if steady.keys() == self.marbles.keys():
                self._rearrange(hand, steady)
                break
        if guided:
            self.tally["repairs by the lights"] += 1
        else:
            # The table takes it for a move under way, and shows only that move's hint.
            self._rearrange(hand, remembered)

    def _rearrange(self, hand, wanted):
        hand += [self.lift(hole) for hole, colour in sorted(self.marbles.items()) if wanted.get(hole) != colour]
        self.wood.pause(0.2)
        for hole in sorted(wanted.keys() - self.marbles.keys()):
            hand.remove(wanted[hole])
            self.put(wanted[hole], hole)


class Pressing(Hands):
    """Plays on `press` sensors."""

    def press(self, hole, shortest=0.04, longest=0.4):
        self.wood.touch(hole, True)
        self.wood.pause(self.rng.uniform(shortest, longest))
        self.wood.touch(hole, False)
        self.wood.pause(0.04 if shortest >= 0.04 else 0.01)

    def play(self, game, move):
        origin = self.origin(move)
        if self.sometimes(0.3, "pressed where it stood"):
            self.press(origin)
            self.dither()
        if self.sometimes(0.25, "counted hole by hole"):
            for hole in self.crossed(move):
                if hole not in self.marbles or self.rng.random() < 0.5:
                    self.press(hole)
                    self.dither()
        elif self.sometimes(0.25, "slides"):
            for hole in self.crossed(move):
                self.press(hole, 0.005, 0.06)
        del self.marbles[origin]
        self.marbles[landing(move)] = move.colour
        presses = [landing(move)] * (1 + self.sometimes(0.05, "pressed twice"))
        if move.captures:
            self.marbles[home := self.free_base(move.captures)] = move.captures
            order = self.rng.choice(["victim first", "mover first", "victim not pressed"])
            self.tally[f"captures, {order}"] += 1
            presses = [home] * (order == "victim first") + presses + [home] * (order == "mover first")
        for hole in presses:
            self.press(hole)

    def unplay(self, move):
        """After an undo. Some players press each marble as they set it down, and some as they pick it up too."""
        end, habit = landing(move), self.rng.choice([slice(0), slice(1, 2), slice(2)])
        trips = [(end, self.free_base(move.colour) if move.origin == "B" else physical(move.colour, move.origin)[0])]
        if move.captures:
            trips.append((self.rng.choice([h for h in physical(move.captures, "B") if h in self.marbles]), end))
        for origin, target in trips:
            self.marbles[target] = self.marbles.pop(origin)
        for trip in self.rng.sample(trips, len(trips)) if habit.start else trips:
            for hole in trip[habit]:
                self.press(hole)
                self.dither()

    def change_mind(self, game, old, new):
        self.marbles = marbles_of(game.position)
        self.play(game, new)

    def answer(self, move):
        origin = physical(move.colour, move.origin)[0]
        asked = self.wood.look().get(origin) == (move.colour, "blink")
        self.press(origin if asked else landing(move))
        self.wood.pause(1.2)

    def fidget(self, game, now):
        if self.sometimes(0.02, "knocked marbles"):
            self.wood.rig.button("undo", True)
            self.wood.pause(1.1)
            self.marbles = {hole: colour for hole, (colour, _) in self.wood.look().items()}
            self.wood.rig.button("undo", False)
            self.tally["repairs by the lights"] += 1
        elif game.moves and self.sometimes(0.04, "illegal moves"):
            hole = self.beyond(self.rng.choice(game.moves))
            # Pressing a landing hole is choosing that move, whatever was meant.
            if hole not in map(landing, game.moves):
                self.press(hole)
                self.dither()
