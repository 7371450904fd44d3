"""Who is to do what, where and why. The lights and the words are drawn from this value, and see nothing else."""

from dataclasses import dataclass
from math import inf
from typing import Literal

from msgspec import Struct

from companion.boards.board import BASE
from companion.rules import Board, Move
from companion.rules.dice import Roll
from companion.table.observation import HowToMove, Problem, Progress


class Player(Struct, frozen=True):
    colour: str
    name: str | None = None
    is_computer: bool = False


class StartGame(Struct, frozen=True):
    pass


class Celebrate(Struct, frozen=True):
    winners: tuple[Player, ...]
    # The die would start another game.
    offers_another: bool = True


class WaitForComputer(Struct, frozen=True):
    pass


class ForTheLead(Struct, frozen=True):
    # The players whose last round was a tie, at the start of the next.
    tied: tuple[Player, ...] = ()


class TookTheLead(Struct, frozen=True):
    pass


class NoMove(Struct, frozen=True):
    """The last roll could not be played."""

    roller: Player
    face: Roll
    # It was a third bonus roll running, which these rules do not let anyone play.
    is_penalty: bool = False


class Made(Struct, frozen=True):
    move: Move
    # The hole that a captured marble has still to go back to.
    victims_hole: str | None = None


@dataclass(frozen=True)
class JustMoved:
    """A move has just been recorded, or both of a throw at once. The wood may still be behind."""

    moves: tuple[Made, ...]
    # The player who made it rolls again.
    again: bool
    # The table cannot know that the marbles have been moved yet.
    marble_to_move: bool
    shown_at: float
    # Nobody chose it, so nobody may have seen it.
    was_taken: bool = False
    is_penalty: bool = False


@dataclass(frozen=True)
class RollTheDie:
    why: ForTheLead | TookTheLead | NoMove | JustMoved | None
    how: Literal["press the die", "enter it", "watch"]
    # Where the players throw their own: the face that the die button has lit, and of two dice the one entered.
    entering: int | None = None
    entered: int | None = None
    dice: int = 1


@dataclass(frozen=True)
class MakeMove:
    face: Roll
    moves: tuple[Move, ...]
    progress: Progress
    how: HowToMove
    # The one that a hold of the die would play, and the one that the coach likes.
    lit: Move | None
    coached: Move | None
    # The board is wrong, but the player is choosing by the die button regardless.
    problem: Problem | None = None
    # After the first of two dice: the faces of which one is to be played, and that first move until play goes on.
    left: tuple[int, ...] = ()
    first: JustMoved | None = None

    @property
    def is_penalty(self) -> bool:
        """No other legal move goes to base."""
        return any(move.target == BASE for move in self.moves)


class Repair(Struct, frozen=True):
    problem: Problem
    # A computer's move stays lit, since making it is one way to put the board right.
    computers_move: MakeMove | None = None


Task = StartGame | Celebrate | WaitForComputer | RollTheDie | MakeMove | Repair


class PutMarblesBack(Struct, frozen=True):
    """To be done before the task."""

    why: Literal["game restored", "one move", "more", "check"]
    remove: frozenset[str]
    fill: dict[str, str]
    # Until then, the lights show nothing else.
    alone_until: float
    # Else only a phone shows it.
    has_lights: bool = True


class Remark(Struct, frozen=True):
    """A notice: it is said in place of the task, and its holes blink for a moment."""

    text: str
    named: tuple[str, ...]
    holes: tuple[str, ...]
    since: float
    # It does not blink over a hole that is lit already.
    gives_way: bool = False


class WholePosition(Struct, frozen=True):
    """The colour that belongs in each hole, shown in place of all else."""

    places: dict[str, str]
    until: float = inf


class DieAtRest(Struct, frozen=True):
    """No roll to show. It breathes in the colour whose turn it is, if any."""

    colour: str | None


class DieFace(Struct, frozen=True):
    colour: str
    face: Roll
    state: Literal["rolled", "no move", "being entered"]
    rolled_at: float
    left: tuple[int, ...] = ()


class DieWaiting(Struct, frozen=True):
    """It has been pressed, and will roll once the move has ended."""


class Tumble(Struct, frozen=True):
    """A roll that has been made. Until it is saved, it tumbles for however long that takes."""

    colour: str
    rolled_at: float
    is_saved: bool


class Prompt(Struct, frozen=True, kw_only=True):
    board: Board
    # None where nobody has the turn.
    who: Player | None
    task: Task
    put_back: PutMarblesBack | None
    remark: Remark | None
    reveal: WholePosition | None
    die: DieAtRest | DieFace | DieWaiting
    tumble: Tumble | None
    # When a person last touched the table, and when it last showed a change.
    touched_at: float
    shown_at: float
