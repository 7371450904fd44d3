"""One whole game by clumsy hands. Every roll compares the table's game with the colours on the wood."""

import random
from collections import Counter

from companion.games.entries import Rolled
from companion.rules.dice import plays_each_die
from companion.rules.position import landing
from companion.table.events import Sound
from companion.table.inputs.press.states import Asking, Touched
from companion.table.observation import WhichHole
from tests.support.hands import mistakes, traces
from tests.support.hands.common import colours_in
from tests.support.hands.groups import GROUPS
from tests.support.hands.lifting import Lifting
from tests.support.hands.pressing import Pressing
from tests.support.rig import Rig, marbles_of
from tests.support.wood import Wood

FIDGET = "fidgets"
# The chance of each in a turn that leaves room for it. A turn has one at most.
MISCHIEF = {
    "miscounts onto an opponent": 0.06,
    "victims in the wrong base": 0.06,
    "captures out of turn": 0.03,
    "other miscounts": 0.02,
    "other moves out of turn": 0.01,
    "swaps": 0.01,
    "knocks": 0.02,
    FIDGET: 0.03,
}
# How often a player takes no notice of a `press` table's refusal.
HEEDLESS = 0.3


class WrongRollError(Exception):
    pass


class StuckError(Exception):
    pass


class Turn:
    """One roll, and what the players know of it. With two dice, `game` and `made` go on to the second move."""

    def __init__(self, evening, game):
        self.evening, self.thrown, self.game = evening, game, game
        # The move that they have made on the wood, and the marbles before it and before any mischief.
        self.made = self.marbles = self.lawful_marbles = None
        self.mischief = None
        # Where the mischief's part of the trace begins and ends, with the marbles and legal moves at its start.
        self.evidence = None
        self.was_refused = self.is_repairing = False
        self.question = None
        # Each moment of the throw that the wood has shown, and where its trace begins.
        self.moments = []

    @property
    def is_over(self):
        return self.evening.turns[-1] is not self

    @property
    def is_due(self):
        """The lights have not passed the turn on, nor gone on to the other die."""
        game = self.evening.table.game
        is_taken = game.left and self.is_lawful and game.position == self.outcome
        return not self.is_over and bool(self.evening.table.moves) and not is_taken

    @property
    def is_asked_which(self):
        return not self.is_over and isinstance(self.evening.table.reader.trail, Asking | Touched)

    @property
    def is_correct(self):
        return self.mischief in (None, FIDGET)

    @property
    def is_lawful(self):
        return self.made in self.game.moves

    @property
    def outcome(self):
        return self.game.position.after(self.made) if self.made else self.game.position

    def go_on(self, game):
        """The next move is from this moment of the throw, which the wood shows."""
        self.game, self.made, self.was_refused = game, None, False
        self.marbles = self.lawful_marbles = dict(self.evening.hands.marbles)
        self.moments.append((game, len(self.evening.wood.trace)))

    def put_back(self):
        self.was_refused = False
        if self.lawful_marbles == self.marbles:
            self.made = None


class Evening(Rig):
    def __init__(self, sensors, seed, group="classic"):
        self.rng, self.tally = random.Random(f"{sensors} {seed}"), Counter(games=1)
        self.turns, self.turn = [], None
        super().__init__(sensors, turn=None, seed=seed, **GROUPS[group](seed))
        self.wood = Wood(self, self.rng)
        self.hands = (Lifting if sensors == "presence" else Pressing)(self.wood, self.rng, self.tally)

    def send(self, event):
        super().send(event)
        rows, effects, self.rows, self.effects = self.rows, self.effects, [], []
        if turn := self.turn:
            turn.was_refused |= Sound("refusal") in effects
            turn.question = turn.question or (None if turn.is_repairing else self._question())
        if any(isinstance(row.entry, Rolled) for row in rows):
            self._compare(self.table.game.position)
            self.turns.append(Turn(self, self.table.game))

    def _question(self):
        """What the table wants beyond the move itself, if anything."""
        reader, notice = self.table.reader, self.table.notice
        if reader.kind == "presence":
            if reader.sight.colours.unproven or (reader.showing and reader.showing.holds_the_roll):
                return "to check the colours"
            return "which hole" if isinstance(reader.sight.objection, WhichHole) else None
        if isinstance(reader.trail, Asking | Touched):
            return "which marble" if isinstance(reader.trail, Asking) else "whether the move has changed"
        if reader.checking:
            return "to check the board"
        return "to press again" if notice and notice.text.endswith("press it again.") else None

    def _compare(self, position):
        turn, wood = self.turns[-1] if self.turns else None, self.hands.at_the_roll()
        is_meant = not (turn and turn.is_correct and turn.made) or turn.outcome == position
        if colours_in(wood) == colours_in(marbles_of(position)) and (is_meant or turn.question):
            self.tally["correct moves that a repair led back"] += not is_meant
            return
        if colours_in(wood) == colours_in(marbles_of(position)) and self._rests_on_its_way(turn, position):
            self.tally[f"left out, with {traces.LEGAL_MOVE}"] += 1
            self.tally["left out: a long rest where the smaller die ends, and a press of the die"] += 1
            return
        excuse = self._lawful_trace(turn)
        if excuse is None or (turn.is_correct and excuse != traces.LEGAL_MOVE):
            astray = list(colours_in(wood) - colours_in(marbles_of(position)))
            raise WrongRollError(f"after {turn.mischief}, the table has {position}, but the wood has {astray}")
        self.tally[f"left out, with {excuse}"] += 1
        self.tally[f"left out: {turn.mischief}"] += 1
        self.hands.take_the_tables_word(position)

    def _rests_on_its_way(self, turn, position):
        """The marble is being counted out for one die, and stands where the other would have ended the throw."""
        made, is_two_dice = turn.made, turn.game.referee.rules.dice == 2
        shorter = [m for m in turn.game.moves if m.origin == made.origin and m.target in made.route[:-1]]
        return is_two_dice and not self.table.reader.momentary and position in map(turn.game.position.after, shorter)

    def _lawful_trace(self, turn):
        if turn is None or turn.evidence is None:
            return None
        start, end, marbles, moves, made_before = turn.evidence
        # Mischief before the move may pass for a move by itself, or for the start of the real one.
        apart = "miscounts" not in turn.mischief and "base" not in turn.mischief
        if self.table.reader.momentary and plays_each_die(turn.game.referee.rules):
            if not any(down for _, down in self.wood.trace[start:end]):
                return traces.NOTHING
            outcome = self.table.game.position
            trace = [(hole, down and n not in self.hands.answers) for n, (hole, down) in enumerate(self.wood.trace)]
            found = [traces.of_a_throw(trace[n:], game, outcome, apart) for game, n in turn.moments if n <= start]
            return min(filter(None, found), key=lambda excuse: excuse != traces.LEGAL_MOVE, default=None)
        landed = [(landing(turn.made), True)] if made_before and self.table.reader.momentary else []
        found = [
            self.hands.lawful_trace(before + self.wood.trace[start:stop], marbles, moves, apart)
            for before, stop in (([], None), ([], end), (landed, None))
        ]
        return next(filter(None, found), None)

    def press_die(self, after=0):
        """Schedules a press, one time in ten a double one."""
        times = [after, after + self.rng.uniform(0.05, 0.15)]
        if self.hands.sometimes(0.1, "double die presses"):
            times += [times[1] + self.rng.uniform(0.04, 0.2), times[1] + 0.3]
        elif self.rng.random() < 0.2:
            times[1] += self.rng.uniform(0, 0.4)
        for index, seconds in enumerate(times):
            self.wood.later(seconds, lambda down=index % 2 == 0: self._push(down))
        self.quiet_from = max(self.quiet_from, self.now + times[-1] + 0.7)

    def _push(self, down):
        # Nobody goes on to press the die once they have seen the win.
        if not (down and self.table.game.winners):
            self.button("die", down)

    def _wait_for_quiet(self):
        self.wood.pause(max(0, self.quiet_from - self.now))

    def play(self):
        self.quiet_from, done = self.now, 0
        self._get_a_roll()
        while done < len(self.turns):
            self.turn = turn = self.turns[done]
            self._take_turn(turn)
            self._get_a_roll()
            if turn.game.moves:
                moves = 1 + bool(turn.game.left)
                self.tally["moves"] += moves
                self.tally["correct moves"] += moves * turn.is_correct
                if turn.is_correct and turn.question:
                    self.tally.update(["asked", f"asked {turn.question}{', after a fidget' if turn.mischief else ''}"])
            done += 1
        if turn.is_correct:
            self._compare(self.table.game.position)

    def _get_a_roll(self):
        turn = self.turn
        for _ in range(8):
            if self.table.game.winners or (turn.is_over if turn else self.turns):
                return
            if turn:
                self._see_the_move_taken(turn)
                if self._sees_a_die_left(turn):
                    continue
                if turn.is_over or self.table.game.winners:
                    return
            if turn and self.table.reader.kind == "press":
                self._wait_for_quiet()
                if turn.is_over:
                    return
                if self._is_held():
                    self.hands.attend(turn)
            self.press_die()
            self.wood.pause(0.8)
            if turn and not turn.is_over:
                self.tally["die presses that did not roll"] += 1
                self.hands.attend(turn)
                self._wait_for_quiet()
        raise StuckError(f"{turn.mischief}, no roll: {self.message}")

    def _is_held(self):
        """A `press` table has held a die press, and lit the whole board to be checked."""
        return self.table.reader.kind == "press" and self.table.reader.checking is not None

    def _take_turn(self, turn):
        hands, game = self.hands, turn.game
        hands.dither()
        if self.table.reader.kind == "presence" and not (self.table.game is game and hands.show(game.position)):
            # The roll came while a marble rested in its right hole, and the hand has since carried it on.
            turn.mischief, turn.marbles = "carried on", marbles_of(game.position)
            turn.made = next(iter(self.table.match.moves_this_throw), None)
            return
        turn.go_on(game)
        self._make_a_move(turn)
        if self._sees_a_die_left(turn):
            self._make_a_move(turn)

    def _sees_a_die_left(self, turn):
        """The table has reached another moment of the throw, and the player goes on from there."""
        game = self.table.game
        if turn.is_over or not game.moves or game == turn.game or not self.hands.show(game.position):
            return False
        turn.go_on(game)
        return True

    def _hurry(self, turn, first):
        """Make the first of two moves without waiting for the table. Returns the second, or None if it is made too."""
        hands, game = self.hands, turn.game
        between = game.moved(first)
        second = self.rng.choice(between.moves)
        if hands.sometimes(0.5, "two moves in one go"):
            turn.game, turn.made = between, second
            hands.play_both(game, first, second)
            if hands.sometimes(0.1, "die presses as the marble lands"):
                self.press_die(self.rng.uniform(0, 0.1))
            self.wood.pause(hands.sees_the_turn_pass)
            return None
        turn.made = first
        hands.play(game, first)
        turn.go_on(between)
        return second

    def _make_a_move(self, turn):
        hands, game = self.hands, turn.game
        move = self.rng.choice(game.moves) if game.moves else None
        is_hurried = move and game.moved(move).left and hands.sometimes(0.4, "second moves at once")
        if is_hurried and not (move := self._hurry(turn, move)):
            return
        game = turn.game
        mischief, wrong_move, base = (None, None, None) if turn.mischief else self._choose_mischief(game, move)
        when = self.rng.choice(["before", "during", "after"] if mischief == FIDGET else ["before", "after"])
        when = "after" if is_hurried else when
        if not (wrong_move or base) and (when == "before" or not move):
            self._make_mischief(turn, mischief)
        if not (move and turn.game == game and (turn.is_due or turn.is_correct)):
            return

        if early := hands.sometimes(0.1, "early die presses"):
            self.press_die(self.rng.choice((self.rng.uniform(0, 0.5), self.rng.uniform(0, 6))))
        if wrong_move or base:
            self._begin(turn, mischief, game.moves if is_hurried else None)
        elif when == "during" and mischief:
            self._fidget(turn, move)
        elif not self._can_play(turn, move):
            return
        turn.made = wrong_move or move
        hands.play(game, turn.made, base)
        if not early and hands.sometimes(0.1, "die presses as the marble lands"):
            self.press_die(self.rng.uniform(0, 0.1))
        self.wood.pause(hands.sees_the_turn_pass)
        if turn.mischief and turn.evidence[1] is None:
            self._wait_for_quiet()
            self._react(turn)
        self._see_the_move_taken(turn)
        self._wait_for_quiet()

        if turn.is_over or self.table.game.winners or not hands.show(self.table.game.position):
            return
        if game.moves[1:] and turn.is_correct and hands.sometimes(0.05, "changes of mind"):
            self.wood.pause(3 * early)
            self._change_mind(turn)
        # Between two dice, the second move has its own chance of mischief.
        if mischief and not (turn.mischief or turn.is_over or self.table.game.winners or self.table.game.left):
            self.wood.pause(3 * early)
            self._make_mischief(turn, mischief)
        hands.dither()

    def _choose_mischief(self, game, move):
        """Its name, and for one that is made in the move itself, that move or the victim's base."""
        for name, chance in MISCHIEF.items():
            if self.rng.random() >= chance:
                continue
            if "miscounts" in name:
                if move and (wrong := mistakes.miscount(self.rng, game, "opponent" in name)):
                    return name, wrong, None
            elif "base" in name:
                if move and (base := mistakes.wrong_base(self.rng, move, self.hands.marbles, game.position)):
                    return name, None, base
            else:
                return name, None, None
        return None, None, None

    def _begin(self, turn, mischief, moves=None):
        self.tally[mischief] += 1
        game, played = self.table.game, self.table.match.just_played
        moves = moves or game.moves or (played.before.moves if played else ())
        turn.mischief, turn.was_refused = mischief, False
        turn.lawful_marbles = dict(self.hands.marbles)
        turn.evidence = [len(self.wood.trace), None, turn.lawful_marbles, moves, turn.made]

    def _make_mischief(self, turn, mischief):
        """What is done apart from the move."""
        hands, game = self.hands, self.table.game
        if mischief is None or turn.is_over or not hands.show(game.position):
            return
        if mischief == FIDGET:
            self._fidget(turn, None)
        elif mischief == "knocks":
            self._begin(turn, mischief)
            hands.knock()
        elif mischief == "swaps":
            self._begin(turn, mischief)
            hands.swap(*mistakes.two_to_swap(self.rng, hands.board, hands.marbles))
        elif move := mistakes.out_of_turn(self.rng, game, "captures" in mischief):
            self._begin(turn, mischief)
            hands.play(game, move)
        if turn.mischief:
            self.wood.pause(0.3)
            self._react(turn)
            if not turn.made:
                turn.evidence[1] = len(self.wood.trace)

    def _fidget(self, turn, during):
        """A player who is waiting toys with a marble of their own."""
        movers, taken = mistakes.movers(turn.game) or (turn.game.roller,), during and landing(during)
        theirs = [hole for hole, colour in sorted(self.hands.marbles.items()) if colour not in movers and hole != taken]
        self._begin(turn, FIDGET)
        self.quiet_from = max(self.quiet_from, self.hands.fidget(self.rng.choice(theirs), bool(during)) + 0.2)

    def _react(self, turn):
        """Whoever made a mistake sees what the table makes of it, unless they have looked away."""
        if turn.is_correct:
            return
        if self.table.reader.kind == "presence" or not self.hands.sometimes(HEEDLESS, "refusals not heeded"):
            self.hands.attend(turn)
        elif turn.made and turn.is_due:
            self.press_die()
            self._wait_for_quiet()
        else:
            turn.was_refused = False

    def _can_play(self, turn, move):
        """Whether the marbles that the move needs are where the lights say. If not, the players sort that out first."""
        hands = self.hands
        if self.table.reader.kind == "presence":
            return hands.show(turn.game.position)
        physical = hands.board.physical
        holes = (landing(move), *physical(move.colour, move.origin))
        has_room = not move.captures or any(hole not in hands.marbles for hole in physical(move.captures, "B"))
        return has_room and all(hands.marbles.get(hole) == turn.marbles.get(hole) for hole in holes)

    def _see_the_move_taken(self, turn):
        """The player sees the lights pass the turn on, or else does what they ask."""
        hands = self.hands
        for _ in range(8):
            asked = self.table.reader.kind == "press" and turn.made and turn.is_asked_which
            has_to_move = turn.game.moves and not (turn.made or turn.is_over or self.table.game.winners)
            if not (turn.is_due or asked or (has_to_move and hands.show(turn.game.position))):
                return
            self.tally["second tries"] += 1
            if not asked:
                self._sees_a_die_left(turn)
            if hands.show(turn.game.position) and not asked:
                turn.made = self.rng.choice(turn.game.moves)
                hands.play(turn.game, turn.made)
                self.wood.pause(hands.sees_the_turn_pass)
            else:
                self._wait_for_quiet()
                hands.attend(turn)
        raise StuckError(f"{turn.mischief}, {turn.made} was not taken: {self.message}")

    def _change_mind(self, turn):
        self.wood.pause(0.4)  # A die press that the table is holding may yet roll.
        if turn.is_over or self._is_held():
            return
        hands, old = self.hands, turn.made
        turn.made = self.rng.choice([move for move in turn.game.moves if move != old])
        # Switches cannot tell a change of mind from the other die's move.
        takes_undo = self.table.reader.momentary and plays_each_die(turn.game.referee.rules)
        if hands.sometimes(1 if takes_undo else 0.4, "undos"):
            turn.is_repairing = True
            self.tap("undo")
            hands.put_back(old)
            turn.is_repairing = False
            if self._sees_a_die_left(turn):
                turn.made = self.rng.choice(turn.game.moves)
            if not hands.show(turn.game.position):
                raise WrongRollError(f"the lights did not lead {old} back: {hands.marbles}")
            turn.moments.append((turn.game, len(self.wood.trace)))
            hands.play(turn.game, turn.made)
        else:
            hands.change_mind(turn.game, old, turn.made)
        self.wood.pause(hands.sees_the_turn_pass)
        self._see_the_move_taken(turn)
