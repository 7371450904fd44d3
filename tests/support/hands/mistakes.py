"""The mistakes that people make at a board, as moves. Nothing here knows how the table reads them.

Each function gives None where the position leaves no room for its mistake.
"""

from companion.boards.board import logical
from companion.rules import Move
from companion.rules.dice import faces_of
from companion.rules.position import occupant


def _counted(position, colour, origin, pips, to_centre=False):
    """The move that `pips` taps make, whatever the rules say. It does not land on the marble's own colour."""
    path = position.board.path(colour)
    first = 0 if origin == "B" else path.index(origin) + 1
    route = path[first : first + pips]
    if pips < 1 or len(route) < pips:
        return None
    if to_centre:
        if (origin, *route)[-2] not in position.board.corners(colour):
            return None
        route = (*route[:-1], "C")
    if route[-1] in position.marbles(colour):
        return None
    return Move(colour, origin, route[-1], route, None if route[-1][0] == "H" else occupant(position, route[-1]))


def _pips(game):
    """What there is to count: a face, or the total."""
    faces = faces_of(game.roll)
    if game.left or len(faces) == 1:
        return game.left or faces
    return (sum(faces),) if game.referee.rules.dice_use == "sum" else (*faces, sum(faces))


def movers(game):
    """The colours that have a legal move: a stuck player has the choice of every team-mate's."""
    return tuple(dict.fromkeys(move.colour for move in game.moves))


def miscount(rng, game, onto_an_opponent):
    """Out by one, or less often by two, with any marble, even one that cannot move."""
    legal = {(move.colour, move.origin, move.target) for move in game.moves}
    counts = [
        _counted(game.position, colour, origin, pips + error, to_centre)
        for colour in movers(game)
        for pips in _pips(game)
        for origin in game.position.marbles(colour)
        if origin not in ("B", "C")
        for error in (-2, -1, -1, -1, 1, 1, 1, 2)
        for to_centre in (False, True)
    ]
    wrong = [move for move in counts if move and (move.colour, move.origin, move.target) not in legal]
    wrong = [move for move in wrong if bool(move.captures) == onto_an_opponent]
    return rng.choice(wrong) if wrong else None


def out_of_turn(rng, game, capturing):
    """A move of as many holes as the dice can show, or out of base, by somebody who has no roll to play."""
    position, most = game.position, 6 * game.referee.rules.dice
    moves = [
        _counted(position, colour, origin, pips)
        for colour in position.colours
        for origin in dict.fromkeys(position.marbles(colour))
        if colour not in movers(game) and origin != "C"
        for pips in ((1,) if origin == "B" else range(1, most + 1))
    ]
    moves = [move for move in moves if move and bool(move.captures) == capturing]
    return rng.choice(moves) if moves else None


def wrong_base(rng, move, marbles, position):
    """The colour in whose base a victim is dropped: as often as not the captor's own."""
    others = [colour for colour in position.colours if colour != move.captures]
    room = [colour for colour in others if any(hole not in marbles for hole in position.board.physical(colour, "B"))]
    if move.origin == "B" or move.colour in room:
        room += [move.colour] * max(1, len(room) - 1)
    return rng.choice(room) if move.captures and room else None


def two_to_swap(rng, board, marbles):
    """Two marbles of different colours: neighbours on the track if there are any, half the time."""
    pairs = [(a, b) for a in sorted(marbles) for b in sorted(marbles) if marbles[a] != marbles[b]]
    on_track = [pair for pair in pairs if all(hole in board.track for hole in pair)]
    near = [(a, b) for a, b in on_track if abs(board.track.index(a) - board.track.index(b)) <= 3]
    shared = [pair for pair in pairs if not any(logical(hole)[0] for hole in pair)]
    return rng.choice(rng.choice([near, near, shared, pairs]) or pairs)
