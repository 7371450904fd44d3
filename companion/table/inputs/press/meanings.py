"""What a press on one hole can have to do with a move."""

from itertools import takewhile

from companion.boards.board import HOME, logical, physical
from companion.games.match import Match, under_way
from companion.rules import Move, Position
from companion.rules.position import landing, occupant
from companion.table.gestures import Stuck, Up
from companion.table.state import Table

DOUBLE_TAP = 0.25


def open_moves(table: Table) -> tuple[Move, ...]:
    match = under_way(table.match)
    return match.alternatives_to(match.just_played) if match.just_played else table.moves


def starts(move: Move, hole: str) -> bool:
    return hole in physical(move.colour, move.origin)


def crosses(move: Move, hole: str) -> bool:
    return any(hole in physical(move.colour, step) for step in move.route[:-1])


def touches(move: Move, hole: str) -> bool:
    return starts(move, hole) or crosses(move, hole) or landing(move) == hole


def colour_in(position: Position, name: str) -> str | None:
    """Whose marble is in a physical hole. In a base that has any, every hole could hold one."""
    owner, hole = logical(name)
    if owner is None:
        return occupant(position, hole)
    return owner if owner in position.colours and hole in position.marbles(owner) else None


def counts_on_past(made: Move, hole: str, passing: list[Move]) -> bool:
    """Whether the press goes on along a longer route, beyond where the recorded move ended."""
    longer = any(crosses(move, hole) and made.target in move.route[:-1] for move in passing)
    return longer and not crosses(made, hole)


def is_first_tap(match: Match, move: Move, hole: str) -> bool:
    """Whether a player counting out the move would tap this hole first. Filled holes are often skipped."""
    position = (match.just_played.before if match.just_played else match.game).position
    earlier = takewhile(lambda step: hole not in physical(move.colour, step), move.route)
    return all(
        step in position.marbles(move.colour) or (step not in HOME and occupant(position, step)) for step in earlier
    )


def repeats_across_a_roll(table: Table, hole: str) -> bool:
    """Whether this is the second half of a double press, with the next player's hand already on the die."""
    if len(edges := table.sensors.edges[hole]) < 3:
        return False
    down, up, down_again = edges[-3:]
    rolled_meanwhile = down <= table.rolled_at and (
        table.rolled_at <= up or not isinstance(table.buttons.die, Up | Stuck)
    )
    return down_again < up + DOUBLE_TAP and rolled_meanwhile
