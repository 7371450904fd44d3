"""Why a move is not allowed, in a player's words. The referee decides; this only explains."""

from typing import NamedTuple

from companion.boards.board import BASE, CENTRE, HOME, logical
from companion.boards.words import at, place
from companion.parsing.words import listed, sentence
from companion.rules.errors import IllegalError
from companion.rules.game import Game, move_due
from companion.rules.position import Move, Position, occupant
from companion.rules.referee import Referee
from companion.rules.routes import Way, centre_doors


class Reason(NamedTuple):
    """A clause, with no capital or full stop, and the holes that it names."""

    text: str
    holes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return sentence(self.text)


def why_not(
    referee: Referee,
    position: Position,
    turn: str,
    roll: int,
    origin: str,
    target: str | None = None,
    *,
    colour: str | None = None,
) -> str | None:
    """Why `turn` cannot move the marble on `origin` (to `target`, if given), or None if it can.

    `colour` says whose base or home is meant. Without it, that of the colour which is to move.
    """
    reason = _reason(referee, position, turn, roll, origin, target, colour)
    return str(reason) if reason else None


def _reason(
    referee: Referee, position: Position, turn: str, roll: int, origin: str, target: str | None, colour: str | None
) -> Reason | None:
    moves = referee.legal_moves(position, turn, roll)
    if colour is None:
        shared = origin != BASE and origin not in HOME and origin in referee.board.bit_of
        colour = (occupant(position, origin) if shared else None) or (moves[0].colour if moves else turn)
    if any(m.colour == colour and m.origin == origin and target in (None, m.target) for m in moves):
        return None
    if colour not in position.colours:
        return Reason(f"{colour} is not in this game")
    if origin not in position.marbles(colour):
        return Reason(f"{colour} has no marble {at(origin)}", (origin,))
    if colour != turn and (not_yours := _not_yours(referee, position, turn, colour, moves)):
        return Reason(not_yours)

    ways = _ways(referee, colour, origin, roll)
    if not ways:
        return Reason(_no_way(referee, colour, origin, roll), (origin,))
    asked = [way for way in ways if way.move.target == target]
    open_targets = [move.target for move in moves if (move.colour, move.origin) == (colour, origin)]
    if asked or not open_targets:
        return _in_the_way(referee, position, turn, (asked or ways)[0])
    if target == CENTRE and origin != BASE and origin != CENTRE:
        return _no_centre(referee, colour)
    wrong = target or origin
    where = f"{listed(map(place, open_targets))}, not {place(wrong)}"
    return Reason(f"a {roll} takes {colour}'s marble from {place(origin)} to {where}", (origin, *open_targets, wrong))


def _no_move_due(game: Game) -> Reason:
    return Reason(f"{game.turn} has to roll first" if game.turn else "the game is over")


def why_not_here(game: Game, name: str) -> Reason:
    """Why no legal move starts on, crosses or ends on a physical hole."""
    if not game.moves:
        return _no_move_due(game)
    turn, roll = move_due(game)
    referee, position, mover = game.referee, game.position, game.moves[0].colour
    owner, hole = logical(name)
    standing = owner or occupant(position, hole)
    if standing not in position.colours or hole not in position.marbles(standing):
        standing = None
    cannot_land = Reason(f"no {mover} marble can land {at(hole)} with a {roll}", (hole,))

    if standing != mover and owner in (None, mover):
        for origin in position.marbles(mover):
            if any(way.move.target == hole for way in _ways(referee, mover, origin, roll)):
                return _reason(referee, position, turn, roll, origin, hole, mover) or cannot_land
    if standing:
        return _reason(referee, position, turn, roll, hole, None, standing) or cannot_land
    if owner not in (None, mover):
        return Reason(f"that is {owner}'s {'base' if hole == BASE else 'home'}, and {mover} is to move")
    return cannot_land


def why_not_from(game: Game, origin: str, target: str | None) -> Reason | None:
    """Why the marble in one physical hole cannot move, or not to another, or None if it can."""
    if not game.moves:
        return _no_move_due(game)
    turn, roll = move_due(game)
    colour, source = logical(origin)
    owner, hole = logical(target) if target else (None, None)
    reason = _reason(game.referee, game.position, turn, roll, source, None if owner else hole, colour)
    if reason or not owner:
        return reason
    if owner != (colour or occupant(game.position, source)):
        return Reason(f"that is {owner}'s {'base' if hole == BASE else 'home'}")
    return _reason(game.referee, game.position, turn, roll, source, hole, colour)


def find_move(game: Game, origin: str, target: str, colour: str | None = None) -> Move:
    """The legal move between two holes, or an `IllegalError` with the reason why there is none."""
    turn, roll = move_due(game)
    for move in game.moves:
        if (move.origin, move.target) == (origin, target) and colour in (None, move.colour):
            return move
    raise IllegalError(why_not(game.referee, game.position, turn, roll, origin, target, colour=colour))


def _ways(referee: Referee, colour: str, origin: str, roll: int) -> tuple[Way, ...]:
    return referee._routes[colour][roll].get(referee.board.bit_of[origin], ())


def _not_yours(referee: Referee, position: Position, turn: str, colour: str, moves: tuple[Move, ...]) -> str | None:
    if not referee.teams or colour != referee.board.opposite(turn):
        return f"that marble is {colour}'s, and it is {turn}'s turn"
    if moves and moves[0].colour == turn:
        return f"{turn} can move a marble of its own, and that comes before moving {colour}'s"
    if not (referee.rules.stuck_moves_partner or referee._is_home(position, turn)):
        return f"{turn} may move {colour}'s marbles only when all of its own are home"
    return None


def _no_way(referee: Referee, colour: str, origin: str, roll: int) -> str:
    if origin in (BASE, CENTRE):
        faces = referee.rules.entry_rolls if origin == BASE else referee.rules.centre_exit_rolls
        return f"it takes a {listed(faces)} to leave {place(origin)}"
    if origin == HOME[-1]:
        return f"{colour}'s marble on {origin} is as far as it can go"
    return f"a {roll} would carry {colour}'s marble on {origin} past the end of home"


def _no_centre(referee: Referee, colour: str) -> Reason:
    if doors := centre_doors(referee.rules, referee.board.corners(colour)):
        return Reason(f"{colour} enters the centre only by exact count, one step on from {listed(doors)}", tuple(doors))
    return Reason("these rules have no shortcut through the centre")


def _in_the_way(referee: Referee, position: Position, turn: str, way: Way) -> Reason:
    colour, rules, bits = way.move.colour, referee.rules, referee.board.bit_of
    no_crossing, no_landing = referee._barriers(position, colour, rules.partner_capture == "always")
    barred = way.crossed & no_crossing | way.landing & no_landing
    hole = next(hole for hole in way.move.route if bits[hole] & barred)
    if hole in position.marbles(colour):
        return Reason(f"{colour}'s own marble {at(hole)} is in the way", (hole,))
    partner = referee.board.opposite(colour)
    if hole == way.move.target and rules.partner_capture == "forced" and colour == turn:
        return Reason(f"{colour} may land on its partner {partner} {at(hole)} only when it has no other move", (hole,))
    return Reason(f"{colour}'s partner {partner} is in the way {at(hole)}", (hole,))
