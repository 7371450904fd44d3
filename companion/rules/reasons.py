"""Why a move is not allowed, in a player's words. The referee decides; this only explains."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.boards.board import BASE, CENTRE, is_home, logical
from companion.boards.words import at, place
from companion.parsing.errors import InvalidError
from companion.parsing.words import listed, sentence
from companion.rules import dice
from companion.rules.errors import IllegalError
from companion.rules.game import Game, move_due
from companion.rules.position import Move, Position, is_finished, occupant
from companion.rules.referee import Referee, team_mates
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
    roll: int | Sequence[int],
    origin: str,
    target: str | None = None,
    *,
    colour: str | None = None,
    left: Sequence[int] = (),
    streak: int = 0,
) -> str | None:
    """Why `turn` cannot move the marble on `origin` (to `target`, if given), or None if it can.

    `colour` says whose base or home is meant. Without it, that of a colour which is to move.
    """
    thrown, left = referee._checked(position, turn, roll, left, streak)
    moves = referee._legal_moves(position, turn, thrown, left, streak)
    game = Game(referee, position, "move", turn, thrown, turn, moves, (), streak, left)
    reason = _reason(game, origin, target, colour)
    return str(reason) if reason else None


def _reason(game: Game, origin: str, target: str | None, colour: str | None) -> Reason | None:
    referee, position, moves, (turn, roll) = game.referee, game.position, game.moves, move_due(game)
    colour = colour or _whose(game, origin, target)
    if any(m.colour == colour and m.origin == origin and target in (None, m.target) for m in moves):
        return None
    if colour not in position.colours:
        return Reason(f"{colour} is not in this game")
    if origin not in position.marbles(colour):
        return Reason(f"{colour} has no marble {at(origin)}", (origin,))
    if dice.is_penalised(referee.rules, roll, game.streak):
        return _penalty(game)
    if colour != turn and (not_yours := _not_yours(game, turn, colour)):
        return Reason(not_yours)

    if target and (in_two := _in_two_moves(game, target, colour, origin)):
        return in_two
    ways = _ways(game, colour, origin)
    if not ways:
        return Reason(_no_way(game, colour, origin), (origin,))
    asked = [way for way in ways if way.move.target == target]
    open_targets = [move.target for move in moves if (move.colour, move.origin) == (colour, origin)]
    if asked or not open_targets:
        return _in_the_way(referee, position, turn, (asked or ways)[0])
    if target == CENTRE and origin != BASE and origin != CENTRE:
        return _no_centre(referee, colour)
    wrong = target or origin
    takes = "take" if _is_two_faces(game) else "takes"
    where = f"from {place(origin)} to {listed(map(place, open_targets))}, not {place(wrong)}"
    return Reason(f"{_to_play(game)} {takes} {colour}'s marble {where}", (origin, *open_targets, wrong))


def _in_two_moves(game: Game, target: str, colour: str | None = None, origin: str | None = None) -> Reason | None:
    """For a hole that a marble reaches only with one die and then the other."""
    for first in game.moves if dice.plays_each_die(game.referee.rules) and not game.left else ():
        is_meant = colour in (None, first.colour) and origin in (None, first.origin)
        if is_meant and moves_between(game.moved(first), first.target, target, first.colour):
            return Reason(f"that is two moves, so land {at(first.target)} first", (first.target,))
    return None


def _whose(game: Game, origin: str, target: str | None) -> str:
    """The colour that is likeliest to be meant, where a hole alone does not say."""
    if origin in game.referee.board.bit_of and not is_home(origin) and (colour := occupant(game.position, origin)):
        return colour
    fitting = sorted(game.moves, key=lambda move: (move.origin != origin, move.target != target))
    return fitting[0].colour if fitting else move_due(game)[0]


def _to_play(game: Game) -> str:
    return dice.roll_words(move_due(game)[1], game.left)


def _is_two_faces(game: Game) -> bool:
    return isinstance(game.roll, tuple) and not game.left


def _no_move_due(game: Game) -> Reason:
    return Reason(f"{game.turn} has to roll first" if game.turn else "the game is over")


def why_not_here(game: Game, name: str) -> Reason:
    """Why no legal move starts on, crosses or ends on a physical hole."""
    if not game.moves:
        return _no_move_due(game)
    if game.moves[0].target == BASE:
        return _penalty(game)
    position, movers = game.position, tuple(dict.fromkeys(move.colour for move in game.moves))
    owner, hole = logical(name)
    standing = owner or occupant(position, hole)
    if standing not in position.colours or hole not in position.marbles(standing):
        standing = None
    whose = owner if owner in movers else listed(movers)
    cannot_land = Reason(f"no {whose} marble can land {at(hole)} with {_to_play(game)}", (hole,))

    for mover in movers:
        if standing not in movers and owner in (None, mover):
            for origin in position.marbles(mover):
                if any(way.move.target == hole for way in _ways(game, mover, origin)):
                    return _reason(game, origin, hole, mover) or cannot_land
    if standing not in movers and (in_two := _in_two_moves(game, hole, owner)):
        return in_two
    if standing:
        return _reason(game, hole, None, standing) or cannot_land
    if owner not in (None, *movers):
        return Reason(f"that is {owner}'s {'base' if hole == BASE else 'home'}, and {listed(movers)} is to move")
    return cannot_land


def why_not_from(game: Game, origin: str, target: str | None) -> Reason | None:
    """Why the marble in one physical hole cannot move, or not to another, or None if it can."""
    if not game.moves:
        return _no_move_due(game)
    colour, source = logical(origin)
    owner, hole = logical(target) if target else (None, None)
    reason = _reason(game, source, None if owner else hole, colour)
    if reason or not owner:
        return reason
    if owner != (colour or occupant(game.position, source)):
        return Reason(f"that is {owner}'s {'base' if hole == BASE else 'home'}")
    return _reason(game, source, hole, colour)


def moves_between(game: Game, origin: str, target: str, colour: str | None = None) -> list[Move]:
    return [m for m in game.moves if (m.origin, m.target) == (origin, target) and colour in (None, m.colour)]


def find_move(game: Game, origin: str, target: str, colour: str | None = None) -> Move:
    """The legal move between two holes, or an `IllegalError` with the reason why there is none."""
    move_due(game)
    if not (found := moves_between(game, origin, target, colour)):
        raise IllegalError(str(_reason(game, origin, target, colour)))
    if len(found) > 1:
        colours = listed((move.colour for move in found), "and")
        raise InvalidError(sentence(f"{colours} can each move from {origin} to {target}, so give the 'colour'"))
    return found[0]


def _ways(game: Game, colour: str, origin: str) -> tuple[Way, ...]:
    """The routes on an empty board, by the counts that are being played. With no move at all, by every count."""
    referee, (turn, roll) = game.referee, move_due(game)
    groups = dice.ways_to_count(referee.rules, roll, game.left)
    played = (group for group in groups if referee._judged(game.position, turn, group))
    counts = next(played, None) or [count for group in groups for count in group]
    return tuple(way for count in counts for way in referee._ways(colour, origin, count))


def _penalty(game: Game) -> Reason:
    lucky = f"that is {game.turn}'s third roll running that would earn another"
    if not game.moves:
        return Reason(f"{lucky}, which ends the turn")
    origin = game.moves[0].origin
    return Reason(f"{lucky}, so its marble {at(origin)} goes back to base", (origin,))


def _not_yours(game: Game, turn: str, colour: str) -> str | None:
    if colour not in team_mates(game.referee, turn):
        return f"that marble is {colour}'s, and it is {turn}'s turn"
    if game.moves and game.moves[0].colour == turn:
        return f"{turn} can move a marble of its own, and that comes before moving {colour}'s"
    if not (game.referee.rules.stuck_moves_partner or is_finished(game.position, turn)):
        return f"{turn} may move {colour}'s marbles only when all of its own are home"
    return None


def _no_way(game: Game, colour: str, origin: str) -> str:
    rules, roll = game.referee.rules, move_due(game)[1]
    if origin in (BASE, CENTRE):
        wanted = rules.entry_rolls if origin == BASE else rules.centre_exit_rolls
        if not (set(game.left) & set(wanted) if game.left else dice.matches(roll, wanted)):
            return f"it takes {dice.wanted_words(wanted)} to leave {place(origin)}"
    if origin == game.referee.board.home[-1]:
        return f"{colour}'s marble on {origin} is as far as it can go"
    return f"{_to_play(game)} would carry {colour}'s marble {at(origin)} past the end of home"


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
    partner = occupant(position, hole)
    if hole == way.move.target and rules.partner_capture == "forced" and colour == turn:
        return Reason(f"{colour} may land on its partner {partner} {at(hole)} only when it has no other move", (hole,))
    return Reason(f"{colour}'s partner {partner} is in the way {at(hole)}", (hole,))
