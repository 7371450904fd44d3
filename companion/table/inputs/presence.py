"""Reading moves from a sensor that tells whether each hole is filled.

Once the whole board has been still for a moment, it either shows the position, shows the outcome of a move, is on
its way to one, or is wrong. What was touched on the way then says whether the colours are right too. Moves are read
only from `last_seen`, the position that the board last showed, so that marbles being put back after an undo or a
restart never make one.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from math import inf
from typing import ClassVar, NamedTuple

from companion.boards.board import BASE, physical
from companion.games.match import Match, under_way
from companion.rules import Game, IllegalError, Move, Position
from companion.rules.position import landing, with_move
from companion.table.inputs.colours import Colours
from companion.table.inputs.explain import (
    WrongCapture,
    judge_colours,
    landing_holes,
    seen_places,
    wrong_base,
    wrong_capture,
)
from companion.table.inputs.occupancy import completed, difference, in_the_course_of, matters, steady_at
from companion.table.inputs.problem import find_problem, victim_astray
from companion.table.inputs.reader import Answers, DiePress, Reader, Timer
from companion.table.inputs.requests import AllBack, Beep, Doubt, DropChoice, Play, RollIfDue, TakeBack
from companion.table.marbles import victims_base
from companion.table.observation import Check, HowToMove, Observation, Problem, UnderWay, WhichHole
from companion.table.state import Table

SETTLE = 0.1
# A roll cannot be taken back, so it waits longer than a marble hovers over a hole.
STEADY = 0.3
HANDS_ARE_SLOW = 1.5
# A die press counts if the marble lands this soon after it.
LANDING_WITHIN = 0.6
SHOW_COLOURS = 2.5
# A board that has been still for this long is wrong because of a sensor, if a person says so.
STILL_TO_OVERRULE = 3.0


class ShowingColours(NamedTuple):
    """After a repair, every marble's colour shows. Where colours were mixed up in the hand, a roll waits for that."""

    until: float
    holds_the_roll: bool


@dataclass(frozen=True)
class PresenceReader(Reader):
    kind: ClassVar[str] = "presence"

    # The position that the board last showed, and what has become of its colours since.
    last_seen: Position | None = None
    colours: Colours = field(default_factory=Colours)
    # The holes that have changed since the table last agreed, asked or refused. They are the players' answer.
    disturbed: frozenset[str] = frozenset()
    still_since: float = -inf
    progress: UnderWay | WhichHole | None = None
    question: WhichHole | None = None
    mistake: WrongCapture | None = None
    # The board is wrong, and the table is saying so.
    complaining: bool = False
    showing: ShowingColours | None = None

    judge_at: float = inf
    complain_at: float = inf
    # A die press is waiting for a marble that must land by this time.
    roll_by: float = inf

    def game_changed(self, match: Match, interrupted: bool) -> "PresenceReader":
        rolled = match.news in ("lead", "rolled", "passed")
        # A press that chose a move was no early roll.
        chosen = match.just_played is not None and match.just_played.by == "button"
        # Whoever sets a board up or corrects the game is looking at the colours.
        on_trust = interrupted and match.news != "undone"
        return replace(
            self.afresh(),
            colours=Colours() if on_trust else self.colours,
            roll_by=inf if interrupted or rolled or chosen else self.roll_by,
        )

    def afresh(self) -> "PresenceReader":
        """Whatever was wrong or under way is judged again, against the new state of the game."""
        return replace(self, progress=None, question=None, mistake=None, complaining=False, showing=None)

    def chain_lost(self) -> "PresenceReader":
        return replace(self, progress=None, colours=Colours())

    def sensed(self, table: Table, changed: frozenset[str] | None, now: float) -> Answers:
        game, active = table.game, table.sensors.active or frozenset()
        holes = {hole for hole in changed or () if game is None or matters(game.position, hole)}
        if changed is not None and not holes:
            return
        yield DropChoice()
        yield replace(
            self,
            still_since=now,
            colours=self.colours.after(holes - active, holes & active),
            disturbed=self.disturbed | holes,
            showing=None,
            roll_by=self.roll_by if now <= self.roll_by else inf,
        ).look_again(table, now)

    def look_again(self, table: Table, now: float) -> "PresenceReader":
        if not _is_watching(table):
            last_seen = self.last_seen if table.game and self.last_seen == table.game.position else None
            return replace(self.afresh(), last_seen=last_seen, colours=Colours(), judge_at=inf, complain_at=inf)
        return replace(
            self,
            progress=self._progress(table),
            judge_at=max(now, self.still_since + SETTLE),
            complain_at=max(now, self.still_since + HANDS_ARE_SLOW),
        )

    def _progress(self, table: Table) -> UnderWay | WhichHole | None:
        if not table.moves or self.last_seen != (position := under_way(table.match).game.position):
            return None
        change = difference(table, position)
        begun = tuple(move for move in table.moves if change.size and in_the_course_of(table, change, move))
        if self.question and (begun or change.missing.intersection(self.question.holes)):
            return self.question
        return UnderWay(begun) if begun and not (self.mistake or self.colours.unproven) else None

    def _open_moves(self, table: Table) -> tuple[Game, tuple[Move, ...]]:
        """The moment to read the board against, and the moves from it that the board may be showing."""
        match, last_seen = under_way(table.match), self.last_seen
        game, played = match.game, match.just_played
        if played and last_seen in (game.position, played.before.position):
            return played.before, match.alternatives_to(played)
        if last_seen == game.position:
            return game, table.moves
        # After one undo the player may go straight on to another move, but the board must have left the old one.
        one_undo = len(table.taken_back) == 1 and last_seen == with_move(game.position, table.taken_back[0])
        return game, table.moves if last_seen and one_undo and difference(table, last_seen).size else ()

    def timers(self, table: Table) -> Iterable[Timer]:
        yield Timer(self.judge_at, self._judge)
        if self.showing:
            yield Timer(self.showing.until, lambda *_: [replace(self, showing=None)])
        if self.roll_by < inf and not self._roll_is_held:
            steady = self.still_since + STEADY
            yield Timer(steady if self.is_ready(table) else max(steady, self.roll_by), self._roll)
        yield Timer(self.complain_at, self._complain)

    @property
    def _roll_is_held(self) -> bool:
        return bool(self.showing and self.showing.holds_the_roll)

    def _judge(self, table: Table, now: float) -> Answers:
        match, reader = under_way(table.match), replace(self, judge_at=inf)
        position, made = match.game.position, match.just_played.move if match.just_played else None
        before, moves = self._open_moves(table)
        shown = completed(table, before.position, moves)
        # Changing one capture for another that fills the same holes takes a hand in both.
        handled = [move for move in shown if self.colours.may_hold(landing(move), move.colour)]
        swapped_captures = made in handled and len(handled) > 1 and self.last_seen == position

        yield reader
        if not difference(table, position).size and not swapped_captures:
            yield from reader.agree(table, position, [made] if made and self.last_seen != position else [], now)
        elif shown:
            yield from reader.read_move(table, before, shown, made, now)
        elif made and self.last_seen == position and not difference(table, before.position).size:
            if not judge_colours(table, self.colours, before.position, [made], self.complaining).unproven:
                yield TakeBack()
                yield from reader.agree(table, before.position, [made], now)
        elif self.complaining:
            yield reader.complaint(table)

    def read_move(self, table: Table, before: Game, shown: list[Move], made: Move | None, now: float) -> Answers:
        """The filled holes fit these moves. Make the one that was played, refuse a miscount, or ask."""
        holes = self._answer(shown) or landing_holes(
            table, self.colours, before, shown, landing(made) if made else None
        )
        fitting = [move for move in shown if landing(move) in holes]
        move = shown[0]
        if len(holes) == len(fitting) == 1:
            yield Play((fitting[0],))
            yield from self.agree(table, before.position.after(fitting[0]), [*fitting, *filter(None, [made])], now)
        elif len(holes) == 1 and move.captures and not fitting:
            yield replace(
                self,
                mistake=WrongCapture(move.colour, physical(move.colour, move.origin)[0], move.captures, holes),
                colours=self.colours.trusting(victims_base(move)).suspecting(holes),
                progress=None,
                question=None,
                disturbed=frozenset(),
                complain_at=now if self.question else self.complain_at,
            )
        else:
            if made:
                yield TakeBack()
            question = WhichHole(tuple(shown), tuple(dict.fromkeys((*map(landing, fitting or shown), *holes))))
            yield replace(
                self.afresh(),
                progress=question,
                question=question,
                last_seen=before.position,
                colours=self.colours.trusting([*question.holes, *victims_base(move)]),
                disturbed=frozenset(),
            )

    def _answer(self, shown: list[Move]) -> tuple[str, ...]:
        """After a question or a refusal, the holes that the players have picked by lifting a marble."""
        if self.question and self.question.moves == tuple(shown):
            return tuple(hole for hole in self.question.holes if hole in self.disturbed) or self.question.holes
        if self.mistake and shown[0].captures:
            legal = tuple(dict.fromkeys(map(landing, shown)))
            tried_again = (*legal, *self.mistake.holes) if self.disturbed.intersection(self.mistake.holes) else ()
            return tuple(hole for hole in legal if hole in self.disturbed) or tried_again or self.mistake.holes
        return ()

    def agree(self, table: Table, position: Position, moves: Collection[Move], now: float) -> Answers:
        """The right holes are filled for the game's position, after these moves were made or taken back."""
        colours, asked = self.colours, self.question is not None
        lit = self.complaining or asked
        unproven, worth_a_look = judge_colours(table, colours, position, moves, lit)
        reader = replace(
            self,
            last_seen=position,
            colours=Colours.known(seen_places(table, position), unproven),
            disturbed=frozenset(),
            progress=None,
            question=None,
        )
        if unproven:
            yield replace(reader, mistake=None if moves else self.mistake)
            return
        yield AllBack()
        repaired = (self.complaining or worth_a_look) and not (asked and moves)
        showing = ShowingColours(now + SHOW_COLOURS, worth_a_look) if repaired else None if moves else self.showing
        yield replace(reader.afresh(), showing=showing)

    def complaint(self, table: Table) -> "PresenceReader":
        """Say that the board is wrong, and settle which marbles must be lifted for their colour's sake."""
        reader = replace(self, complaining=True)
        if self._victim_astray(table):
            return reader
        colours, belongs = self.colours, seen_places(table, under_way(table.match).game.position)
        mistake = wrong_capture(table, colours)
        # Half-way through a repair, the board can look like another mistake.
        if mistake and (self.mistake or mistake).origin == mistake.origin:
            colours = colours.trusting(physical(mistake.victim, BASE)).suspecting(mistake.holes)
        wrong, mixed = colours.in_doubt(belongs)
        if not self.complaining:
            # From now on a marble that is set down goes by the lights, and so may any that is still in the hand.
            wrong |= frozenset() if colours.aloft else mixed
            if self.last_seen is None:
                wrong |= {landing(move) for move in table.taken_back if move.captures}.intersection(belongs)
        return replace(reader, colours=colours.suspecting(wrong), mistake=self.mistake or mistake)

    def _complain(self, table: Table, now: float) -> Answers:
        begins = not self.complaining and self.progress is None and self._problem(table) is not None
        yield replace(self.complaint(table) if begins else self, complain_at=inf)
        if begins and self.last_seen == under_way(table.match).game.position:
            yield Beep("refusal")

    def _roll(self, table: Table, now: float) -> Answers:
        yield replace(self, roll_by=inf)
        if self.is_ready(table):
            yield RollIfDue()

    def _victim_astray(self, table: Table) -> Problem | None:
        before, moves = self._open_moves(table)
        made = under_way(table.match).moves_this_throw if self.last_seen != before.position else ()
        move = wrong_base(table, self.colours, before, [move for move in moves if move not in made])
        return victim_astray(table, before.position, move) if move else None

    def _problem(self, table: Table) -> Problem | None:
        problem = find_problem(table, self.last_seen, self.colours.unproven, self.mistake)
        return problem and (self._victim_astray(table) or problem)

    def _is_right(self, table: Table) -> bool:
        unproven = self.colours.unproven - table.ignored
        return not unproven and not difference(table, under_way(table.match).game.position).size

    def intercept_die_press(self, table: Table, now: float) -> DiePress:
        if not _is_watching(table):
            return DiePress("passed")
        reader = self if self._roll_is_held else replace(self, showing=None)
        is_right, is_steady = self._is_right(table), now >= self.still_since + STEADY and not self._roll_is_held
        if is_right and (table.moves or table.setup.own_die or is_steady):
            return DiePress("passed", [reader])
        asking, (before, moves) = isinstance(self.progress, WhichHole), self._open_moves(table)
        waiting = replace(reader, roll_by=now + LANDING_WITHIN)
        if is_right or (self.judge_at < inf and not asking and completed(table, before.position, moves)):
            return DiePress("used", [waiting])
        if isinstance(self.progress, UnderWay) and not self.complaining:
            return DiePress("passed", [waiting])
        return DiePress("passed" if table.moves else "refused", [reader if asking else reader.complaint(table)])

    def overruled(self, table: Table, now: float) -> Answers:
        problem = self._problem(table)
        if not problem or now < self.still_since + STILL_TO_OVERRULE:
            return
        if problem.stuck or not difference(table, under_way(table.match).game.position).size:
            yield replace(self, colours=Colours()).look_again(table, now)
            yield Doubt(problem.stuck)
            yield Beep("corrected")

    def before_phone_roll(self, table: Table, now: float) -> Answers:
        """One dead sensor must not stop the game, but a marble in somebody's hand or in the wrong hole does."""
        if problem := self._problem(table):
            one_dead_sensor = len(problem.stuck) == 1 and now >= self.still_since + HANDS_ARE_SLOW
            another_is_stuck = inf in table.sensors.doubted.values()
            if not one_dead_sensor or another_is_stuck or self.colours.unproven:
                raise IllegalError(problem.message)
            yield Doubt(problem.stuck)

    def can_tell_when_ready(self, table: Table) -> bool:
        return table.sensors.active is not None

    def is_ready(self, table: Table) -> bool:
        game = table.game
        return (
            bool(game and _is_watching(table) and not game.moves and self._is_right(table)) and not self._roll_is_held
        )

    def observe(self, table: Table) -> Observation:
        filled, progress = table.sensors.active or frozenset(), self.progress
        if isinstance(progress, UnderWay):
            victims = [move.captures for move in progress.moves if move.captures]
            free = {hole: victim for victim in victims for hole in physical(victim, BASE) if hole not in filled}
            progress = UnderWay(progress.moves, free, steady_at(table))
        return Observation(
            progress=progress,
            problem=self._problem(table) if self.complaining else None,
            how_to_move=_how_to_move(table, progress.moves if progress else table.moves),
            filled=filled,
            caught_up=table.game is not None and self.last_seen == table.game.position,
            show_colours=self.showing is not None,
            check=Check() if self._roll_is_held else None,
            roll_waiting=self.roll_by < inf,
        )


def _is_watching(table: Table) -> bool:
    """Once a game is won the marbles are anyone's to move."""
    return table.sensors.active is not None and bool(table.game and table.game.turn)


def _how_to_move(table: Table, moves: tuple[Move, ...]) -> HowToMove:
    """A capture is seen by its victim's base, even where the landing hole is ignored."""
    seen = any(move.captures or landing(move) not in table.ignored for move in moves)
    return "set it down" if seen and table.sensors.active is not None else "choose with the die"
