"""Hands on `press` sensors. The switches feel no marbles, so the wood changes as each action begins."""

from companion.boards.board import logical, physical_hole
from companion.rules.dice import plays_each_die
from companion.rules.position import landing
from tests.support.hands import traces
from tests.support.hands.common import Hands
from tests.support.rig import marbles_of


def _marble(move):
    return move.colour, move.origin


class Pressing(Hands):
    sees_the_turn_pass = 1.1
    lawful_trace = staticmethod(traces.of_presses)

    def __init__(self, wood, rng, tally):
        super().__init__(wood, rng, tally)
        # The places in the wood's trace of presses that answered a question.
        self.answers = set()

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
        self.marbles[end := self.end(move)] = move.colour
        self.first = self.first if game.left else move
        presses = [end] * (1 + self.sometimes(0.05, "pressed twice"))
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
            trips.append(
                (self.rng.choice([h for h in self.board.physical(fill[hole], "B") if h in self.marbles]), hole)
            )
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
            self._answer(turn, lights)
        elif made and turn.is_lawful and self.show(turn.outcome):
            if turn.is_due and plays_each_die(turn.game.referee.rules):
                self._spell_out(turn)
            elif turn.is_due:
                self.press(landing(made))
        elif self._has_gone_on(turn) and (turn.is_lawful or not turn.was_refused):
            self._play_on(turn)
        elif turn.mischief == "victims in the wrong base" and turn.was_refused and made and made.captures:
            self.marbles, turn.was_refused = marbles_of(turn.outcome), False
            self._press_back([(physical_hole(made.captures, "B"),) * 2])
        elif turn.is_due or turn.was_refused:
            self._own_up(turn)
        self.wood.pause(1.2)

    def _answer(self, turn, lights):
        """Press where the marble stood that went to the hole in question."""
        asked = self.wood.rig.table.reader.trail.hole
        mine = sorted(self.moves_made(turn), key=lambda move: (landing(move) != asked, move != turn.made))
        stood = [physical_hole(move.colour, move.origin) for move in mine]
        self.answers.add(len(self.wood.trace))
        self.press(next((hole for hole in stood if hole in lights and lights[hole].blinks), stood[0]))

    def _spell_out(self, turn):
        """Press down again whichever move the table lacks. If it has one that nobody made, undo that first."""
        rig, mine = self.wood.rig, self.moves_made(turn)

        def missing():
            game = rig.table.game
            for moves in (mine, mine[1:], mine[:1]):
                after = game
                for move in moves:
                    after = after and move in after.moves and after.moved(move)
                if after and after.position == turn.outcome:
                    return moves
            return None

        while missing() is None and rig.table.match.moves_this_throw:
            turn.question = "to undo a move that nobody made"
            rig.tap("undo")
        for move in missing() or ():
            self.tally["moves pressed down again"] += 1
            turn.question = turn.question or "to press a move down again"
            self.press(landing(move))
            if rig.message.endswith("press it again."):
                self.press(landing(move))
            self.wood.pause(self.sees_the_turn_pass)
            if turn.is_asked_which:
                return

    def _has_gone_on(self, turn):
        """Whether the lights ask for the other die, though the marbles are not as the table has them."""
        game = self.wood.rig.table.game
        return game.left and game != turn.game and not self.show(game.position)

    def _play_on(self, turn):
        """Make a move that these marbles allow, and notice nothing. With none, look where they should be."""
        game = self.wood.rig.table.game
        right = marbles_of(game.position)
        moves = [
            move
            for move in game.moves
            if move.colour in map(self.marbles.get, self.board.physical(move.colour, move.origin))
            and self.marbles.get(landing(move)) == move.captures
            and not (move.captures and self.marbles.keys() >= set(self.board.physical(move.captures, "B")))
        ]
        self.first = self.wood.rig.table.match.moves_this_throw[0]
        turn.game, turn.made, turn.marbles, turn.lawful_marbles = game, None, right, right
        if moves:
            turn.made = self.rng.choice(moves)
            self.play(game, turn.made)
        else:
            self.knock()

    def _own_up(self, turn):
        """Slide the marble on to where it should be, which may leave a victim forgotten, or put all back."""
        made, lawful = turn.made, turn.lawful_marbles
        right = [move for move in turn.game.moves if made and _marble(move) == _marble(made) and not move.captures]
        is_mine = made and not turn.is_lawful and self.marbles.get(landing(made)) == made.colour
        if (
            right
            and is_mine
            and right[0].target != "B"
            and landing(right[0]) not in self.marbles
            and self.rng.random() < 0.5
        ):
            self.marbles[landing(right[0])] = self.marbles.pop(landing(made))
            turn.made = right[0]
            self.first = self.first if turn.game.left else right[0]
            if not self.sometimes(0.5 * bool(made.captures), "victims forgotten"):
                self.marbles = marbles_of(turn.outcome)
            self.press(landing(right[0]))
        else:
            rig, is_all_back = self.wood.rig, lawful == turn.marbles and plays_each_die(turn.game.referee.rules)
            while is_all_back and len(rig.table.match.moves_this_throw) > bool(turn.game.left):
                rig.tap("undo")
            moved = [hole for hole, colour in lawful.items() if self.marbles.get(hole) != colour]
            self.marbles = dict(lawful)
            self._press_back([(hole, hole) for hole in moved])
            turn.put_back()
