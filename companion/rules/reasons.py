"""Why a move is not allowed. The referee decides; this only explains, in clauses with no capital or full stop."""

from collections.abc import Sequence

from companion.boards.board import BASE, CENTRE, is_home, logical
from companion.boards.words import place
from companion.parsing.errors import InvalidError
from companion.parsing.words import listed, sentence
from companion.rules import dice
from companion.rules.errors import IllegalError
from companion.rules.game import Game, move_due
from companion.rules.position import Move, Position, is_finished, occupant
from companion.rules.referee import Referee, team_mates
from companion.rules.routes import Way, centre_doors
from companion.rules.wording import NOTATION, Wording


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
    reason = _reason(game, origin, target, colour, NOTATION)
    return sentence(reason) if reason else None


def _reason(game: Game, origin: str, target: str | None, colour: str | None, say: Wording) -> str | None:
    referee, position, moves, (turn, roll) = game.referee, game.position, game.moves, move_due(game)
    colour = colour or _whose(game, origin, target)
    if any(m.colour == colour and m.origin == origin and target in (None, m.target) for m in moves):
        return None
    if colour not in position.colours:
        return f"{say.who(colour)} is not in this game"
    if origin not in position.marbles(colour):
        return f"{say.who(colour)} has no marble {say.there(origin)}"
    if dice.is_penalised(referee.rules, roll, game.streak):
        return _penalty(game, say)
    if colour != turn and (not_yours := _not_yours(game, turn, colour, say)):
        return not_yours

    if target and (in_two := _in_two_moves(game, target, colour, origin, say)):
        return in_two
    ways = _ways(game, colour, origin)
    if not ways:
        return _no_way(game, colour, origin, say)
    asked = [way for way in ways if way.move.target == target]
    its_moves = [move for move in moves if (move.colour, move.origin) == (colour, origin)]
    if asked or not its_moves:
        return _in_the_way(referee, position, turn, (asked or ways)[0], say)
    if target == CENTRE and origin != BASE and origin != CENTRE:
        return _no_centre(referee, colour, say)
    takes = f"{_to_play(game)} {'take' if _is_two_faces(game) else 'takes'}"
    return say.goes_elsewhere(position, takes, its_moves, target or origin)


def _in_two_moves(game: Game, target: str, colour: str | None, origin: str | None, say: Wording) -> str | None:
    """For a hole that a marble reaches only with one die and then the other."""
    for first in game.moves if dice.plays_each_die(game.referee.rules) and not game.left else ():
        is_meant = colour in (None, first.colour) and origin in (None, first.origin)
        if is_meant and moves_between(game.moved(first), first.target, target, first.colour):
            return f"that is two moves, so land {say.at(game.referee.board, first.target)} first"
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


def _no_move_due(game: Game, say: Wording) -> str:
    return f"{say.who(game.turn)} has to roll first" if game.turn else "the game is over"


def why_not_here(game: Game, name: str, say: Wording) -> str:
    """Why no legal move starts on, crosses or ends on a physical hole."""
    if not game.moves:
        return _no_move_due(game, say)
    if game.moves[0].target == BASE:
        return _penalty(game, say)
    position, movers = game.position, tuple(dict.fromkeys(move.colour for move in game.moves))
    owner, hole = logical(name)
    standing = owner or occupant(position, hole)
    if standing not in position.colours or hole not in position.marbles(standing):
        standing = None
    no_marble = say.no_marble_of([owner] if owner in movers else movers)
    cannot_land = f"{no_marble} can land {say.there(hole)} with {_to_play(game)}"

    for mover in movers:
        if standing not in movers and owner in (None, mover):
            for origin in position.marbles(mover):
                if any(way.move.target == hole for way in _ways(game, mover, origin)):
                    return _reason(game, origin, hole, mover, say) or cannot_land
    if standing not in movers and (in_two := _in_two_moves(game, hole, owner, None, say)):
        return in_two
    if standing:
        return _reason(game, hole, None, standing, say) or cannot_land
    if owner and owner not in movers:
        return f"{_belongs_to(owner, hole, say)}, and {listed(map(say.who, movers))} is to move"
    return cannot_land


def why_not_from(game: Game, origin: str, target: str | None, say: Wording) -> str | None:
    """Why the marble in one physical hole cannot move, or not to another, or None if it can."""
    if not game.moves:
        return _no_move_due(game, say)
    colour, source = logical(origin)
    owner, hole = logical(target) if target else (None, None)
    reason = _reason(game, source, None if owner else hole, colour, say)
    if reason or not owner:
        return reason
    if owner != (colour or occupant(game.position, source)):
        return _belongs_to(owner, hole, say)
    return _reason(game, source, hole, colour, say)


def _belongs_to(owner: str, hole: str | None, say: Wording) -> str:
    return f"that is {say.whose(owner)} {'base' if hole == BASE else 'home'}"


def moves_between(game: Game, origin: str, target: str, colour: str | None = None) -> list[Move]:
    return [m for m in game.moves if (m.origin, m.target) == (origin, target) and colour in (None, m.colour)]


def find_move(game: Game, origin: str, target: str, colour: str | None = None, say: Wording = NOTATION) -> Move:
    """The legal move between two holes, or an `IllegalError` with the reason why there is none."""
    move_due(game, say)
    if not (found := moves_between(game, origin, target, colour)):
        raise IllegalError(say.sentence(str(_reason(game, origin, target, colour, say))))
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


def _penalty(game: Game, say: Wording) -> str:
    turn, _ = move_due(game)
    lucky = f"that is {say.whose(turn)} third roll running that would earn another"
    if not game.moves:
        return f"{lucky}, which ends the turn"
    return f"{lucky}, so {say.marble(game.position, turn, game.moves[0].origin, say.its)} goes back to base"


def _not_yours(game: Game, turn: str, colour: str, say: Wording) -> str | None:
    if colour not in team_mates(game.referee, turn):
        return f"that marble is {say.whose(colour)}, and it is {say.whose(turn)} turn"
    if game.moves and game.moves[0].colour == turn:
        return f"{say.who(turn)} can move a marble of {say.its} own, and that comes before moving {say.whose(colour)}"
    if not (game.referee.rules.stuck_moves_partner or is_finished(game.position, turn)):
        return f"{say.who(turn)} may move {say.whose(colour)} marbles only when all of {say.its} own are home"
    return None


def _no_way(game: Game, colour: str, origin: str, say: Wording) -> str:
    rules, roll = game.referee.rules, move_due(game)[1]
    if origin in (BASE, CENTRE):
        wanted = rules.entry_rolls if origin == BASE else rules.centre_exit_rolls
        if not (set(game.left) & set(wanted) if game.left else dice.matches(roll, wanted)):
            return f"it takes {dice.wanted_words(wanted)} to leave {place(origin)}"
    marble = say.marble(game.position, colour, origin)
    if origin == game.referee.board.home[-1]:
        return f"{marble} is as far as it can go"
    return f"{_to_play(game)} would carry {marble} past the end of home"


def _no_centre(referee: Referee, colour: str, say: Wording) -> str:
    corners = referee.board.corners(colour)
    if doors := centre_doors(referee.rules, corners):
        return (
            f"{say.who(colour)} enters the centre only by exact count, one step on from {say.corners(doors, corners)}"
        )
    return "these rules have no shortcut through the centre"


def _in_the_way(referee: Referee, position: Position, turn: str, way: Way, say: Wording) -> str:
    colour, rules, bits = way.move.colour, referee.rules, referee.board.bit_of
    no_crossing, no_landing = referee._barriers(position, colour, rules.partner_capture == "always")
    barred = way.crossed & no_crossing | way.landing & no_landing
    hole = next(hole for hole in way.move.route if bits[hole] & barred)
    if hole in position.marbles(colour):
        return f"{say.marble(position, colour, hole, f'{say.whose(colour)} own')} is in the way"
    partner, where = say.who(str(occupant(position, hole))), say.at(referee.board, hole)
    if hole == way.move.target and rules.partner_capture == "forced" and colour == turn:
        return f"{say.who(colour)} may land on {say.its} partner {partner} {where} only when {say.it_has} no other move"
    return f"{say.whose(colour)} partner {partner} is in the way {where}"
