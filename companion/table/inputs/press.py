"""Reading moves from a switch under each hole.

Every press is evidence. One on a marble or along its route narrows the moves that could be meant, and one
in a landing hole makes the move once no other reading is left. Until the next roll the same reading goes on
against the roll just played, so that a player can change their mind.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar

from msgspec import Struct

from companion.boards.board import physical
from companion.games.match import Match, under_way
from companion.parsing.words import sentence
from companion.rules import Move
from companion.rules.notation import move_words
from companion.rules.position import landing
from companion.rules.reasons import why_not_here
from companion.table.gestures import MoveLit
from companion.table.inputs.press_meanings import (
    counts_on_past,
    crosses,
    is_first_tap,
    is_replay,
    is_tidying,
    on_the_way_back,
    open_moves,
    repeats_across_a_roll,
    starts,
    touches,
)
from companion.table.inputs.reader import Answers, DiePress, Reader, Timer
from companion.table.inputs.requests import (
    CancelReplay,
    MoveBegun,
    OneByOne,
    Play,
    Refusal,
    Reminder,
    Replay,
    RollIfDue,
    TakeBack,
)
from companion.table.observation import AboutToPlay, HowToMove, Observation, Progress, UnderWay, WhichMarble
from companion.table.reasons import computer_insists
from companion.table.state import PUT_BACK_ALONE, SEE_THE_HINT, Replayed, Table, WholeBoardBack

WAIT_FOR_MORE = 1.0
# How long after a press the die waits, where a slow count may not be over.
SLOWEST_COUNT = 3.5
JAMMED_AFTER = 10.0
# How many late presses of earlier moves are still expected when another move is taken as made.
LATE_PRESSES_KEPT = 8


class Narrowing(Struct, frozen=True):
    """The moves that fit the presses so far, and the hole that was pressed last."""

    moves: tuple[Move, ...] = ()
    hole: str | None = None


class Asking(Struct, frozen=True):
    """More than one of the moves ends in `hole`, and the table has asked which marble came."""

    moves: tuple[Move, ...]
    hole: str


@dataclass(frozen=True)
class Landing:
    """The first of the moves ends in `hole`, and is made at `due` unless the tapping goes on along another."""

    moves: tuple[Move, ...]
    hole: str
    due: float
    # The presses could well be a slow count along a longer route.
    maybe_counting: bool
    # The die was pressed meanwhile.
    roll_after: bool = False


Trail = Narrowing | Asking | Landing


@dataclass(frozen=True)
class PressReader(Reader):
    kind: ClassVar[str] = "press"
    momentary: ClassVar[bool] = True

    trail: Trail = field(default_factory=Narrowing)
    # Holes that a player may yet press only to finish a move that the table has already recorded.
    late_presses: tuple[str, ...] = ()
    jammed: frozenset[str] = frozenset()
    # The `seq` at which a die press was held up by a half-made change of mind. The next press rolls.
    warned_at_seq: int = -1

    def _with(self, trail: Trail) -> "PressReader":
        return replace(self, trail=trail)

    def game_changed(self, match: Match, interrupted: bool) -> "PressReader":
        played, late_presses = match.just_played, () if interrupted else self.late_presses
        if played and played.move and played.by in ("phone", "button"):
            late_presses = (landing(played.move),)
        return replace(self, trail=Narrowing(), late_presses=late_presses)

    def chain_lost(self) -> "PressReader":
        """Nobody can finish a trail now, so only a move that is about to land keeps its own."""
        return replace(self, trail=self.trail if isinstance(self.trail, Landing) else Narrowing(), jammed=frozenset())

    def sensed(self, table: Table, changed: frozenset[str] | None, now: float) -> Answers:
        active, match = table.sensors.active or frozenset(), table.match
        if not self.jammed <= active:
            yield replace(self, jammed=self.jammed & active)
        # A switch that is down at the first reading was not pressed by anyone.
        pressed = sorted(active.intersection(changed or ()))
        if not pressed or match is None or (table.is_saving and not match.just_played):
            return
        landings = {landing(move) for move in open_moves(table)}
        if len(landings.intersection(pressed)) > 1:
            yield Refusal("Press one landing hole at a time.", tuple(pressed))
        else:
            yield OneByOne(tuple(sorted(pressed, key=lambda hole: hole in landings)))

    def touched(self, table: Table, hole: str, now: float) -> Answers:
        is_late = hole in self.late_presses
        reader = replace(self, late_presses=self.late_presses[self.late_presses.index(hole) + 1 :] if is_late else ())
        yield reader
        yield from reader.sort_out(table, hole, is_late, now)

    def sort_out(self, table: Table, hole: str, is_late: bool, now: float) -> Answers:
        """Set aside the presses that are no part of a move."""
        match = under_way(table.match)
        touching = [move for move in open_moves(table) if touches(move, hole)]
        replayed = table.put_back.moves if isinstance(table.put_back, Replayed) else ()
        pressed_again = bool(touching) and hole == self.trail.hole

        if not match.just_played and (is_late or repeats_across_a_roll(table, hole)):
            yield from _offer_to_land(hole, touching)
        elif any(starts(move, hole) or crosses(move, hole) for move in replayed):
            yield CancelReplay()
            yield self._with(Narrowing(hole=hole))
        elif table.putting_back and is_replay(table, hole, touching):
            yield self._with(Narrowing())
            yield Replay()
        elif table.putting_back and on_the_way_back(table, hole) and not pressed_again:
            yield self._with(Narrowing(hole=hole))
            yield from _offer_to_land(hole, touching)
        elif touching:
            yield MoveBegun()
            yield from self._narrow(table, hole, touching, now)
        elif not is_tidying(table, hole):
            reason = computer_insists(table) or why_not_here(match.game, hole)
            yield Refusal(str(reason), (hole,), reason.holes)

    def _narrow(self, table: Table, hole: str, touching: list[Move], now: float) -> Answers:
        """Add a press to the trail, given the moves that start on, cross or end on its hole."""
        match, trail = under_way(table.match), self.trail
        if isinstance(trail, Asking) and (meant := [move for move in trail.moves if starts(move, hole)]):
            yield from self._play(meant[0])
            return
        # A second press on the same hole insists on it, whatever came before.
        on_the_trail = [move for move in touching if move in trail.moves and hole != trail.hole]
        fitting = on_the_trail or touching
        ending = [move for move in fitting if landing(move) == hole]
        passing = [move for move in fitting if move not in ending]
        made = match.just_played.move if match.just_played else None

        # Long after the move, a press in a hole that two moves end in may mean the other one.
        if made in ending and (len(ending) == 1 or now < table.saving.changed_at + WAIT_FOR_MORE):
            yield self._with(Narrowing())
        elif len(ending) == 1 and not passing:
            (move,) = ending
            yield from self._play(move)
            if trail.moves and move not in trail.moves and not made:
                text = sentence(f"only one move lands there, so the table has {move_words(move)}")
                yield Reminder(text, physical(move.colour, move.origin), (move.origin, move.target))
        elif len(ending) == 1:
            maybe_counting = bool(trail.moves) or any(is_first_tap(match, move, hole) for move in passing)
            yield self._with(Landing((*ending, *passing), hole, now + WAIT_FOR_MORE, maybe_counting))
        else:
            if made and (ending or counts_on_past(made, hole, passing)):
                yield TakeBack()  # The recorded move is now in doubt, and no roll may follow it.
            yield self._with(Asking((*ending, *passing), hole) if ending else Narrowing(tuple(passing), hole))

    def _play(self, move: Move) -> Answers:
        yield self._with(Narrowing())
        yield Play((move,))

    def timers(self, table: Table) -> Iterable[Timer]:
        if isinstance(self.trail, Landing):
            yield Timer(self.trail.due, self._land)
        if down := (table.sensors.active or frozenset()) - self.jammed:
            yield Timer(min(table.sensors.edges[hole][-1] for hole in down) + JAMMED_AFTER, self._note_jams)

    def _land(self, table: Table, now: float) -> Answers:
        trail = self.trail
        assert isinstance(trail, Landing)
        yield from self._play(trail.moves[0])
        if trail.maybe_counting:
            yield self._with(replace(trail, due=now + SLOWEST_COUNT - WAIT_FOR_MORE, maybe_counting=False))
        elif trail.roll_after:
            yield RollIfDue()

    def _note_jams(self, table: Table, now: float) -> Answers:
        down, edges = table.sensors.active or (), table.sensors.edges
        yield replace(self, jammed=frozenset(hole for hole in down if edges[hole][-1] + JAMMED_AFTER <= now))

    def intercept_die_press(self, table: Table, now: float) -> DiePress:
        played, trail = under_way(table.match).just_played, self.trail
        if isinstance(trail, Landing):
            return DiePress("used", [self._with(replace(trail, roll_after=True))])
        changing_mind = played and trail.moves and played.move not in trail.moves
        if changing_mind and self.warned_at_seq != table.seq:
            text = "Press the new landing hole to change the move, or the die again to roll."
            return DiePress("used", [replace(self, warned_at_seq=table.seq), Reminder(text, (trail.hole or "",))])
        hinted_at = table.shown_at + (PUT_BACK_ALONE if table.putting_back else 0)
        if len(table.moves) == 1 and not isinstance(table.selection, MoveLit) and now >= hinted_at + SEE_THE_HINT:
            return DiePress("used", self._take_as_made(table.moves[0]))
        return DiePress("passed")

    def _take_as_made(self, move: Move) -> Answers:
        yield Play((move,), by="taken")
        holes = (name for hole in (move.origin, *move.route) for name in physical(move.colour, hole))
        yield replace(self, trail=Narrowing(), late_presses=(*self.late_presses[-LATE_PRESSES_KEPT:], *holes))
        yield RollIfDue()

    def intercept_undo(self, table: Table) -> Answers:
        """The move that the player wants back may be one that the table has not recorded yet."""
        if table.moves and isinstance(self.trail, Asking | Landing):
            yield self._with(Narrowing())

    def can_tell_when_ready(self, table: Table) -> bool:
        """Switches cannot tell when a whole board has been set up."""
        return table.sensors.active is not None and not isinstance(table.put_back, WholeBoardBack)

    def is_ready(self, table: Table) -> bool:
        return not isinstance(self.trail, Landing)

    def observe(self, table: Table) -> Observation:
        progress: Progress = None
        match self.trail:
            case Asking(moves):
                progress = WhichMarble(moves)
            case Landing(moves):
                progress = AboutToPlay(moves)
            case Narrowing(moves) if moves:
                progress = UnderWay(moves)
        how: HowToMove = "press it down"
        if table.sensors.active is None or all(landing(m) in table.ignored for m in self.trail.moves or table.moves):
            how = "press the die after" if len(table.moves) == 1 else "choose with the die"
        roll_waiting = isinstance(self.trail, Landing) and self.trail.roll_after
        return Observation(progress=progress, how_to_move=how, roll_waiting=roll_waiting, jammed=self.jammed)


def _offer_to_land(hole: str, touching: list[Move]) -> Answers:
    if any(landing(move) == hole for move in touching):
        yield Reminder("To land in that hole now, press it again.", (hole,))
