"""Reading moves from a sensor that tells whether each hole is filled.

The order of lifts means nothing: once the whole board has been still for a moment, it either shows the position,
shows the outcome of a move, is on its way to one, or is wrong. Moves are read only from `last_seen`, the position
that the board last showed, so that marbles being put back after an undo or a restart never make one.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf
from typing import ClassVar

from companion.boards.board import BASE, physical
from companion.games.match import Match, under_way
from companion.rules import IllegalError, Move, Position
from companion.rules.position import landing
from companion.table.inputs.occupancy import completed, difference, in_the_course_of, matters
from companion.table.inputs.problem import find_problem
from companion.table.inputs.reader import Answers, DiePress, Reader, Timer
from companion.table.inputs.requests import AllBack, Beep, Doubt, DropChoice, Play, RollIfDue, TakeBack
from companion.table.observation import HowToMove, Observation, Problem, UnderWay, WhichHole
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
# Three changes of one sensor in this time are chatter.
CHATTER_WITHIN = 0.6


@dataclass(frozen=True)
class PresenceReader(Reader):
    kind: ClassVar[str] = "presence"

    # The position that the board last showed, and the holes that have changed since.
    last_seen: Position | None = None
    disturbed: frozenset[str] = frozenset()
    still_since: float = -inf
    progress: UnderWay | WhichHole | None = None
    # The board is wrong, and the table is saying so.
    complaining: bool = False

    judge_at: float = inf
    complain_at: float = inf
    # After a repair, every marble's colour shows until this time.
    colours_until: float = inf
    # A die press is waiting for a marble that must land by this time.
    roll_by: float = inf

    def game_changed(self, match: Match, interrupted: bool) -> "PresenceReader":
        rolled = match.news in ("lead", "rolled", "passed")
        # A press that chose a move was no early roll.
        chosen = match.just_played is not None and match.just_played.by == "button"
        return replace(self.afresh(), roll_by=inf if interrupted or rolled or chosen else self.roll_by)

    def afresh(self) -> "PresenceReader":
        """Whatever was wrong or under way is judged again, against the new state of the game."""
        return replace(self, progress=None, complaining=False, colours_until=inf)

    def chain_lost(self) -> "PresenceReader":
        return replace(self, progress=None)

    def sensed(self, table: Table, changed: frozenset[str] | None, now: float) -> Answers:
        game = table.game
        if changed is not None and not any(game is None or matters(game.position, hole) for hole in changed):
            return
        yield DropChoice()
        yield replace(
            self,
            still_since=now,
            disturbed=self.disturbed.union(changed or ()),
            colours_until=inf,
            roll_by=self.roll_by if now <= self.roll_by else inf,
        ).look_again(table, now)

    def look_again(self, table: Table, now: float) -> "PresenceReader":
        if not _is_watching(table):
            last_seen = self.last_seen if table.game and self.last_seen == table.game.position else None
            return replace(self, last_seen=last_seen, judge_at=inf, complain_at=inf, complaining=False)
        begun = self._moves_begun(table)
        still_asking = isinstance(self.progress, WhichHole) and begun
        return replace(
            self,
            progress=self.progress if still_asking else UnderWay(begun) if begun else None,
            judge_at=max(now, self.still_since + SETTLE),
            complain_at=max(now, self.still_since + HANDS_ARE_SLOW),
        )

    def _moves_begun(self, table: Table) -> tuple[Move, ...]:
        if not table.moves or self.last_seen != (position := under_way(table.match).game.position):
            return ()
        change = difference(table, position)
        return tuple(move for move in table.moves if change.size and in_the_course_of(table, change, move))

    def _open_moves(self, table: Table) -> tuple[Position, tuple[Move, ...]]:
        """The position to read the board against, and the moves from it that the board may be showing."""
        match, last_seen = under_way(table.match), self.last_seen
        position, played = match.game.position, match.just_played
        if played and last_seen in (position, played.before.position):
            return played.before.position, match.alternatives_to(played)
        if last_seen == position:
            return position, table.moves
        # After one undo the player may go straight on to another move, but the board must have left the old one.
        one_undo = len(table.taken_back) == 1 and last_seen == position.after(table.taken_back[0])
        return position, table.moves if last_seen and one_undo and difference(table, last_seen).size else ()

    def timers(self, table: Table) -> Iterable[Timer]:
        yield Timer(self.judge_at, self._judge)
        if self.roll_by < inf:
            steady_at = self.still_since + STEADY
            yield Timer(steady_at if self.is_ready(table) else max(steady_at, self.roll_by), self._roll)
        yield Timer(self.complain_at, self._complain)
        yield Timer(self.colours_until, lambda *_: [replace(self, colours_until=inf)])

    def _judge(self, table: Table, now: float) -> Answers:
        match, reader = under_way(table.match), replace(self, judge_at=inf)
        position, made = match.game.position, match.just_played.move if match.just_played else None
        before, moves = self._open_moves(table)
        shown = completed(table, before, moves)
        handled = [move for move in shown if landing(move) in self.disturbed]
        # Changing one capture for another that fills the same holes takes a hand in both.
        swapped_captures = made in handled and len(handled) > 1

        yield reader
        if not difference(table, position).size and not swapped_captures:
            yield from reader.agree(position, now)
        elif len(shown) == 1 or (len(handled) == 1 and made not in shown):
            move = (handled or shown)[0]
            yield Play((move,))
            yield from reader.agree(before.after(move), now, game_changed=True)
        elif shown:
            # One marble could have captured the same colour in either hole.
            if made:
                yield TakeBack()
                reader = reader.afresh()
            question = WhichHole(tuple(shown))
            yield replace(reader, progress=question, last_seen=before, disturbed=frozenset(), complaining=False)
        elif made and self.last_seen == position and not difference(table, before).size:
            yield TakeBack()
            yield from reader.agree(before, now, game_changed=True)

    def agree(self, position: Position, now: float, game_changed: bool = False) -> Answers:
        """The board shows the game's position."""
        reader = self.afresh() if game_changed else self
        if self.complaining and not isinstance(reader.progress, WhichHole):
            # The sensors cannot tell whether each marble went back to its own hole, but the players can.
            reader = replace(reader, colours_until=now + SHOW_COLOURS)
        yield AllBack()
        yield replace(reader, last_seen=position, disturbed=frozenset(), complaining=False)

    def _complain(self, table: Table, now: float) -> Answers:
        begins = not self.complaining and self.progress is None and self._problem(table) is not None
        yield replace(self, complain_at=inf, complaining=self.complaining or begins)
        if begins and self.last_seen == under_way(table.match).game.position:
            yield Beep("refusal")

    def _roll(self, table: Table, now: float) -> Answers:
        yield replace(self, roll_by=inf)
        if self.is_ready(table):
            yield RollIfDue()

    def _problem(self, table: Table) -> Problem | None:
        return find_problem(table, self.last_seen, self.disturbed)

    def intercept_die_press(self, table: Table, now: float) -> DiePress:
        if not _is_watching(table):
            return DiePress("passed")
        reader = replace(self, colours_until=inf)
        is_right = not difference(table, under_way(table.match).game.position).size
        if is_right and (table.moves or now >= self.still_since + STEADY):
            return DiePress("passed", [reader])
        asking = isinstance(self.progress, WhichHole)
        waiting = replace(reader, roll_by=now + LANDING_WITHIN)
        if is_right or (not asking and completed(table, *self._open_moves(table))):
            return DiePress("used", [waiting])
        if isinstance(self.progress, UnderWay) and not self.complaining:
            return DiePress("passed", [waiting])
        reader = reader if asking else replace(reader, complaining=True)
        return DiePress("passed" if table.moves else "refused", [reader])

    def overruled(self, table: Table, now: float) -> Answers:
        problem = self._problem(table)
        if problem and problem.suspects and now >= self.still_since + STILL_TO_OVERRULE:
            yield Doubt(problem.suspects)
            yield Beep("corrected")

    def before_phone_roll(self, table: Table, now: float) -> Answers:
        """One dead sensor must not stop the game, but a marble in somebody's hand or in the wrong hole does."""
        if problem := self._problem(table):
            one_dead_sensor = len(problem.suspects) == 1 and now >= self.still_since + HANDS_ARE_SLOW
            another_is_stuck = inf in table.sensors.doubted.values()
            if not one_dead_sensor or another_is_stuck:
                raise IllegalError(problem.message)
            yield Doubt(problem.suspects)

    def can_tell_when_ready(self, table: Table) -> bool:
        return table.sensors.active is not None

    def is_ready(self, table: Table) -> bool:
        game = table.game
        return bool(game and _is_watching(table) and not game.moves and not difference(table, game.position).size)

    def observe(self, table: Table) -> Observation:
        filled, progress = table.sensors.active or frozenset(), self.progress
        if isinstance(progress, UnderWay):
            victims = [move.captures for move in progress.moves if move.captures]
            free = {hole: victim for victim in victims for hole in physical(victim, BASE) if hole not in filled}
            progress = UnderWay(progress.moves, free, _steady_at(table))
        return Observation(
            progress=progress,
            problem=self._problem(table) if self.complaining else None,
            how_to_move=_how_to_move(table, progress.moves if progress else table.moves),
            filled=filled,
            caught_up=table.game is not None and self.last_seen == table.game.position,
            show_colours=self.colours_until < inf,
            roll_waiting=self.roll_by < inf,
        )


def _is_watching(table: Table) -> bool:
    """Once a game is won the marbles are anyone's to move."""
    return table.sensors.active is not None and bool(table.game and table.game.turn)


def _steady_at(table: Table) -> float:
    """When the last believed sensor will have stopped chattering."""
    edges, ignored = table.sensors.edges.items(), table.ignored
    third_last = (times[-3] for hole, times in edges if len(times) >= 3 and hole not in ignored)
    return max(third_last, default=-inf) + CHATTER_WITHIN


def _how_to_move(table: Table, moves: tuple[Move, ...]) -> HowToMove:
    """A capture is seen by its victim's base, even where the landing hole is ignored."""
    seen = any(move.captures or landing(move) not in table.ignored for move in moves)
    return "set it down" if seen and table.sensors.active is not None else "choose with the die"
