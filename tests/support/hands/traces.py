"""Whether a mistake left the very trace that lawful play leaves, so that no table could tell. It uses no reader."""

from companion.boards.board import physical
from companion.rules.position import landing

LEGAL_MOVE = "the trace of a legal move"
NOTHING = "no trace at all"
ONE_TOUCH = "the trace of a player touching one marble where it stands"


def _victims_base(move):
    return physical(move.captures, "B") if move.captures else ()


def of_presses(trace, filled, moves, apart=False):
    """`filled` are the holes with marbles when the trace began, and `moves` were legal then.

    `apart`: the mistake was no part of the move, so the trace may hold both.
    """
    pressed = {hole for hole, down in trace if down}
    if not pressed:
        return NOTHING
    # The holes of one base are alike.
    filled = {name for hole in filled for name in (physical(filled[hole], "B") if "-B" in hole else [hole])}
    verdict = ONE_TOUCH if len(pressed) == 1 and pressed <= filled else None
    for move in moves:
        route = [physical(move.colour, hole) for hole in (move.origin, *move.route)]
        others = pressed.difference(*route, _victims_base(move))
        # A lone move need not be pressed down, but then its marble was pressed only where it stood.
        if landing(move) in pressed or (len(moves) == 1 and not pressed.intersection(sum(route[1:], ()))):
            if not others:
                return LEGAL_MOVE
            if len(others) == 1 and others <= filled and (apart or "-B" in min(others)):
                verdict = ONE_TOUCH
    return verdict


def of_lifts(trace, filled, moves, apart=False):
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
