"""Whether a mistake left the very trace that lawful play leaves, so that no table could tell. It uses no reader."""

from companion.boards.board import logical, physical_hole
from companion.rules.position import landing

LEGAL_MOVE = "the trace of a legal move"
NOTHING = "no trace at all"
ONE_TOUCH = "the trace of lawful play in which a marble is touched where it stands"


def of_presses(trace, filled, moves, apart=False):
    """`filled` are the holes with marbles when the trace began, and `moves` were legal then.

    `apart`: the mistake was no part of the move, so the trace may hold both.
    """
    pressed = set(_presses(trace))
    if not pressed:
        return NOTHING
    # A change of mind presses down one legal move after another. A lone move need not be pressed down at all.
    made = [move for move in moves if landing(move) in pressed]
    if len(moves) == 1 and pressed.isdisjoint(physical_hole(moves[0].colour, hole) for hole in moves[0].route):
        made = moves
    others = pressed.difference(*map(_holes, made))
    if not others:
        return LEGAL_MOVE
    marbles = {_alike(hole): colour for hole, colour in filled.items()}
    if not others <= marbles.keys():
        return None
    if apart:
        # Pressing each of one's marbles, to see its moves, is part of a legal move too.
        others = {hole for hole in others if not (made and marbles[hole] == made[0].colour)}
    is_one_touch = len(pressed) == 1 or (len(others) <= 1 and (apart or "-B" in min(others)))
    return ONE_TOUCH if is_one_touch else None


def of_a_throw(trace, game, outcome, apart=False):
    """For dice that are played one at a time: whether the presses, in their order, lead from `game` to `outcome`."""
    presses = _presses(trace)
    touches = [count for count in _touches(presses, game, outcome, apart) if count <= 1]
    return (LEGAL_MOVE, ONE_TOUCH)[min(touches)] if touches else None


def _touches(presses, game, outcome, apart, touched=frozenset(), victims=frozenset()):
    """For each lawful reading of the presses, how many marbles were touched where they stood."""
    marbles = {physical_hole(c, hole): c for c in game.position.colours for hole in game.position.marbles(c)}
    if not game.moves and game.position == outcome and (rest := set(presses) - victims) <= marbles.keys():
        yield len(touched | rest)
    for move in game.moves:
        ends = [n + 1 for n, hole in enumerate(presses) if hole == landing(move)]
        for end in ends or [0] * (len(game.moves) == 1):
            others = set(presses[:end]) - _holes(move) - victims
            if others <= marbles.keys():
                others -= {hole for hole in others if apart and marbles[hole] == move.colour}
                sent = victims | ({physical_hole(move.captures, "B")} if move.captures else set())
                yield from _touches(presses[end:], game.moved(move), outcome, apart, touched | others, sent)


def _alike(hole):
    """The first hole of a base stands for them all."""
    return physical_hole(*logical(hole))


def _presses(trace):
    return [_alike(hole) for hole, down in trace if down]


def _holes(move):
    own = {physical_hole(move.colour, hole) for hole in (move.origin, *move.route)}
    return own | ({physical_hole(move.captures, "B")} if move.captures else set())


def of_lifts(trace, filled, moves, apart=False):
    """A fast swap makes no edge in its hole, and a marble carried low makes some in empty ones."""
    if not trace:
        return NOTHING
    last = dict(trace)
    lifted = filled.keys() & last.keys()
    emptied, gained = {h for h in lifted if not last[h]}, {h for h in last.keys() - lifted if last[h]}
    for move in moves:
        end = physical_hole(move.captures, "B") if move.captures else landing(move)
        leaves = [*map(_alike, emptied)] == [physical_hole(move.colour, move.origin)]
        if leaves and [*map(_alike, gained)] == [end] and lifted - emptied <= {landing(move)}:
            return LEGAL_MOVE
    # A marble may go back into any hole of its base.
    same_place = {hole.partition("-B")[0] for hole in lifted | gained}
    return ONE_TOUCH if len(lifted) == len(same_place) == 1 and len(emptied) == len(gained) else None
