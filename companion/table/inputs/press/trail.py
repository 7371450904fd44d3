"""Narrowing the moves that could be meant, press by press."""

from collections.abc import Iterator

from companion.boards.board import physical_hole
from companion.games.match import under_way
from companion.rules import Move
from companion.table.inputs.press.doubts import may_be_miscount
from companion.table.inputs.press.meanings import (
    colour_in,
    counts_on_past,
    in_victims_base,
    is_first_tap,
    lands,
    movers,
    open_moves,
    starts,
    touches,
)
from companion.table.inputs.press.states import Asking, Landing, Narrowing, Presses, Touched, Trail
from companion.table.inputs.requests import Play, Reminder, Request, TakeBack
from companion.table.state import Table

WAIT_FOR_MORE = 1.0
# How long after a press the die waits, where a slow count may not be over.
SLOWEST_COUNT = 3.5


def narrow(table: Table, trail: Trail, presses: Presses, hole: str, now: float) -> Iterator[Trail | Request]:
    """Add a press to the trail. Gives the next trail and any requests, in the order in which they take effect."""
    match, earlier = under_way(table.match), presses.all[:-1]
    touching = [move for move in open_moves(table) if touches(move, hole)]
    # A second press on the same hole insists on it, whatever came before.
    followed = () if isinstance(trail, Touched) else trail.moves
    on_the_trail = [move for move in touching if move in followed and hole != trail.hole]
    fitting = on_the_trail or touching
    ending = [move for move in fitting if lands(move, hole)]
    passing = [move for move in fitting if move not in ending]
    made = match.just_played.move if match.just_played else None
    is_filled = colour_in(match.game.position, hole) is not None
    victim_first = any(_only_victims_base(table, move, press) for move in ending for press in earlier[-1:])

    # Long after the move, a press in a hole that two moves end in may mean the other one.
    if made and made in ending and (len(ending) == 1 or now < table.saving.changed_at + WAIT_FOR_MORE):
        # A marble that went on and came back may be being counted afresh, so the die waits for more.
        came_back = any(colour_in(match.game.position, press) is None for press in presses.latest)
        yield Landing((made,), hole, now + SLOWEST_COUNT, maybe_counting=False) if came_back else Narrowing()
    elif made and ending and is_filled and not (on_the_trail or victim_first):
        yield (touched := Touched(tuple(move for move in ending if move != made), hole))
        yield how_to_change(table, touched)
    elif len(ending) != 1 or (not table.computer and may_be_miscount(match, presses, ending[0])):
        if made and (ending or (counts_on_past(made, hole, passing) and not is_filled)):
            yield TakeBack()  # The recorded move is now in doubt, and no roll may follow it.
        yield Asking((*ending, *passing), hole) if ending else Narrowing(tuple(passing), hole)
    elif passing:
        position = match.before_this_throw.position
        maybe_counting = bool(followed) or any(is_first_tap(position, move, hole) for move in passing)
        yield Landing((*ending, *passing), hole, now + WAIT_FOR_MORE, maybe_counting)
    else:
        (move,) = ending
        yield Narrowing()
        yield Play((move,))
        if followed and move not in followed and not made:
            marble = table.say.marble(match.game.position, move.colour, move.origin)
            text = f"Only {marble} can land there, so that is the one that has moved."
            yield Reminder(text, table.board.physical(move.colour, move.origin))


def how_to_change(table: Table, trail: Touched) -> Reminder:
    origins = tuple(name for move in trail.moves for name in table.board.physical(move.colour, move.origin))
    return Reminder("To change the move to one that lands there, press where that marble stood.", origins)


def answers(table: Table, trail: Trail, presses: Presses, move: Move, hole: str) -> bool:
    """Whether the press settles a move that the table has asked about."""
    if isinstance(trail, Touched):
        is_clear = len(trail.moves) == 1 and not may_be_miscount(under_way(table.match), presses, move)
        return starts(move, hole) or (is_clear and _only_victims_base(table, move, hole))
    return isinstance(trail, Asking) and starts(move, hole)


def _only_victims_base(table: Table, move: Move, hole: str) -> bool:
    """Whether the hole is in the base of the move's victim, and the recorded move sends no marble there."""
    played = under_way(table.match).just_played
    return in_victims_base(move, hole) and not (played and played.move and in_victims_base(played.move, hole))


def is_movers_marble(table: Table, hole: str) -> bool:
    """Whether the hole is one that a marble of a moving colour stands in."""
    game = under_way(table.match).game
    return colour_in(game.position, hole) in movers(game)


def in_hand(table: Table, trail: Trail, presses: Presses, hole: str) -> str | None:
    """Where the marble that pressed this hole came from, if the presses before say so."""
    last = presses.all[-2] if len(presses.all) > 1 else None
    origins = {physical_hole(move.colour, move.origin) for move in trail.moves}
    if last and last != hole and is_movers_marble(table, last) and not table.taken_back:
        return last
    return origins.pop() if len(origins) == 1 and hole not in origins and last == trail.hole else None
