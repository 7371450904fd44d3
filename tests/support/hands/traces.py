"""Whether a mistake left the very trace that lawful play leaves, so that no table could tell. It uses no reader."""

from companion.boards.board import physical
from companion.rules.position import landing
from companion.table.marbles import victims_base

LEGAL_MOVE = "the trace of a legal move"
NOTHING = "no trace at all"
ONE_TOUCH = "the trace of lawful play in which a marble is touched where it stands"


def of_presses(trace, filled, moves, apart=False):
    """`filled` are the holes with marbles when the trace began, and `moves` were legal then.

    `apart`: the mistake was no part of the move, so the trace may hold both.
    """
    pressed = {hole for hole, down in trace if down}
    if not pressed:
        return NOTHING
    # A change of mind presses down one legal move after another. A lone move need not be pressed down at all.
    made = [move for move in moves if landing(move) in pressed]
    if len(moves) == 1 and not pressed & _holes(moves[0].colour, moves[0].route):
        made = moves
    others = pressed.difference(*(_holes(m.colour, (m.origin, *m.route)) | set(victims_base(m)) for m in made))
    if not others:
        return LEGAL_MOVE
    # The holes of one base are alike.
    marbles = filled | {name: c for hole, c in filled.items() if "-B" in hole for name in physical(c, "B")}
    if not others <= marbles.keys():
        return None
    if apart:
        # Pressing each of one's marbles, to see its moves, is part of a legal move too.
        others = {hole for hole in others if not (made and marbles[hole] == made[0].colour)}
    is_one_touch = len(pressed) == 1 or (len(others) <= 1 and (apart or "-B" in min(others)))
    return ONE_TOUCH if is_one_touch else None


def _holes(colour, holes):
    return {name for hole in holes for name in physical(colour, hole)}


def of_lifts(trace, filled, moves, apart=False):
    """A fast swap makes no edge in its hole, and a marble carried low makes some in empty ones."""
    if not trace:
        return NOTHING
    last = dict(trace)
    lifted = filled.keys() & last.keys()
    emptied, gained = {h for h in lifted if not last[h]}, {h for h in last.keys() - lifted if last[h]}
    for move in moves:
        ends = victims_base(move) or (landing(move),)
        leaves = len(emptied) == 1 and emptied <= set(physical(move.colour, move.origin))
        if leaves and len(gained) == 1 and gained <= set(ends) and lifted - emptied <= {landing(move)}:
            return LEGAL_MOVE
    # A marble may go back into any hole of its base.
    same_place = {hole.partition("-B")[0] for hole in lifted | gained}
    return ONE_TOUCH if len(lifted) == len(same_place) == 1 and len(emptied) == len(gained) else None
