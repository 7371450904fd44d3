"""The presses that a move leaves unexplained, and the mistakes that they point to."""

from collections.abc import Iterable

from companion.boards.board import BASE, logical
from companion.games.match import Match, under_way
from companion.rules import Game, Move
from companion.rules.position import landing
from companion.table.gestures import MoveLit
from companion.table.inputs.press.meanings import colour_in, crosses, starts, touches
from companion.table.inputs.press.states import Presses
from companion.table.marbles import holes_of, victims_base
from companion.table.reach import exact_reach, miscounts, reach
from companion.table.state import PUT_BACK_ALONE, SEE_THE_HINT, Table, WholeBoardBack


def _miscounts(game: Game, colour: str, origins: Iterable[str]) -> set[str]:
    return {hole for origin in origins for hole in miscounts(game.referee, colour, origin, game.roll or 0)}


def _reach(game: Game, colours: Iterable[str]) -> set[str]:
    return {hole for c in colours for origin in game.position.marbles(c) for hole in reach(game.referee, c, origin)}


def may_be_miscount(match: Match, presses: Presses, move: Move) -> bool:
    """Whether the presses up to this move's landing followed another marble, which a miscount would bring there."""
    played, colour = match.just_played, move.colour
    game, made = (played.before, played.move) if played else (match.game, None)
    if made and made.origin != move.origin and landing(move) in _miscounts(game, colour, [made.origin]):
        counted_over = reach(game.referee, colour, made.origin)
        return not any(starts(move, hole) and hole not in counted_over for hole in presses.latest)
    others = set(game.position.marbles(colour)) - {move.origin}
    rivals = [origin for origin in others if landing(move) in _miscounts(game, colour, [origin])]
    ahead = {hole for origin in rivals for hole in reach(game.referee, colour, origin)}
    for hole in reversed(presses.latest if made else presses.all):
        if starts(move, hole) and hole not in ahead:
            break
        is_rivals = logical(hole)[1] in rivals if colour_in(game.position, hole) == colour else hole in ahead
        if is_rivals and not touches(move, hole):
            return True
    return False


def _stops_short(game: Game, presses: tuple[str, ...], move: Move) -> bool:
    """Whether a marble has been felt setting out, on its way or landing amiss, with this move not pressed down."""
    near = _miscounts(game, move.colour, game.position.marbles(move.colour))
    felt = {hole: colour_in(game.position, hole) for hole in presses if not starts(move, hole)}
    return any(hole in near or crosses(move, hole) or colour in (None, move.colour) for hole, colour in felt.items())


def can_take_as_made(table: Table, presses: Presses, now: float) -> bool:
    """Whether a press of the die may stand for a lone move."""
    hinted_at = table.shown_at + (PUT_BACK_ALONE if table.putting_back else 0)
    if len(table.moves) != 1 or isinstance(table.selection, MoveLit) or now < hinted_at + SEE_THE_HINT:
        return False
    match, move = under_way(table.match), table.moves[0]
    if table.sensors.active is None or landing(move) in table.ignored or table.putting_back:
        return True
    if table.notice and table.notice.kind == "refusal":
        return False
    return not (_stops_short(match.game, presses.all, move) or doubted_holes(table, presses, move))


def holding_the_roll(table: Table, presses: Presses) -> set[str]:
    """What stands in the way of a roll that is due."""
    match = table.match
    if match is None or match.game.phase not in ("opening", "roll"):
        return set()
    doubts = set() if isinstance(table.put_back, WholeBoardBack) else doubted_holes(table, presses)
    # Marbles get pressed into their places as a board is set up or corrected.
    if match.news in ("started", "corrected"):
        on_the_track = {hole for hole in doubts if logical(hole)[0] is None}
        doubts = doubts if on_the_track and len(doubts) > 1 else set()
    return doubts - table.ignored


def doubted_holes(table: Table, presses: Presses, about_to_make: Move | None = None) -> set[str]:
    """The holes whose presses, since the last roll, tell of marbles that are not where the game has them.

    One touch of a marble is no such thing, unless it is just where a likely mistake would land.
    """
    match = under_way(table.match)
    played = match.just_played
    before, made = (played.before, played.move) if played else (match.game, None)
    if about_to_make or (played and played.by != "sensor"):
        made, presses = about_to_make or made, Presses(presses.all)
    early, late = _unexplained(table, before, made, presses)
    if not early and not late:
        return set()

    game, mover = before.moved(made) if made else before, made.colour if made else None
    colours = {hole: colour_in(game.position, hole) for hole in presses.all}
    others_reach = _reach(before, [colour for colour in game.position.colours if colour != mover])
    # Its player may weigh up each marble before a move, and miscount and then correct it.
    corrected = {hole for hole in early - others_reach if colours[hole] is None and logical(hole)[1] != BASE}
    early -= corrected if made and not match.undone and _is_sure(before, made, presses) else set()
    weighed = {hole for hole in early if colours[hole] == mover}
    strays = early | late
    if made and weighed == strays:
        in_base = {hole for hole in weighed if logical(hole)[1] == BASE}
        return weighed if in_base and (made.captures or weighed & others_reach) else set()
    hole, *more = strays
    colour = colours[hole]
    if more or colour in (None, mover) or (late and any(press != hole for press in presses.latest)):
        return strays
    if logical(hole)[1] == BASE:
        victims = {press for press in presses.all if colours[press] == colour} - strays
        return strays | victims if victims or (made and made.captures) else set()
    return strays if _is_likely_capture(before, made, game, hole, colour or "", bool(late)) else set()


def _is_sure(before: Game, made: Move, presses: Presses) -> bool:
    """Whether no other move lands there, and the press was more than the victim's owner toying with it."""
    others = set(presses.all) - {landing(made)}
    is_backed = not made.captures or any(touches(made, hole) or hole in victims_base(made) for hole in others)
    return is_backed and sum(move.target == made.target for move in before.moves) == 1


def _unexplained(table: Table, before: Game, made: Move | None, presses: Presses) -> tuple[set[str], set[str]]:
    """The presses before the move that are no part of it, and those after it that are no part of tidying up."""
    taken_back = [undone.move for undone in under_way(table.match).undone if undone.move]
    late = set(presses.latest) - holes_of(taken_back if table.put_back else [])
    if made is None:
        return set(), late
    if landing(made) in presses.latest:
        # A marble that went on too far has come back.
        since = presses.latest[len(presses.latest) - presses.latest[::-1].index(landing(made)) :]
        passed, left = _miscounts(before, made.colour, [made.origin]).difference(since), before.position.after(made)
        others_reach = _reach(before, set(left.colours) - {made.colour})
        # Another colour that is counted onto that marble presses the same holes.
        passed -= others_reach if landing(made) in others_reach else set()
        late -= {hole for hole in passed if colour_in(left, hole) is None}
    tried = [made, *taken_back]
    early = {hole for hole in presses.earlier if not any(touches(move, hole) for move in tried)}
    return early - holes_of(tried), late - {landing(made), *victims_base(made)}


def _is_likely_capture(before: Game, made: Move | None, game: Game, hole: str, colour: str, is_late: bool) -> bool:
    """Whether one press on a marble of `colour` could be a capture that the game does not have."""
    if made:
        if hole in _miscounts(before, made.colour, [made.origin]):
            return True
        if made.captures not in (None, colour) and not is_late:  # That marble may have done the capturing.
            return landing(made) in exact_reach(game.referee, colour, logical(hole)[1])
    if not is_late or game.turn is None or game.turn == colour:
        return False
    return any(hole in exact_reach(game.referee, game.turn, origin) for origin in game.position.marbles(game.turn))
