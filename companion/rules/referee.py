"""Which moves are legal, who rolls next and who has won."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.boards.board import BASE, BOARDS, Board, is_home
from companion.parsing.errors import InvalidError
from companion.parsing.words import listed, quoted
from companion.rules import dice
from companion.rules.agreed import Agreed, Places
from companion.rules.dice import Count, Roll
from companion.rules.position import Move, Position, distances, holes_to_go, is_finished, occupant
from companion.rules.routes import Lane, Lanes, Way, lane_table, route_table
from companion.rules.ruleset import RuleSet
from companion.rules.teams import Teams, check_teams, parse_teams, sides


@dataclass(frozen=True)
class Referee:
    """A rule set on a board, for single players or for teams. Keep one: it holds the route tables."""

    board: Board = BOARDS[48]
    rules: RuleSet = field(default_factory=RuleSet)
    teams: Teams = False
    # See `agreeing`.
    _agreed: Agreed = field(default_factory=Agreed, repr=False, kw_only=True)
    # Each table is made when it is first needed.
    _lanes: dict[str, dict[Count, Lanes]] = field(init=False, repr=False, compare=False)
    _next_seat: dict[str, str] = field(init=False, repr=False, compare=False)
    _mates: dict[str, tuple[str, ...]] = field(init=False, repr=False, compare=False)
    _home: frozenset[str] = field(init=False, repr=False, compare=False)
    # No teams, one die, and only a face that is played earns another roll. `Game` has a quick way for these.
    _is_plain: bool = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        colours, rules = self.board.colours, self.rules
        teams = parse_teams(self.teams, self.board)
        mates = {c: tuple(m for m in side if m != c) for side in sides(teams, self.board, colours) for c in side}
        bonuses = rules.bonus_without_move, rules.bonus_for_entering, rules.bonus_for_capture
        extras = *bonuses, teams, self._agreed.places, self._agreed.last_round
        object.__setattr__(self, "teams", teams)
        object.__setattr__(self, "_lanes", {colour: {} for colour in colours})
        object.__setattr__(self, "_next_seat", dict(zip(colours, (*colours[1:], colours[0]), strict=True)))
        object.__setattr__(self, "_mates", dict.fromkeys(colours, ()) | mates)
        object.__setattr__(self, "_home", frozenset(self.board.home))
        object.__setattr__(self, "_is_plain", rules.dice == 1 and rules.third_bonus == "plays" and not any(extras))

    def legal_moves(
        self, position: Position, turn: str, roll: int | Sequence[int], *, left: Sequence[int] = (), streak: int = 0
    ) -> tuple[Move, ...]:
        """What `turn` may play: moves of its own marbles, or else of its team-mates'. See `Game` for the keywords."""
        return self._legal_moves(position, turn, *self._checked(position, turn, roll, left, streak), streak)

    def winners(self, position: Position) -> tuple[str, ...]:
        """The winning colour or team; empty while the game goes on."""
        self._check(position)
        home = [colour for colour in position.colours if is_finished(position, colour)]
        done = (colour for colour in home if all(mate in home for mate in self._mates[colour]))
        return tuple(colour for colour in done if not self._agreed.is_placed(colour))

    def _check(self, position: Position) -> None:
        board = self.board
        if position.board is not board and not position.board.plays_like(board):
            raise InvalidError(f"That position is for {position.board.title}, not {board.title}.")
        if self.teams:
            check_teams(self.teams, board, position.colours)

    def _checked(
        self, position: Position, turn: str, given: object, left: Sequence[int], streak: int
    ) -> tuple[Roll, tuple[int, ...]]:
        """The roll and the faces left, from a question that fits together."""
        self._check(position)
        if turn not in self.board.colours:
            raise InvalidError(f"{quoted(turn)} is no colour.")
        if turn not in position.colours:
            raise InvalidError(f"{turn.capitalize()} is not in this game: {listed(position.colours, 'and')} are.")
        if isinstance(streak, bool) or not isinstance(streak, int) or streak < 0:
            raise InvalidError(f"A streak counts bonus rolls, from 0 up, so it is not {quoted(streak)}.")
        roll = dice.parse_roll(given, self.rules.dice)
        if left and dice.is_penalised(self.rules, roll, streak):
            raise InvalidError("A third bonus roll running is not played, so no face is left from it.")
        return roll, dice.parse_left(left, roll, self.rules)

    def _legal_moves(
        self, position: Position, turn: str, roll: Roll, left: tuple[int, ...], streak: int
    ) -> tuple[Move, ...]:
        if streak and dice.is_penalised(self.rules, roll, streak):
            return _sent_back(position, turn) if self.rules.third_bonus == "sends_back" else ()
        if isinstance(roll, int):
            return self._judged(position, turn, (roll,))
        for counts in dice.ways_to_count(self.rules, roll, left):
            if moves := self._judged(position, turn, counts):
                return moves
        return ()

    def _judged(self, position: Position, turn: str, counts: tuple[Count, ...]) -> tuple[Move, ...]:
        alone = self._alone_by_any(position, turn, counts)
        return self._in_a_team(position, turn, counts, alone) if self.teams else alone

    def _alone_by_any(self, position: Position, colour: str, counts: tuple[Count, ...]) -> tuple[Move, ...]:
        if len(counts) == 1:
            return self._alone(position, colour, counts[0])
        # Two counts give the same move only out of base or the centre, where they take the same route.
        return tuple(dict.fromkeys(move for count in counts for move in self._alone(position, colour, count)))

    def _alone(self, position: Position, colour: str, count: Count) -> tuple[Move, ...]:
        """The moves that a colour would have with no team. Play spends most of its time here."""
        try:
            seat, home_bits, entering, in_home, from_hole = self._lanes[colour][count]
        except (KeyError, TypeError):
            count = count if isinstance(count, dice.Total) else dice.parse_face(count)
            self._lanes[colour][count] = lane_table(self.board, self.rules, colour, self._for(colour, count))
            return self._alone(position, colour, count)
        masks = position._masks
        own = rest = masks[seat]
        lanes: tuple[Lane, ...] = ()
        while rest > home_bits:
            bit, more = from_hole[rest.bit_length()]
            lanes = more + lanes
            rest -= bit
        lanes = in_home[rest] + lanes
        if entering and own.bit_count() < position.marbles_each:
            lanes = entering + lanes

        moves: tuple[Move, ...] = ()
        if lanes:
            filled = 0
            for mask in masks:
                filled |= mask
            for blockers, prey, move in lanes:
                if own & blockers:
                    continue
                if prey & filled:
                    move = Move(colour, move.origin, move.target, move.route, occupant(position, move.target))
                moves += (move,)
        return moves

    def _in_a_team(
        self, position: Position, turn: str, counts: tuple[Count, ...], alone: tuple[Move, ...]
    ) -> tuple[Move, ...]:
        """What becomes of the moves that `turn` would have `alone`, given that it has team-mates."""
        rules = self.rules
        always = rules.partner_capture == "always"
        moves = self._unbarred(position, turn, alone, always)
        if not moves and rules.partner_capture == "forced":
            moves = self._unbarred(position, turn, alone, True)
        if not moves and (rules.stuck_moves_partner or is_finished(position, turn)):
            for mate in self._mates[turn]:
                moves += self._unbarred(position, mate, self._alone_by_any(position, mate, counts), always)
        return moves

    def _unbarred(self, position: Position, colour: str, moves: tuple[Move, ...], onto_mate: bool) -> tuple[Move, ...]:
        if not moves:
            return ()
        no_crossing, no_landing = self._barriers(position, colour, onto_mate)
        bits, kept = self.board.bit_of, []
        for move in moves:
            crossed = 0
            for hole in move.route[:-1]:
                crossed |= bits[hole]
            if not (crossed & no_crossing or bits[move.target] & no_landing):
                kept.append(move)
        return tuple(kept)

    def _barriers(self, position: Position, colour: str, onto_mate: bool) -> tuple[int, int]:
        """The bits of the holes that the colour may not cross, and of those that it may not land in."""
        seats, masks, mates = self.board.seat_of, position._masks, 0
        for mate in self._mates[colour]:
            mates |= masks[seats[mate]] & ~self.board.home_bits
        own = masks[seats[colour]]
        no_crossing = (0 if self.rules.jump_own else own) | (0 if self.rules.jump_partner else mates)
        return no_crossing, own if onto_mate else own | mates

    def _ways(self, colour: str, origin: str, count: Count) -> tuple[Way, ...]:
        return route_table(self.board, self.rules, colour, self._for(colour, count)).get(self.board.bit_of[origin], ())

    def _for(self, colour: str, count: Count) -> Count:
        """What a count is worth to a colour, which if it is helped leaves base with any."""
        if colour not in self._agreed.helped:
            return count
        if isinstance(count, int):
            return dice.Total(count, enters=True, exits=count in self.rules.centre_exit_rolls)
        return count._replace(enters=True)

    def _left_after(self, after: Position, turn: str, roll: tuple[int, int], move: Move) -> tuple[int, ...]:
        """The faces of which one may be played after a throw's first move. One die is spent where one is enough."""
        left = {
            other
            for face, other in (roll, roll[::-1])
            for way in self._ways(move.colour, move.origin, face)
            if way.move.target == move.target
        }
        return tuple(face for face in sorted(left) if self._judged(after, turn, (face,)))

    def _next_turn(self, position: Position, turn: str, again: bool) -> str:
        if not again:
            colours = position.colours
            turn = self._next_seat[turn]
            while turn not in colours:
                turn = self._next_seat[turn]
        sits_out = self.teams and self.rules.finished_player == "sits_out" and is_finished(position, turn)
        if sits_out or (self._agreed.places and self._agreed.is_placed(turn)):
            return self._next_turn(position, turn, False)
        return turn

    def _ends_last_round(self, turn: str, following: str) -> bool:
        """Whether the turn reaches the seat that called it, or passes that seat because it no longer plays."""
        if (last := self._agreed.last_round) is None:
            return False
        seat, seats = self.board.seat_of, self.board.seats
        return 0 < (seat[last] - seat[turn]) % seats <= (seat[following] - seat[turn]) % seats


def agreeing(referee: Referee, agreed: Agreed) -> Referee:
    """The same referee, who also keeps to what the family has agreed."""
    return replace(referee, _agreed=agreed)


def agreed_by(referee: Referee) -> Agreed:
    return referee._agreed


def sides_in_play(referee: Referee, position: Position) -> tuple[tuple[str, ...], ...]:
    """The teams or single players that have no place yet."""
    every = sides(referee.teams, referee.board, position.colours)
    return tuple(side for side in every if not referee._agreed.is_placed(side[0]))


def ranked(referee: Referee, position: Position) -> Places:
    """The sides in play, by the holes that they have left to go. Those that are level share a place."""
    to_go = {side: sum(holes_to_go(position, colour) for colour in side) for side in sides_in_play(referee, position)}
    of_colour = {colour: holes for side, holes in to_go.items() for colour in side}
    return tuple(
        tuple(colour for colour in position.colours if of_colour.get(colour) == holes)
        for holes in sorted(set(to_go.values()))
    )


def team_mates(referee: Referee, colour: str) -> tuple[str, ...]:
    return referee._mates[colour]


def _sent_back(position: Position, colour: str) -> tuple[Move, ...]:
    """The penalty for a third bonus roll: the furthest marble that is not in home goes to base."""
    out = [hole for hole in position.marbles(colour) if hole != BASE and not is_home(hole)]
    return (Move(colour, max(out, key=distances(position.board, colour).__getitem__), BASE, (BASE,)),) if out else ()
