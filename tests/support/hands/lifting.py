"""Hands on `presence` sensors."""

from companion.boards.board import logical, physical_hole
from companion.rules.position import landing
from companion.table.marbles import places
from tests.support.hands import traces
from tests.support.hands.common import Hands

# A sensor samples at 20 Hz and is then debounced, so the table cannot know of a lift any sooner.
UNSEEN_FOR = 0.12


class Lifting(Hands):
    sees_the_turn_pass = 0.3
    lawful_trace = staticmethod(traces.of_lifts)

    def __init__(self, wood, rng, tally):
        super().__init__(wood, rng, tally)
        self.count = len(self.marbles)
        self._all_down, self._lifted_at = dict(self.marbles), 0

    def at_the_roll(self):
        just_lifted = len(self.marbles) < self.count and self.wood.rig.now < self._lifted_at + UNSEEN_FOR
        return self._all_down if just_lifted else self.marbles

    def take_the_tables_word(self, position):
        self.marbles.update({h: c for h, c in places(position, self.marbles).items() if h in self.marbles})

    def lift(self, hole):
        self.wood.touch(hole, False)
        if len(self.marbles) == self.count:
            self._all_down, self._lifted_at = dict(self.marbles), self.wood.rig.now
        return self.marbles.pop(hole)

    def put(self, colour, hole):
        assert hole not in self.marbles
        self.marbles[hole] = colour
        self.wood.touch(hole, True)

    def exchange(self, colour, hole):
        """Put a marble in place of another, so fast that the hole never reads empty."""
        self.marbles[hole], taken = colour, self.marbles[hole]
        return taken

    def carry(self, origin, target):
        colour = self.lift(origin)
        self.dither()
        self.put(colour, target)

    def brush(self, hole, longest):
        if hole not in self.marbles:
            self.wood.set(hole, True)
            self.wood.pause(self.rng.uniform(0.02, longest))
            self.wood.set(hole, False)

    def play(self, game, move, base=None):
        """The victim goes to the base of the colour `base`, or else to its own."""
        origin, end = self.origin(move), self.end(move)
        self.first = self.first if game.left else move
        order = self.rng.choice(["victim first", "mover first", "fast swap"]) if move.captures else None
        self.tally[f"captures, {order}"] += bool(order)
        sent_home = order == "victim first" and base != move.colour and self.rng.random() < 0.5
        if order == "victim first":
            self.lift(end)
            self.dither()
            if sent_home:
                self.put(move.captures, self.free_base(base or move.captures))
                self.dither()
        self.lift(origin)
        self.dither()
        self._travel(game, move)
        if order == "mover first":
            self.lift(end)
            self.dither()
        if order == "fast swap":
            self.exchange(move.colour, end)
        else:
            self.put(move.colour, end)
        if order and not sent_home:
            self.dither()
            self.put(move.captures, self.free_base(base or move.captures))

    def play_both(self, game, first, second):
        """Half the time, every marble that the two moves touch is lifted before any is set down."""
        if not self.sometimes(0.5, "two marbles in the air"):
            super().play_both(game, first, second)
            return
        self.first = first
        position = game.moved(first).moved(second).position
        touched = {physical_hole(m.colour, h) for m in (first, second) for h in (m.origin, m.target) if h != "B"}
        holes = sorted(touched & self.marbles.keys() | self.marbles.keys() - places(position, self.marbles).keys())
        for hole in self.rng.sample(holes, len(holes)):
            self.dither()
            self.lift(hole)
        wanted = sorted(places(position, self.marbles).items() - self.marbles.items())
        for hole, colour in self.rng.sample(wanted, len(wanted)):
            self.dither()
            self.put(colour, hole)

    def _travel(self, game, move):
        is_total = isinstance(game.roll, tuple) and len(move.route) == sum(game.roll)
        if is_total and self.sometimes(0.4, "pauses after one die of the total"):
            if (hole := self.crossed(move)[self.rng.choice(game.roll) - 1]) not in self.marbles:
                self.put(move.colour, hole)
                self.dither()
                self.lift(hole)
                self.dither()
        elif self.sometimes(0.25, "counted hole by hole"):
            for hole in self.crossed(move):
                if hole not in self.marbles:
                    self.put(move.colour, hole)
                    self.dither()
                    self.lift(hole)
                self.wood.pause(self.rng.uniform(0.03, 0.3))
        elif self.sometimes(0.25, "slides"):
            for hole in self.crossed(move):
                self.brush(hole, 0.12)
        if game.moves and self.sometimes(0.2, "hovers"):
            for hole in (self.rng.choice(self.board.track), landing(self.rng.choice(game.moves))):
                self.brush(hole, 0.2)
                self.wood.pause(0.06)

    def change_mind(self, game, old, new):
        if old.origin == new.origin and not (old.captures or new.captures):
            self.carry(landing(old), landing(new))
            return
        self.carry(
            landing(old), self.free_base(old.colour) if old.origin == "B" else physical_hole(old.colour, old.origin)
        )
        if old.captures:
            self.dither()
            self.carry(
                self.rng.choice([h for h in self.board.physical(old.captures, "B") if h in self.marbles]), landing(old)
            )
        self.dither()
        self.play(game, new)

    def fidget(self, hole, meanwhile):
        """Lift a marble and put it back, perhaps while another player moves. Returns when it will be down."""
        if not meanwhile:
            self.carry(hole, hole)
            return self.wood.rig.now
        up = self.rng.uniform(0, 2)
        down = up + 0.03 * 100 ** self.rng.random()
        self.wood.later(up, lambda: self.wood.set(hole, False))
        self.wood.later(down, lambda: self.wood.set(hole, True))
        return self.wood.rig.now + down

    def swap(self, first, second):
        colour = self.lift(first)
        self.dither()
        if self.rng.random() < 0.25:
            other = self.exchange(colour, second)
        else:
            other = self.lift(second)
            self.dither()
            self.put(colour, second)
        self.dither()
        self.put(other, first)
        self._check_the_colours()

    def knock(self):
        """A sleeve knocks out up to three. They go back from memory, or one rolls off and the lights lead."""
        before, holes = dict(self.marbles), self.rng.sample(sorted(self.marbles), self.rng.randint(1, 3))
        hand = [self.lift(hole) for hole in holes]
        self.dither()
        if self.rng.random() < 0.4:
            for hole in self.rng.sample(holes, len(holes)):
                mixed_up = self.rng.random() < 0.3 or before[hole] not in hand
                self.dither()
                self.put(hand.pop(self.rng.randrange(len(hand)) if mixed_up else hand.index(before[hole])), hole)
            self._check_the_colours()
            return
        self.put(
            hand.pop(), self.rng.choice([h for h in self.board.holes[: self.board.size + 1] if h not in self.marbles])
        )
        self.wood.pause(2)
        if hand and not self._obey(self.wood.look(), hand, before):
            self._rearrange(hand, before)
        self._check_the_colours()

    def _check_the_colours(self):
        """Whoever has just had several marbles in hand is looking at the board, and sees it light up."""
        self.wood.pause(0.25)
        if (wanted := self.whole_position(self.wood.look())) and wanted != self.marbles:
            self.tally["mix-ups that were put right from the colours shown"] += 1
            self._rearrange([], wanted)

    def put_back(self, move):
        """After an undo, by the lights alone."""
        self.wood.pause(2)
        self._obey(self.wood.look(), [], None)

    def attend(self, turn):
        """Do what the lights ask, if they ask anything."""
        self.wood.pause(2)
        lights = self.wood.look()
        ends = [landing(move) for move in reversed(self.moves_made(turn))] if turn.made else [None]
        mine = next((hole for hole in ends if hole in self.marbles and hole in lights and lights[hole].blinks), ends[0])
        if mine and self.marbles.get(mine) != turn.made.colour:
            # A repair has taken their marble elsewhere.
            mine = next(
                (h for h, light in lights.items() if light.blinks and self.marbles.get(h) == light.colour), None
            )
        asked = mine in lights and lights[mine].blinks and not any(light.white for light in lights.values())
        if mine in self.marbles and (asked or (turn.is_lawful and turn.is_due and self.show(turn.outcome))):
            self.carry(mine, mine)
        elif not self._obey(lights, [], turn.marbles) and turn.is_due and not self.show(turn.game.position):
            # The table takes it for a move under way, and shows only that move's hint.
            self._rearrange([], turn.marbles)
        if self.wood.rig.message.startswith("Check the marbles"):
            self._check_the_colours()
        self.wood.pause(0.3)

    def _obey(self, lights, hand, remembered):
        """Empty what blinks white. Fill what blinks in a colour with that colour if it is to hand, else with any."""
        guided = False
        for _ in range(10):
            empty = [hole for hole, light in lights.items() if light.white and light.blinks and hole in self.marbles]
            fill = [h for h, light in lights.items() if light.colour and light.blinks]
            fill = [hole for hole in fill if hole in empty or hole not in self.marbles]
            if not empty and not (fill and hand):
                break
            guided = True
            wanted = {hole: lights[hole].colour for hole in fill}
            trips = [(a, b) for a in empty for b in fill if b not in self.marbles and self.marbles[a] == wanted[b]]
            if trips and not hand and self.rng.random() < 0.5:
                self.carry(*self.rng.choice(trips))  # One marble at a time.
                self.dither()
            else:
                self._empty_and_fill(empty, wanted, hand)
            self.wood.pause(0.25 if not hand else 2)
            lights = self.wood.look()
        self.tally["repairs by the lights"] += guided
        if guided and hand and remembered:
            self._rearrange(hand, remembered)
        return guided

    def _empty_and_fill(self, empty, fill, hand):
        exchanged = [hole for hole in empty if hole in fill and self.rng.random() < 0.2]
        for hole in self.rng.sample(empty, len(empty)):
            if hole not in exchanged:
                hand.append(self.lift(hole))
                self.dither()
        for hole in exchanged:
            if fill[hole] in hand:
                hand.remove(fill[hole])
                hand.append(self.exchange(fill.pop(hole), hole))
            else:
                hand.append(self.lift(hole))
            self.dither()
        for hole in sorted(fill, key=lambda hole: (fill[hole] not in hand, self.rng.random()))[: len(hand)]:
            self.put(hand.pop(hand.index(fill[hole]) if fill[hole] in hand else 0), hole)
            if hand:
                self.dither()

    def _rearrange(self, hand, wanted):
        astray = [hole for hole, colour in sorted(self.marbles.items()) if wanted.get(hole) != colour]
        astray = [hole for hole in astray if logical(hole) != (self.marbles[hole], "B") or hole not in wanted]
        hand += [self.lift(hole) for hole in astray]
        self.wood.pause(0.2)
        for hole in sorted(wanted.keys() - self.marbles.keys()):
            hand.remove(wanted[hole])
            self.put(wanted[hole], hole)
