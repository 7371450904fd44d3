"""What the table believes about the wood, and what it makes of a board that has come to rest.

The board either shows the position, shows the outcome of a move, is on its way to one, or is wrong. What was touched
on the way then says whether the colours are right too. Moves are read only from `last_seen`, so that marbles being
put back after an undo or a restart never make one.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from companion.boards.board import BASE, physical
from companion.games.match import under_way
from companion.rules import Game, Move, Position
from companion.rules.position import landing, with_move
from companion.table.inputs.presence.colours import Colours
from companion.table.inputs.presence.explain import (
    WrongCapture,
    judge_colours,
    landing_holes,
    seen_places,
    wrong_base,
    wrong_capture,
)
from companion.table.inputs.presence.occupancy import completed, difference, in_the_course_of
from companion.table.inputs.presence.problem import find_problem, victim_astray
from companion.table.inputs.requests import AllBack, Play, Request, TakeBack
from companion.table.marbles import victims_base
from companion.table.observation import Problem, UnderWay, WhichHole
from companion.table.state import Table


class Judgement(NamedTuple):
    sight: "Sight"
    requests: tuple[Request, ...] = ()
    # A repair has ended. "mixed": colours were in the hand together, so the players should check them.
    repair: Literal["plain", "mixed"] | None = None


@dataclass(frozen=True)
class Sight:
    # The position that the board last showed, and what has become of its colours since.
    last_seen: Position | None = None
    colours: Colours = field(default_factory=Colours)
    # What the table has asked, or the capture that it has refused, and the holes that have changed since.
    objection: WhichHole | WrongCapture | None = None
    disturbed: frozenset[str] = frozenset()
    # The board is wrong, and the table is saying so.
    complaining: bool = False

    def afresh(self) -> "Sight":
        """Whatever was wrong is judged again, against a new state of the game."""
        return Sight(self.last_seen, self.colours)

    def on_trust(self) -> "Sight":
        return Sight(self.last_seen)

    def after(self, emptied: frozenset[str], filled: frozenset[str]) -> "Sight":
        colours, disturbed = self.colours.after(emptied, filled), self.disturbed | emptied | filled
        return Sight(self.last_seen, colours, self.objection, disturbed, self.complaining)

    def is_right(self, table: Table) -> bool:
        unproven = self.colours.unproven - table.ignored
        return not unproven and not difference(table, under_way(table.match).game.position).size

    def progress(self, table: Table) -> UnderWay | WhichHole | None:
        if not table.moves or self.last_seen != (position := under_way(table.match).game.position):
            return None
        change, objection = difference(table, position), self.objection
        begun = tuple(move for move in table.moves if change.size and in_the_course_of(table, change, move))
        if isinstance(objection, WhichHole) and (begun or change.missing.intersection(objection.holes)):
            return objection
        is_refused = isinstance(objection, WrongCapture) or self.colours.unproven
        return UnderWay(begun) if begun and not is_refused else None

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

    def shows_a_move(self, table: Table) -> bool:
        before, moves = self._open_moves(table)
        return bool(completed(table, before.position, moves))

    def judge(self, table: Table) -> Judgement:
        match = under_way(table.match)
        position, made = match.game.position, match.just_played.move if match.just_played else None
        before, moves = self._open_moves(table)
        shown = completed(table, before.position, moves)
        swapped_captures = made and self.last_seen == position and self._may_have_swapped(made, shown)

        if not difference(table, position).size and not swapped_captures:
            return self._agree(table, position, [made] if made and self.last_seen != position else [])
        if shown:
            return self._read_move(table, before, shown, made)
        if made and self.last_seen == position and not difference(table, before.position).size:
            moved_back = self._agree(table, before.position, [made], TakeBack())
            if not moved_back.sight.colours.unproven:
                return moved_back
        return Judgement(self.complain(table) if self.complaining else self)

    def _may_have_swapped(self, made: Move, shown: list[Move]) -> bool:
        """Whether a capture may have been changed for another that fills the same holes."""
        if len(shown) < 2 or made not in shown or not self.colours.may_hold(landing(made), made.captures or ""):
            return False
        handled = [move for move in shown if self.colours.may_hold(landing(move), move.colour)]
        went_back = not self.disturbed.isdisjoint(physical(made.colour, made.origin))
        return went_back or (made in handled and len(handled) > 1)

    def _read_move(self, table: Table, before: Game, shown: list[Move], made: Move | None) -> Judgement:
        """The filled holes fit these moves. Make the one that was played, refuse a miscount, or ask."""
        holes = self._answer(shown) or landing_holes(table, self.colours, before, shown, made)
        fitting = [move for move in shown if landing(move) in holes]
        move = (fitting or shown)[0]
        if len(holes) == len(fitting) == 1:
            return self._agree(table, before.position.after(move), [move, made or move], Play((move,)))
        colours = self.colours.trusting(victims_base(move))
        if len(holes) == 1 and move.captures and not fitting:
            mistake = WrongCapture(move.colour, physical(move.colour, move.origin)[0], move.captures, holes)
            at_once = self.complaining or self.objection is not None
            return Judgement(Sight(self.last_seen, colours.suspecting(holes), mistake, complaining=at_once))
        question = WhichHole(tuple(shown), tuple(dict.fromkeys((*map(landing, fitting or shown), *holes))))
        asking = Sight(before.position, colours.trusting(question.holes), question)
        return Judgement(asking, (TakeBack(),) if made else ())

    def _answer(self, shown: list[Move]) -> tuple[str, ...]:
        """After a question or a refusal, the holes that the players have picked by lifting a marble."""
        match self.objection:
            case WhichHole(moves, holes) if moves == tuple(shown):
                return tuple(hole for hole in holes if hole in self.disturbed) or holes
            case WrongCapture(holes=holes) if shown[0].captures:
                legal = tuple(dict.fromkeys(map(landing, shown)))
                tried_again = (*legal, *holes) if self.disturbed.intersection(holes) else ()
                return tuple(hole for hole in legal if hole in self.disturbed) or tried_again or holes
        return ()

    def _agree(self, table: Table, position: Position, moves: Collection[Move], *requests: Request) -> Judgement:
        """The right holes are filled for `position`, now that these moves have been made or taken back."""
        asked = isinstance(self.objection, WhichHole)
        unproven, worth_a_look = judge_colours(table, self.colours, position, moves, self.complaining or asked)
        colours = Colours.known(seen_places(table, position), unproven)
        if unproven:
            objection = None if moves or asked else self.objection
            return Judgement(Sight(position, colours, objection, complaining=self.complaining), requests)
        repaired = self.complaining and not (asked and moves)
        repair: Literal["plain", "mixed"] | None = "mixed" if worth_a_look else "plain" if repaired else None
        return Judgement(Sight(position, colours), (*requests, AllBack()), repair)

    def complain(self, table: Table) -> "Sight":
        """Say that the board is wrong, and settle which marbles must be lifted for their colour's sake."""
        if astray := self._victim_astray(table):
            return replace(self, colours=self.colours.suspecting(astray.remove), complaining=True)
        colours, belongs = self.colours, seen_places(table, under_way(table.match).game.position)
        known, mistake = self._mistake, wrong_capture(table, colours)
        # Half-way through a repair, the board can look like another mistake.
        if mistake and (known or mistake).origin == mistake.origin:
            colours = colours.trusting(physical(mistake.victim, BASE)).suspecting(mistake.holes)
        wrong, mixed = colours.in_doubt(belongs)
        if not self.complaining:
            # From now on a marble that is set down goes by the lights, and so may any that is still in the hand.
            wrong |= frozenset() if colours.aloft else mixed
            if self.last_seen is None:
                wrong |= {landing(move) for move in table.taken_back if move.captures}.intersection(belongs)
        objection = known or mistake or self.objection
        return replace(self, colours=colours.suspecting(wrong), objection=objection, complaining=True)

    @property
    def _mistake(self) -> WrongCapture | None:
        return self.objection if isinstance(self.objection, WrongCapture) else None

    def _victim_astray(self, table: Table) -> Problem | None:
        before, moves = self._open_moves(table)
        made = under_way(table.match).moves_this_throw if self.last_seen != before.position else ()
        move = wrong_base(table, self.colours, before, [move for move in moves if move not in made])
        # Half-way through its repair, another colour's wrong capture can look like this.
        is_repair = move and self._mistake and self._mistake.colour != move.colour
        return victim_astray(table, before.position, move) if move and not is_repair else None

    def problem(self, table: Table) -> Problem | None:
        problem = find_problem(table, self.last_seen, self.colours.unproven, self._mistake)
        return problem and (self._victim_astray(table) or problem)
