"""Whether a mistake left the very trace that lawful play leaves, so that no table could tell. It uses no reader."""

from itertools import groupby

from companion.boards.board import physical
from companion.rules.position import landing

LEGAL_MOVE = "the trace of a legal move"
NOTHING = "no trace at all"
ONE_TOUCH = "the trace of one marble touched where it stands"


def _victims_base(move):
    return physical(move.captures, "B") if move.captures else ()


def _is_in_order(holes, route):
    steps = iter(route)
    return all(any(hole in step for step in steps) for hole in holes)


def of_presses(trace, filled, moves):
    """`filled` are the holes with marbles when the trace began, and `moves` were legal then."""
    pressed = [hole for hole, _ in groupby(hole for hole, down in trace if down)]
    if not pressed:
        return NOTHING
    for move in moves:
        route = [physical(move.colour, hole) for hole in (move.origin, *move.route)]
        others = [hole for hole in pressed if hole not in _victims_base(move)]
        # A lone move need not be pressed down, but only the marble may have been pressed then.
        is_finished = landing(move) in others or (len(moves) == 1 and set(others) <= set(route[0]))
        if is_finished and len(pressed) - len(others) <= 1 and _is_in_order(others, route):
            return LEGAL_MOVE
    return ONE_TOUCH if len(pressed) == 1 and pressed[0] in filled else None


def of_lifts(trace, filled, moves):
    """A fast swap makes no edge in its hole, and a marble carried low makes some in empty ones."""
    if not trace:
        return NOTHING
    last = dict(trace)
    lifted = filled.keys() & last.keys()
    emptied, gained = {h for h in lifted if not last[h]}, {h for h in last.keys() - lifted if last[h]}
    for move in moves:
        ends = _victims_base(move) or (landing(move),)
        leaves = len(emptied) == 1 and emptied <= set(physical(move.colour, move.origin))
        if leaves and len(gained) == 1 and gained <= set(ends) and lifted - emptied <= {landing(move)}:
            return LEGAL_MOVE
    # A marble may go back into any hole of its base.
    same_place = {hole.partition("-B")[0] for hole in lifted | gained}
    return ONE_TOUCH if len(lifted) == len(same_place) == 1 and len(emptied) == len(gained) else None
