"""Hands on `press` sensors. The switches feel no marbles, so the wood changes as each action begins."""

from companion.boards.board import logical, physical
from companion.rules.position import landing
from tests.support.hands import traces
from tests.support.hands.common import Hands
from tests.support.rig import marbles_of


class Pressing(Hands):
    sees_the_turn_pass = 1.1
    lawful_trace = staticmethod(traces.of_presses)

    def at_the_roll(self):
        return self.marbles

    def take_the_tables_word(self, position):
        self.marbles = marbles_of(position)

    def press(self, hole, shortest=0.04, longest=0.4):
        self.wood.touch(hole, True)
        self.wood.pause(self.rng.uniform(shortest, longest))
        self.wood.touch(hole, False)
        self.wood.pause(0.04 if shortest >= 0.04 else 0.01)

    def play(self, game, move, base=None):
        """The victim goes to the base of the colour `base`, or else to its own."""
        origin, passed = self.origin(move), set(self.marbles)
        del self.marbles[origin]
        self.marbles[landing(move)] = move.colour
        presses = [landing(move)] * (1 + self.sometimes(0.05, "pressed twice"))
        if move.captures:
            self.marbles[home := self.free_base(base or move.captures)] = move.captures
            order = self.rng.choice(["victim first", "mover first", "victim not pressed"])
            self.tally[f"captures, {order}"] += 1
            presses = [home] * (order == "victim first") + presses + [home] * (order == "mover first")
        if self.sometimes(0.3, "pressed where it stood"):
            self.press(origin)
            self.dither()
        if self.sometimes(0.25, "counted hole by hole"):
            crossed = self.crossed(move)
            lost_count = crossed[: self.rng.randint(0, len(crossed))] if self.sometimes(0.05, "counted again") else []
            for hole in lost_count + crossed:
                if hole not in passed or self.rng.random() < 0.5:
                    self.press(hole)
                    self.dither()
        elif self.sometimes(0.25, "slides"):
            for hole in self.crossed(move):
                self.press(hole, 0.005, 0.06)
        for hole in presses:
            self.press(hole)

    def change_mind(self, game, old, new):
        self.marbles = marbles_of(game.position)
        self.play(game, new)

    def fidget(self, hole, meanwhile):
        if not meanwhile:
            self.press(hole)
            return self.wood.rig.now
        down = self.rng.uniform(0, 2)
        up = down + self.rng.uniform(0.04, 0.4)
        self.wood.later(down, lambda: self.wood.set(hole, True))
        self.wood.later(up, lambda: self.wood.set(hole, False))
        return self.wood.rig.now + up

    def swap(self, first, second):
        self.marbles[first], self.marbles[second] = self.marbles[second], self.marbles[first]
        for hole in self.rng.choice([[], [second], [second, first], [first, second, first]]):
            self.press(hole)
            self.dither()

    def knock(self):
        """No switch feels it. Holding undo shows where the marbles go."""
        self.wood.rig.button("undo", True)
        self.wood.pause(1.1)
        self.marbles = self.whole_position(self.wood.look())
        self.wood.rig.button("undo", False)
        self.tally["repairs by the lights"] += 1

    def put_back(self, move):
        """After an undo, by the lights alone. A missing marble comes from its base, and a spare one goes there."""
        lights = self.wood.look()
        fill = {h: light.colour for h, light in lights.items() if light.colour and logical(h)[1] != "B"}
        trips = []
        for hole in [hole for hole, light in lights.items() if light.white or hole in fill]:
            if hole in self.marbles and (colour := self.marbles[hole]) != fill.get(hole):
                places = [place for place in fill if fill[place] == colour and place not in self.marbles]
                trips.append((hole, places[0] if places else self.free_base(colour)))
                self.marbles[trips[-1][1]] = self.marbles.pop(hole)
        for hole in [hole for hole in fill if hole not in self.marbles]:
            trips.append((self.rng.choice([h for h in physical(fill[hole], "B") if h in self.marbles]), hole))
            self.marbles[hole] = self.marbles.pop(trips[-1][0])
        self.tally["repairs by the lights"] += 1
        self._press_back(trips)

    def _press_back(self, trips):
        """Some players press each marble as they set it down, some as they pick it up too, and some not at all."""
        habit = self.rng.choice([slice(0), slice(1, 2), slice(2)])
        for trip in self.rng.sample(trips, len(trips)) if habit.start else trips:
            for hole in trip[habit]:
                self.press(hole)
                self.dither()

    def attend(self, turn):
        """Answer a question, check the board when it lights up, or own up to a mistake that the table will not take."""
        lights, made = self.wood.look(), turn.made
        if turn.is_over:
            return
        if wanted := self.whole_position(lights):
            self.tally["repairs by the lights"] += 1
            moved = [hole for hole, colour in wanted.items() if self.marbles.get(hole) != colour]
            self.marbles = wanted
            self._press_back([(hole, hole) for hole in moved])
            self.wood.pause(2)
        elif made and turn.is_asked_which:
            self.press(physical(made.colour, made.origin)[0])
        elif made and turn.is_lawful and self.show(turn.outcome):
            if turn.is_due:
                self.press(landing(made))
        elif turn.mischief == "victims in the wrong base" and turn.was_refused and made and made.captures:
            self.marbles, turn.was_refused = marbles_of(turn.outcome), False
            self._press_back([(physical(made.captures, "B")[0],) * 2])
        elif turn.is_due or turn.was_refused:
            self._own_up(turn)
        self.wood.pause(1.2)

    def _own_up(self, turn):
        """Slide the marble on to where it should be, which may leave a victim forgotten, or put all back."""
        made, lawful = turn.made, turn.lawful_marbles
        right = [move for move in turn.game.moves if made and move.origin == made.origin and not move.captures]
        is_mine = made and not turn.is_lawful and self.marbles.get(landing(made)) == made.colour
        if right and is_mine and landing(right[0]) not in self.marbles and self.rng.random() < 0.5:
            self.marbles[landing(right[0])] = self.marbles.pop(landing(made))
            turn.made = right[0]
            if not self.sometimes(0.5 * bool(made.captures), "victims forgotten"):
                self.marbles = marbles_of(turn.outcome)
            self.press(landing(right[0]))
        else:
            moved = [hole for hole, colour in lawful.items() if self.marbles.get(hole) != colour]
            self.marbles = dict(lawful)
            self._press_back([(hole, hole) for hole in moved])
            turn.put_back()
