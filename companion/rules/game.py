"""The order of play: the roll for the lead, then roll and move until somebody wins."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, structs

from companion.boards.board import HOME_BITS
from companion.parsing.errors import InvalidError
from companion.parsing.words import listed, quoted
from companion.rules.errors import IllegalError
from companion.rules.notation import parse_colour, seated, starting_position
from companion.rules.position import Move, Position, with_move
from companion.rules.referee import Referee
from companion.rules.ruleset import FACES


class Game(Struct, frozen=True, gc=False):
    """A moment in a game. `Game.new` makes the first; `rolled` and `moved` each give the next."""

    referee: Referee
    position: Position
    phase: Literal["opening", "roll", "move", "over"]
    turn: str | None
    roll: int | None = None
    roller: str | None = None
    moves: tuple[Move, ...] = ()
    winners: tuple[str, ...] = ()
    # Who is still rolling for the lead, and what they have thrown in this round.
    _contenders: tuple[str, ...] = ()
    _lead_rolls: tuple[int, ...] = ()

    @staticmethod
    def new(
        referee: Referee,
        *,
        colours: Iterable[str] | None = None,
        position: Position | None = None,
        turn: str | None = None,
    ) -> "Game":
        """A game of `colours` (all by default) or from `position`. `turn` skips the roll for the lead."""
        board = referee.board
        if position and colours is not None and seated(colours, board) != position.colours:
            raise InvalidError(f"The position has {listed(position.colours, 'and')}, and 'colours' says otherwise.")
        position = position or starting_position(board.colours if colours is None else colours, board)
        referee._check(position)
        if turn is not None and (turn := parse_colour(turn, board)) not in position.colours:
            raise InvalidError(f"{turn.capitalize()} is not in this game: {listed(position.colours, 'and')} are.")
        if winners := referee.winners(position):
            if len(winners) > 1 + referee.teams:
                raise InvalidError(f"{listed(winners, 'and').capitalize()} cannot all have won.")
            return Game(referee, position, "over", None, winners=winners)
        if turn is None:
            return Game(referee, position, "opening", position.colours[0], _contenders=position.colours)
        return Game(referee, position, "roll", turn)

    def rolled(self, face: int) -> "Game":
        """The game after a throw of the die. A roll that no marble can play passes by itself."""
        turn = self.turn
        if turn is None or self.phase != "roll":
            if face not in FACES:
                raise InvalidError(f"A die shows 1 to 6, not {quoted(face)}.")
            roll_due(self)  # Raises, unless this is the roll for the lead.
            return self._rolled_for_lead(face)
        referee, position = self.referee, self.position
        if moves := referee._legal_moves(position, turn, face):
            return Game(referee, position, "move", turn, face, turn, moves)
        return Game(referee, position, "roll", referee._next_turn(position, turn, face, False), face, turn)

    def moved(self, move: Move) -> "Game":
        """The game after one of `moves`."""
        turn, roll = self.turn, self.roll
        if move not in self.moves or turn is None or roll is None:
            turn, roll = move_due(self)
            raise IllegalError(f"That is not one of {turn}'s moves with a {roll}.")
        referee, position = self.referee, with_move(self.position, move)
        if HOME_BITS in position._masks and (winners := referee.winners(position)):
            return Game(referee, position, "over", None, roll, turn, winners=winners)
        return Game(referee, position, "roll", referee._next_turn(position, turn, roll, True), roll, turn)

    def _rolled_for_lead(self, face: int) -> "Game":
        contenders, rolls = self._contenders, (*self._lead_rolls, face)
        if len(rolls) == len(contenders):
            best = max(rolls)
            contenders = tuple(c for c, roll in zip(contenders, rolls, strict=True) if roll == best)
            rolls = ()
        game = structs.replace(self, roll=face, roller=self.turn, _contenders=contenders, _lead_rolls=rolls)
        if len(contenders) > 1:
            return structs.replace(game, turn=contenders[len(rolls)])
        leader = self.referee._first_to_roll(self.position, self.position.colours.index(contenders[0]))
        return structs.replace(game, phase="roll", turn=leader)


def lead_contenders(game: Game) -> tuple[str, ...]:
    """Who is still rolling for the lead."""
    return game._contenders


def lead_is_tied(game: Game) -> bool:
    """Whether a round of rolls for the lead has just ended with no single highest."""
    return game.phase == "opening" and game.roll is not None and not game._lead_rolls


def roll_due(game: Game) -> str:
    """Who is to roll, or the reason why nobody is."""
    if game.turn is None:
        raise IllegalError("The game is over.")
    if game.phase == "move":
        raise IllegalError(f"{game.turn.capitalize()} has a {game.roll} to play first.")
    return game.turn


def move_due(game: Game) -> tuple[str, int]:
    """Who is to move and with what roll, or the reason why nobody is."""
    if game.turn is None:
        raise IllegalError("The game is over.")
    if game.phase != "move" or game.roll is None:
        raise IllegalError(f"{game.turn.capitalize()} has to roll first.")
    return game.turn, game.roll
