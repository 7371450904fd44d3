"""The presses that a move leaves unexplained, for the `press` reader, and the mistakes that they point to."""

from collections.abc import Iterable

from companion.boards.board import BASE, logical
from companion.games.match import Match
from companion.rules import Game, Move
from companion.rules.position import landing
from companion.table.inputs.press_meanings import colour_in, starts, touches
from companion.table.inputs.press_states import Presses
from companion.table.marbles import victims_base
from companion.table.reach import miscounts, reach


def _miscounts(game: Game, colour: str, origins: Iterable[str]) -> set[str]:
    return {hole for origin in origins for hole in miscounts(game.referee, colour, origin, game.roll or 0)}


def _reach(game: Game, colours: Iterable[str]) -> set[str]:
    return {hole for c in colours for origin in game.position.marbles(c) for hole in reach(game.referee, c, origin)}


def may_be_miscount(game: Game, presses: tuple[str, ...], move: Move) -> bool:
    """Whether the presses before this move's landing followed another marble, which a miscount would bring there."""
    colour, others = move.colour, set(game.position.marbles(move.colour)) - {move.origin}
    rivals = [origin for origin in others if landing(move) in _miscounts(game, colour, [origin])]
    ahead = {hole for origin in rivals for hole in reach(game.referee, colour, origin)}
    for hole in reversed(presses):
        if starts(move, hole) and hole not in ahead:
            break
        standing = colour_in(game.position, hole)
        if not touches(move, hole) and (
            logical(hole)[1] in rivals if standing == colour else hole in ahead and not standing
        ):
            return True
    return False


def stops_short(game: Game, presses: tuple[str, ...], move: Move) -> bool:
    """Whether a marble has been felt on its way, or landing amiss, though nobody has pressed this move down."""
    near = _miscounts(game, move.colour, game.position.marbles(move.colour))
    return any(not starts(move, hole) and (hole in near or not colour_in(game.position, hole)) for hole in presses)


def doubted_holes(match: Match, presses: Presses, about_to_make: Move | None = None) -> set[str]:
    """The holes whose presses, since the last roll, tell of marbles that are not where the game has them.

    One touch of a marble is no such thing, unless it is just where a likely mistake would land.
    """
    played = match.just_played
    before, made = (played.before, played.move) if played else (match.game, None)
    if about_to_make or (played and played.by != "sensor"):
        made, presses = about_to_make or made, Presses(presses.all)
    early, late = _unexplained(match, before, made, presses)
    if not (strays := early | late):
        return set()

    game, mover = before.moved(made) if made else before, made.colour if made else None
    colours = {hole: colour_in(game.position, hole) for hole in presses.all}
    others_reach = _reach(before, [colour for colour in game.position.colours if colour != mover])
    # A marble that was moved out of turn, or on past its landing hole.
    doubts = {hole for hole in late | (early & others_reach) if colours[hole] is None}
    # Two marbles that met.
    met = strays | {hole for hole in presses.latest if late and made and hole == landing(made)}
    if len(held := {colours[hole] for hole in met}) > 1 and held - {None, mover}:
        doubts |= met
    for base in (hole for hole in strays if logical(hole)[1] == BASE):
        victims = {hole for hole in presses.all if colours[hole] == colours[base] and logical(hole)[0] is None}
        victims -= {landing(made)} if made and base not in late else set()
        if (made and made.captures) or (
            victims & others_reach if colours[base] == mover and base not in late else victims
        ):
            doubts |= {base, *victims}
    return doubts | {h for h in strays if (c := colours[h]) and _is_likely_capture(before, made, game, h, c, h in late)}


def _unexplained(match: Match, before: Game, made: Move | None, presses: Presses) -> tuple[set[str], set[str]]:
    """The presses before the move that are no part of it, and those after it that are no part of tidying up."""
    taken_back = [undone.move for undone in match.undone if undone.move]
    strays = {h for h in presses.all if not any(touches(move, h) or h in victims_base(move) for move in taken_back)}
    if made is None:
        return set(), strays
    strays -= {landing(made), *victims_base(made)}
    early, late = {hole for hole in presses.earlier if not touches(made, hole)}, set(presses.latest)
    if landing(made) in late:
        # A marble that went on too far has come back.
        since = presses.latest[len(presses.latest) - presses.latest[::-1].index(landing(made)) :]
        passed = _miscounts(before, made.colour, [made.origin]).union(hole for hole in late if touches(made, hole))
        left = before.position.after(made)
        late -= {hole for hole in passed.difference(since) if colour_in(left, hole) is None}
    return early & strays, late & strays


def _is_likely_capture(before: Game, made: Move | None, game: Game, hole: str, colour: str, is_late: bool) -> bool:
    """Whether one press on a marble of `colour` could be a capture that the game does not have."""
    if made and colour != made.colour:
        if hole in _miscounts(before, made.colour, [made.origin]):
            return True
        if made.captures not in (None, colour) and not is_late:  # That marble may have done the capturing.
            return landing(made) in reach(game.referee, colour, logical(hole)[1])
    return is_late and game.turn not in (None, colour) and hole in _reach(game, [game.turn or ""])
