"""Which moves are legal, who rolls next and who has won."""

from dataclasses import dataclass, field
from functools import cached_property

from companion.boards.board import BOARDS, HOME_BITS, MARBLES, Board
from companion.parsing.errors import InvalidError
from companion.parsing.words import listed, quoted
from companion.rules.position import Move, Position, occupant
from companion.rules.routes import Lane, Lanes, Ways, lane_table, route_table
from companion.rules.ruleset import FACES, RuleSet


@dataclass(frozen=True)
class Referee:
    """A rule set on a board, for single players or for partners. Keep one: it holds the route tables."""

    board: Board = BOARDS[48]
    rules: RuleSet = field(default_factory=RuleSet)
    teams: bool = False
    _lanes: dict[str, dict[int, Lanes]] = field(init=False, repr=False, compare=False)
    _clockwise: dict[str, str] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        colours = self.board.colours
        object.__setattr__(self, "_clockwise", dict(zip(colours, (*colours[1:], colours[0]), strict=True)))
        lanes = {colour: lane_table(self.board, self.rules, colour) for colour in colours}
        object.__setattr__(self, "_lanes", lanes)

    def legal_moves(self, position: Position, turn: str, roll: int) -> tuple[Move, ...]:
        """What `turn` may play. The moves are all of one colour: its own, or else its partner's."""
        self._check(position)
        if turn not in self.board.colours:
            raise InvalidError(f"{quoted(turn)} is no colour.")
        if turn not in position.colours:
            raise InvalidError(f"{turn.capitalize()} is not in this game: {listed(position.colours, 'and')} are.")
        if isinstance(roll, bool) or roll not in FACES:
            raise InvalidError(f"A die shows 1 to 6, not {quoted(roll)}.")
        return self._legal_moves(position, turn, roll)

    def _check(self, position: Position) -> None:
        board = self.board
        if position.board is not board and position.board != board:
            raise InvalidError(f"That position is for the {position.board.size} board, not the {board.size}.")
        if self.teams and position.colours != board.colours:
            raise InvalidError(f"Partners need all {len(board.colours)} colours in play.")

    def _legal_moves(self, position: Position, turn: str, roll: int) -> tuple[Move, ...]:
        # Play spends most of its time here, which is why the common case is written out in one piece.
        try:
            seat, entering, in_home, from_hole = self._lanes[turn][roll]
        except (KeyError, TypeError):
            raise InvalidError(f"A die shows 1 to 6, not {quoted(roll)}.") from None
        masks = position._masks
        own = rest = masks[seat]
        lanes: tuple[Lane, ...] = ()
        while rest > HOME_BITS:
            bit, more = from_hole[rest.bit_length()]
            lanes = more + lanes
            rest -= bit
        lanes = in_home[rest] + lanes
        if entering and own.bit_count() < MARBLES:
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
                    move = Move(turn, move.origin, move.target, move.route, occupant(position, move.target))
                moves += (move,)
        return self._with_partner(position, turn, roll, moves) if self.teams else moves

    def winners(self, position: Position) -> tuple[str, ...]:
        """The winning colour or pair; empty while the game goes on."""
        self._check(position)
        if HOME_BITS not in position._masks:
            return ()
        home = [colour for colour in position.colours if self._is_home(position, colour)]
        return tuple(colour for colour in home if not self.teams or self.board.opposite(colour) in home)

    def _next_turn(self, position: Position, turn: str, roll: int, moved: bool) -> str:
        rules = self.rules
        if roll not in rules.bonus_rolls or not (moved or rules.bonus_without_move):
            colours = position.colours
            turn = self._clockwise[turn]
            while turn not in colours:
                turn = self._clockwise[turn]
        # Only a partner can be home while the game goes on.
        return self._first_to_roll(position, position.colours.index(turn)) if self.teams else turn

    def _first_to_roll(self, position: Position, start: int) -> str:
        """The colour at that place in the order of play, or the next one that does not sit out."""
        colour = position.colours[start % len(position.colours)]
        if self.rules.finished_player == "sits_out" and self._is_home(position, colour):
            return self._first_to_roll(position, start + 1)
        return colour

    def _is_home(self, position: Position, colour: str) -> bool:
        return position._masks[self.board.seat_of[colour]] == HOME_BITS

    @cached_property
    def _routes(self) -> dict[str, dict[int, Ways]]:
        return {colour: route_table(self.board, self.rules, colour) for colour in self.board.colours}

    @cached_property
    def _without_partners(self) -> "Referee":
        return Referee(self.board, self.rules)

    def _barriers(self, position: Position, colour: str, onto_partner: bool) -> tuple[int, int]:
        """The bits of the holes that the colour may not cross, and of those that it may not land in."""
        seats = self.board.seat_of
        own = position._masks[seats[colour]]
        partner = position._masks[seats[self.board.opposite(colour)]] & ~HOME_BITS if self.teams else 0
        no_crossing = (0 if self.rules.jump_own else own) | (0 if self.rules.jump_partner else partner)
        return no_crossing, own if onto_partner else own | partner

    def _with_partner(self, position: Position, turn: str, roll: int, alone: tuple[Move, ...]) -> tuple[Move, ...]:
        """What becomes of the moves that `turn` would have `alone`, given that it has a partner."""
        rules = self.rules
        always = rules.partner_capture == "always"
        moves = self._unbarred(position, turn, alone, always)
        if not moves and rules.partner_capture == "forced":
            moves = self._unbarred(position, turn, alone, True)
        if not moves and (rules.stuck_moves_partner or self._is_home(position, turn)):
            partner = self.board.opposite(turn)
            theirs = self._without_partners._legal_moves(position, partner, roll)
            moves = self._unbarred(position, partner, theirs, always)
        return moves

    def _unbarred(
        self, position: Position, colour: str, moves: tuple[Move, ...], onto_partner: bool
    ) -> tuple[Move, ...]:
        no_crossing, no_landing = self._barriers(position, colour, onto_partner)
        bit = self.board.bit_of.__getitem__
        return tuple(
            move
            for move in moves
            if not (sum(map(bit, move.route[:-1])) & no_crossing or bit(move.target) & no_landing)
        )
