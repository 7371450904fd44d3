"""What a press on one hole can have to do with a move."""

from itertools import takewhile

from companion.boards.board import BASE, is_home, logical, physical_hole
from companion.games.match import under_way
from companion.rules import Game, Move, Position
from companion.rules.dice import plays_each_die
from companion.rules.position import landing, occupant
from companion.table.gestures import Stuck, Up
from companion.table.state import Table

DOUBLE_TAP = 0.25


def has_two_moves(table: Table) -> bool:
    """Whether these rules let a throw be two moves."""
    return plays_each_die(under_way(table.match).game.referee.rules)


def open_moves(table: Table) -> tuple[Move, ...]:
    """The moves that are due, or those that could replace the one just made, where a throw is one move."""
    match = under_way(table.match)
    return match.just_played.alternatives if match.just_played and not has_two_moves(table) else table.moves


def movers(game: Game) -> tuple[str, ...]:
    """A player who is stuck may choose among the marbles of several team-mates."""
    return tuple(dict.fromkeys(move.colour for move in game.moves))


def _is_at(colour: str, step: str, hole: str) -> bool:
    return logical(hole) == (colour, BASE) if step == BASE else hole == physical_hole(colour, step)


def starts(move: Move, hole: str) -> bool:
    return _is_at(move.colour, move.origin, hole)


def crosses(move: Move, hole: str) -> bool:
    return any(hole == physical_hole(move.colour, step) for step in move.route[:-1])


def lands(move: Move, hole: str) -> bool:
    """A marble that is sent back lands in any hole of its base."""
    return _is_at(move.colour, move.target, hole)


def touches(move: Move, hole: str) -> bool:
    return starts(move, hole) or crosses(move, hole) or lands(move, hole)


def in_victims_base(move: Move, hole: str) -> bool:
    return move.captures is not None and _is_at(move.captures, BASE, hole)


def since(presses: tuple[str, ...], move: Move) -> tuple[str, ...]:
    """The presses after the last one in the move's landing hole. With none there, all."""
    return tuple(takewhile(lambda hole: not lands(move, hole), presses[::-1]))[::-1]


def colour_in(position: Position, name: str) -> str | None:
    """Whose marble is in a physical hole. In a base that has any, every hole could hold one."""
    owner, hole = logical(name)
    if owner is None:
        return occupant(position, hole)
    return owner if owner in position.colours and hole in position.marbles(owner) else None


def counts_on_past(made: Move, hole: str, passing: list[Move]) -> bool:
    """Whether the press goes on along a longer route, beyond where the recorded move ended."""
    longer = any(crosses(move, hole) and crosses(move, landing(made)) for move in passing)
    return longer and not crosses(made, hole)


def _taps(position: Position, move: Move) -> list[str]:
    """The holes that a player counting out the move is sure to tap on the way. Filled holes are often skipped."""
    own = position.marbles(move.colour)
    empty = (step for step in move.route[:-1] if step not in own and (is_home(step) or not occupant(position, step)))
    return [physical_hole(move.colour, step) for step in empty]


def is_first_tap(position: Position, move: Move, hole: str) -> bool:
    """Whether a player counting out the move could tap this hole first."""
    earlier = takewhile(lambda name: name != hole, (physical_hole(move.colour, step) for step in move.route))
    return set(earlier).isdisjoint(_taps(position, move))


def is_counted_out(position: Position, move: Move, presses: tuple[str, ...]) -> bool:
    return set(presses).issuperset(_taps(position, move))


def repeats_across_a_roll(table: Table, hole: str) -> bool:
    """Whether this is the second half of a double press, with the next player's hand already on the die."""
    if len(edges := table.sensors.edges[hole]) < 3:
        return False
    down, up, down_again = edges[-3:]
    rolled_meanwhile = down <= table.rolled_at and (
        table.rolled_at <= up or not isinstance(table.buttons.die, Up | Stuck)
    )
    return down_again < up + DOUBLE_TAP and rolled_meanwhile
