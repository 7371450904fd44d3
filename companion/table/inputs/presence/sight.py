"""What the table believes about the wood, and what it makes of a board that has come to rest.

The board either shows the position, shows the outcome of a move, is on its way to one, or is wrong. What was touched
on the way then says whether the colours are right too. Moves are read only from `last_seen`, so that marbles being
put back after an undo or a restart never make one.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from companion.boards.board import BASE, physical_hole
from companion.games.match import Played, under_way
from companion.rules import Move, Position
from companion.rules.dice import plays_each_die
from companion.rules.position import landing, with_move
from companion.table.inputs.presence.colours import Colours
from companion.table.inputs.presence.explain import (
    WrongCapture,
    judge_colours,
    landing_holes,
    seen_places,
    unseen_captures,
    wrong_base,
    wrong_capture,
)
from companion.table.inputs.presence.occupancy import after, completed, difference
from companion.table.inputs.presence.problem import find_problem, victim_astray
from companion.table.inputs.presence.throw import (
    Moment,
    Shown,
    begun,
    first_of_two,
    open_moments,
    shown_plays,
    unseen_moves,
)
from companion.table.inputs.requests import AllBack, MoveBegun, Play, Request, TakeBack
from companion.table.marbles import holes_of, victims_base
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

    def allowing(self, played: Played) -> "Sight":
        """The family has allowed a move, which may be the very one that the table was refusing."""
        move, mistake = played.move, self._mistake
        if move and mistake and mistake.colour == move.colour and landing(move) in mistake.holes:
            return Sight(self.last_seen, self.colours.trusting(mistake.holes))
        return self.afresh()

    def after(self, emptied: frozenset[str], filled: frozenset[str]) -> "Sight":
        colours, disturbed = self.colours.after(emptied, filled), self.disturbed | emptied | filled
        return Sight(self.last_seen, colours, self.objection, disturbed, self.complaining)

    def is_right(self, table: Table) -> bool:
        unproven = self.colours.unproven - table.ignored
        return not unproven and not difference(table, under_way(table.match).game.position).size

    def progress(self, table: Table) -> UnderWay | WhichHole | None:
        game = under_way(table.match).game
        if not table.moves or self.last_seen != game.position:
            return None
        moves, objection = begun(table, Moment(game, table.moves)), self.objection
        if isinstance(objection, WhichHole) and (
            moves or difference(table, game.position).missing & {*objection.holes}
        ):
            return objection
        is_refused = isinstance(objection, WrongCapture) or self.colours.unproven
        return UnderWay(moves) if moves and not is_refused else None

    def shows_a_move(self, table: Table) -> bool:
        return shown_plays(table, open_moments(table, self.last_seen)) is not None

    def judge(self, table: Table) -> Judgement:
        """A marble that is counted out for the second die may rest where the first could have taken it."""
        judgement = self._read(table)
        return Judgement(self) if self._cuts_in(table, judgement) else judgement

    def judge_at_rest(self, table: Table) -> Judgement | None:
        """What is made only of a board that has been left alone for a while, between the two dice of a throw."""
        if not (table.moves and plays_each_die(table.setup.options)):
            return None
        if self._cuts_in(table, judgement := self._read(table)):
            return judgement._replace(requests=(*judgement.requests, MoveBegun()))
        start = open_moments(table, self.last_seen)[-1]
        firsts = first_of_two(table, start)
        felt = [
            move
            for move in firsts
            if self.colours.may_hold(landing(move), move.colour)
            and self.colours.only(landing(move), (move.colour, move.captures))
        ]
        if len(felt) != 1 or start.made in firsts or self.objection or self.complaining:
            return None
        return self._take_the_first(table, start, (felt[0],))

    def _cuts_in(self, table: Table, judgement: Judgement) -> bool:
        """Whether it would drop the first move of a throw, while the second may be under way."""
        made = under_way(table.match).moves_this_throw
        drops = (
            isinstance(request, TakeBack) or (isinstance(request, Play) and request.moves[: len(made)] != made)
            for request in judgement.requests
        )
        return any(drops) and isinstance(self.progress(table), UnderWay)

    def _read(self, table: Table) -> Judgement:
        match, moments = under_way(table.match), open_moments(table, self.last_seen)
        position, unseen = match.game.position, unseen_moves(match, self.last_seen)
        earlier = [moment for moment in moments if moment.dropped] if self.last_seen == position else []

        if not difference(table, position).size:
            if earlier and (twins := self._may_have_swapped(table, earlier[0])):
                return self._read_move(table, twins)
            return self._agree(table, position, unseen)
        shown = shown_plays(table, moments)
        is_second_move = shown and shown.moment.kept and not shown.moment.dropped
        for moment in () if is_second_move else earlier:
            if not difference(table, moment.game.position).size:
                moved_back = self._agree(table, moment.game.position, moment.dropped, *_taking_back(moment))
                if not moved_back.sight.colours.unproven:
                    return moved_back
        if shown:
            return self._read_move(table, shown)
        return Judgement(self.complain(table) if self.complaining else self)

    def _may_have_swapped(self, table: Table, moment: Moment) -> Shown | None:
        """The captures that fill the same holes as the last, if it may have been changed for one of them."""
        made, shown = moment.dropped[0], completed(table, moment.game.position, moment.moves)
        if len(shown) < 2 or made not in shown or not self.colours.may_hold(landing(made), made.captures or ""):
            return None
        handled = [move for move in shown if self.colours.may_hold(landing(move), move.colour)]
        went_back = not self.disturbed.isdisjoint(table.board.physical(made.colour, made.origin))
        may_have = went_back or (made in handled and len(handled) > 1)
        return Shown(moment, {move: (move,) for move in shown}) if may_have else None

    def _read_move(self, table: Table, shown: Shown) -> Judgement:
        """The filled holes fit these moves. Make the one that was played, refuse a miscount, or ask."""
        moment, moves = shown.moment, tuple(shown.plays)
        holes = self._answer(moves) or landing_holes(table, self.colours, shown)
        fitting = tuple(move for move in moves if landing(move) in holes)
        move, before = (fitting or moves)[0], moment.game.position
        if len(holes) == len(fitting) == 1:
            play = shown.plays[move]
            if not shown.is_whole:
                return self._take_the_first(table, moment, play)
            handled = (*play, *moment.dropped, *unseen_moves(under_way(table.match), self.last_seen))
            return self._agree(table, after(before, play), handled, Play((*moment.kept, *play)))
        colours = self.colours.trusting(victims_base(move, table.board))
        if len(holes) == 1 and move.captures and not fitting:
            mistake = WrongCapture(move.colour, physical_hole(move.colour, move.origin), move.captures, holes)
            at_once = self.complaining or self.objection is not None
            return Judgement(Sight(self.last_seen, colours.suspecting(holes), mistake, complaining=at_once))
        question = WhichHole(moves, tuple(dict.fromkeys((*map(landing, fitting or moves), *holes))))
        return Judgement(Sight(before, colours.trusting(question.holes), question), _taking_back(moment))

    def _take_the_first(self, table: Table, moment: Moment, play: tuple[Move, ...]) -> Judgement:
        """Make a play's first move, so that the rest of the board is then read as any other move is."""
        handled = (*play, *moment.dropped)
        in_hand = {colour for move in handled for colour in (move.colour, move.captures)}
        settled = [h for h in holes_of((play[0], *moment.dropped), table.board) if self.colours.only(h, in_hand)]
        # What the second marble did in a hole that it captures in is still to be weighed.
        settled = [hole for hole in settled if hole not in map(landing, play[1:])]
        sight = Sight(
            with_move(moment.game.position, play[0]), self.colours.trusting(settled), complaining=self.complaining
        )
        return Judgement(sight, (Play(play[:1]), MoveBegun(), AllBack()))

    def _answer(self, shown: tuple[Move, ...]) -> tuple[str, ...]:
        """After a question or a refusal, the holes that the players have picked by lifting a marble."""
        match self.objection:
            case WhichHole(moves, holes) if set(moves) == set(shown):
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
            colours = colours.trusting(table.board.physical(mistake.victim, BASE)).suspecting(mistake.holes)
        wrong, mixed = colours.in_doubt(belongs)
        if not self.complaining:
            position = under_way(table.match).game.position
            may_be_two_things = plays_each_die(table.setup.options) or position.marbles_each < table.board.marbles
            if may_be_two_things and not mistake and self.last_seen == position:
                wrong |= unseen_captures(table)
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
        for moment in open_moments(table, self.last_seen):
            before, made = moment.game, moment.made if self.last_seen != moment.game.position else None
            move = wrong_base(table, self.colours, before, [move for move in moment.moves if move != made])
            # Half-way through its repair, another colour's wrong capture can look like this.
            if move and not (self._mistake and self._mistake.colour != move.colour):
                return victim_astray(table, before.position, move)
        return None

    def problem(self, table: Table) -> Problem | None:
        problem = find_problem(table, self.last_seen, self.colours.unproven, self._mistake)
        return problem and (self._victim_astray(table) or problem)


def _taking_back(moment: Moment) -> tuple[TakeBack, ...]:
    return (TakeBack(),) * len(moment.dropped)
