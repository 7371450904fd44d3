"""The order of play: the roll for the lead, then roll and move until somebody wins."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct, structs

from companion.boards.board import BASE
from companion.parsing.errors import InvalidError
from companion.parsing.words import listed
from companion.rules import dice
from companion.rules.agreed import Agreed
from companion.rules.dice import Roll
from companion.rules.errors import IllegalError
from companion.rules.notation import parse_colour, parse_marbles, seated, starting_position
from companion.rules.position import Move, Position, is_finished, with_move
from companion.rules.referee import Referee, agreeing, ranked, sides_in_play, team_mates
from companion.rules.wording import NOTATION, Wording


class Game(Struct, frozen=True, gc=False):
    """A moment in a game. `Game.new` makes the first; `rolled` and `moved` each give the next."""

    referee: Referee
    position: Position
    phase: Literal["opening", "roll", "move", "over"]
    turn: str | None
    roll: Roll | None = None
    roller: str | None = None
    moves: tuple[Move, ...] = ()
    winners: tuple[str, ...] = ()
    # The bonus rolls that `turn` threw in a row before the roll that is being played, or is due.
    streak: int = 0
    # Between the two moves of one throw, the faces of which one may still be played.
    left: tuple[int, ...] = ()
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
        marbles: int | None = None,
    ) -> "Game":
        """A game of `colours` (all by default) or from `position`. `turn` skips the roll for the lead.

        `marbles` is how many each colour plays with, for a shorter game.
        """
        board = referee.board
        if position and colours is not None and seated(colours, board) != position.colours:
            raise InvalidError(f"The position has {listed(position.colours, 'and')}, and 'colours' says otherwise.")
        if position and marbles is not None and parse_marbles(marbles, board) != position.marbles_each:
            raise InvalidError(f"The position has {position.marbles_each} marbles each, and 'marbles' says otherwise.")
        position = position or starting_position(board.colours if colours is None else colours, board, marbles)
        referee._check(position)
        if turn is not None and (turn := parse_colour(turn, board)) not in position.colours:
            raise InvalidError(f"{turn.capitalize()} is not in this game: {listed(position.colours, 'and')} are.")
        if winners := referee.winners(position):
            if len(winners) > 1 + len(team_mates(referee, winners[0])):
                raise InvalidError(f"{listed(winners, 'and').capitalize()} cannot all have won.")
            if not (going_on := _with_a_place(referee, position, winners)):
                return _over(referee, position, winners)
            return Game(going_on, position, "roll", going_on._next_turn(position, turn or winners[0], again=True))
        if turn is None:
            return Game(referee, position, "opening", position.colours[0], _contenders=position.colours)
        return Game(referee, position, "roll", turn)

    def rolled(self, face: int | Sequence[int]) -> "Game":
        """The game after a throw: one face, or with two dice a pair. A roll that no marble can play passes."""
        turn, referee, position = self.turn, self.referee, self.position
        if turn is None or self.phase != "roll":
            roll = dice.parse_roll(face, dice_due(self))
            roll_due(self)  # Raises, unless this is the roll for the lead.
            return self._rolled_for_lead(dice.parse_face(roll))
        if not referee._is_plain or type(face) is not int:
            return in_mid_throw(self, face, (), self.streak)
        # From here on it is `in_mid_throw`, cut down for speed.
        if moves := referee._alone(position, turn, face):
            return Game(referee, position, "move", turn, face, turn, moves, (), self.streak)
        if (following := referee._next_seat[turn]) not in position.colours:
            following = referee._next_turn(position, turn, False)
        return Game(referee, position, "roll", following, face, turn)

    def moved(self, move: Move) -> "Game":
        """The game after one of `moves`."""
        turn, roll = self.turn, self.roll
        if move not in self.moves or turn is None or roll is None:
            turn, roll = move_due(self)
            raise IllegalError(f"That is not one of {turn}'s moves with {dice.roll_words(roll, self.left)}.")
        referee, position = self.referee, with_move(self.position, move)
        if not referee._is_plain or (move.target in referee._home and is_finished(position, turn)):
            return _after_move(self, move, position, may_go_on=True)
        # And this is `_after_move`.
        if roll in referee.rules.bonus_rolls:
            return Game(referee, position, "roll", turn, roll, turn, (), (), self.streak + 1)
        if (following := referee._next_seat[turn]) not in position.colours:
            following = referee._next_turn(position, turn, False)
        return Game(referee, position, "roll", following, roll, turn)

    def _rolled_for_lead(self, face: int) -> "Game":
        contenders, rolls = self._contenders, (*self._lead_rolls, face)
        if len(rolls) == len(contenders):
            best = max(rolls)
            contenders = tuple(c for c, roll in zip(contenders, rolls, strict=True) if roll == best)
            rolls = ()
        game = structs.replace(self, roll=face, roller=self.turn, _contenders=contenders, _lead_rolls=rolls)
        if len(contenders) > 1:
            return structs.replace(game, turn=contenders[len(rolls)])
        return structs.replace(game, phase="roll", turn=self.referee._next_turn(self.position, contenders[0], True))


def in_mid_throw(game: Game, face: int | Sequence[int], left: Sequence[int], streak: int) -> Game:
    """The game once whoever is to roll has thrown this after a `streak`, with only `left` to play if that is given."""
    referee, position, turn = game.referee, game.position, roll_due(game)
    if left or streak != game.streak:
        roll, left = referee._checked(position, turn, face, left, streak)
    else:
        roll, left = dice.parse_roll(face, referee.rules.dice), ()
    if moves := referee._legal_moves(position, turn, roll, left, streak):
        return Game(referee, position, "move", turn, roll, turn, moves, (), streak, left)
    return _throw_over(game, position, turn, roll, streak, played=bool(left))


def with_streak(game: Game, streak: int) -> Game:
    return structs.replace(game, streak=streak)


def awaiting_move(game: Game, roll: Roll) -> Game:
    """The game after a roll that does not pass even if it has no move."""
    after = game.rolled(roll)
    return after if after.moves else structs.replace(game, phase="move", roll=roll, roller=game.turn)


def after_exception(game: Game, move: Move) -> Game:
    """The game once the whole roll has been spent on a move that the referee need not allow."""
    return _after_move(game, move, with_move(game.position, move), may_go_on=False)


def _after_move(game: Game, move: Move, position: Position, may_go_on: bool) -> Game:
    referee, rules, (turn, roll), streak = game.referee, game.referee.rules, move_due(game), game.streak
    if is_finished(position, move.colour) and (winners := referee.winners(position)):
        if not (going_on := _with_a_place(referee, position, winners)):
            return _over(referee, position, winners, roll, turn)
        return _throw_over(structs.replace(game, referee=going_on), position, turn, roll, streak, played=True)
    if isinstance(roll, int):
        entered = move.origin == BASE and rules.bonus_for_entering
        earned = entered or (move.captures is not None and rules.bonus_for_capture)
        return _throw_over(game, position, turn, roll, streak, played=True, earned=earned)
    is_first_of_two = may_go_on and rules.dice_use == "either" and not game.left and move.target != BASE
    if is_first_of_two and (left := referee._left_after(position, turn, roll, move)):
        moves = referee._judged(position, turn, left)
        return Game(referee, position, "move", turn, roll, turn, moves, (), streak, left)
    return _throw_over(game, position, turn, roll, streak, played=True)


def _throw_over(
    game: Game, position: Position, turn: str, roll: Roll, streak: int, played: bool, earned: bool = False
) -> Game:
    """`earned`: the move itself is worth another roll."""
    referee, rules = game.referee, game.referee.rules
    is_bonus = dice.is_bonus(rules, roll)
    again = earned or (is_bonus and (played or rules.bonus_without_move))
    after = referee._next_turn(position, turn, again and not dice.is_penalised(rules, roll, streak))
    if referee._ends_last_round(turn, after):
        return _over(referee, position, ranked(referee, position)[0], roll, turn)
    return Game(referee, position, "roll", after, roll, turn, (), (), streak + 1 if is_bonus and after == turn else 0)


def turn_skipped(referee: Referee, position: Position, turn: str) -> Game:
    """The game once a colour that no longer plays has given up the turn."""
    after = referee._next_turn(position, turn, False)
    if referee._ends_last_round(turn, after):
        return _over(referee, position, ranked(referee, position)[0])
    return Game(referee, position, "roll", after)


def _with_a_place(referee: Referee, position: Position, side: tuple[str, ...]) -> Referee | None:
    """Where the rest are playing for places, and two sides will be left to do so."""
    agreed = referee._agreed
    if agreed.places and len(sides_in_play(referee, position)) > 2:
        return agreeing(referee, Agreed(agreed.helped, (*agreed.places, side), agreed.last_round))
    return None


def _over(
    referee: Referee, position: Position, best: tuple[str, ...], roll: Roll | None = None, roller: str | None = None
) -> Game:
    """The `best` of those in play win, unless somebody had won before."""
    return Game(referee, position, "over", None, roll, roller, winners=(*referee._agreed.places, best)[0])


def lead_contenders(game: Game) -> tuple[str, ...]:
    """Who is still rolling for the lead."""
    return game._contenders


def lead_is_tied(game: Game) -> bool:
    """Whether a round of rolls for the lead has just ended with no single highest."""
    return game.phase == "opening" and game.roll is not None and not game._lead_rolls


def dice_due(game: Game) -> int:
    """How many dice the next roll takes. The lead is rolled with one."""
    return 1 if game.phase == "opening" else game.referee.rules.dice


def roll_due(game: Game, say: Wording = NOTATION) -> str:
    """Who is to roll, or the reason why nobody is."""
    if game.turn is None:
        raise IllegalError("The game is over.")
    if game.phase == "move" and game.roll is not None:
        raise IllegalError(
            say.sentence(f"{say.who(game.turn)} has {dice.roll_words(game.roll, game.left)} to play first")
        )
    return game.turn


def move_due(game: Game, say: Wording = NOTATION) -> tuple[str, Roll]:
    """Who is to move and with what roll, or the reason why nobody is."""
    if game.turn is None:
        raise IllegalError("The game is over.")
    if game.phase != "move" or game.roll is None:
        raise IllegalError(say.sentence(f"{say.who(game.turn)} has to roll first"))
    return game.turn, game.roll
