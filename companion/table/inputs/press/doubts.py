"""The presses that a move leaves unexplained, and the mistakes that they point to."""

from collections.abc import Iterable

from companion.boards.board import BASE, logical
from companion.games.match import Match, under_way
from companion.rules import Board, Game, Move
from companion.rules.position import landing, with_move
from companion.table.gestures import MoveLit
from companion.table.inputs.press.meanings import (
    colour_in,
    crosses,
    has_two_moves,
    in_victims_base,
    lands,
    movers,
    since,
    starts,
    touches,
)
from companion.table.inputs.press.states import Presses
from companion.table.marbles import holes_of
from companion.table.reach import exact_reach, miscounts, reach
from companion.table.state import PUT_BACK_ALONE, SEE_THE_HINT, Table, WholeBoardBack

# The moves of one throw, each with the game that it was made in.
Made = list[tuple[Game, Move]]


def miscounted(game: Game, colour: str, origin: str) -> frozenset[str]:
    """Where a marble could end with what there is to play, counted rightly or not."""
    return miscounts(game.referee, colour, origin, game.roll, game.left) if game.moves and game.roll else frozenset()


def _marbles_to_move(game: Game) -> set[tuple[str, str]]:
    return {(colour, origin) for colour in movers(game) for origin in game.position.marbles(colour)}


def _reach(game: Game, colours: Iterable[str]) -> set[str]:
    return {hole for c in colours for origin in game.position.marbles(c) for hole in reach(game.referee, c, origin)}


def may_be_miscount(match: Match, presses: Presses, move: Move) -> bool:
    """Whether the presses up to this move's landing followed another marble, which a miscount would bring there."""
    played = match.just_played
    game, made = (played.before, played.move) if played else (match.game, None)
    is_another = made and (made.colour, made.origin) != (move.colour, move.origin)
    if made and is_another and landing(move) in miscounted(game, made.colour, made.origin):
        counted_over = reach(game.referee, made.colour, made.origin)
        return not any(starts(move, hole) and hole not in counted_over for hole in presses.latest)
    return followed_another(game, presses.latest if made else presses.all, move)


def followed_another(game: Game, presses: tuple[str, ...], move: Move) -> bool:
    """The same, for the presses of one move in `game`."""
    others = _marbles_to_move(game) - {(move.colour, move.origin)}
    rivals = [marble for marble in others if landing(move) in miscounted(game, *marble)]
    ahead = {hole for marble in rivals for hole in reach(game.referee, *marble)}
    for hole in reversed(presses):
        if starts(move, hole) and hole not in ahead:
            break
        colour = colour_in(game.position, hole)
        is_rivals = (colour, logical(hole)[1]) in rivals if colour in movers(game) else hole in ahead
        if is_rivals and not touches(move, hole):
            return True
    return False


def _stops_short(game: Game, presses: tuple[str, ...], move: Move) -> bool:
    """Whether a marble has been felt setting out, on its way or landing amiss, with this move not pressed down."""
    near = {hole for marble in _marbles_to_move(game) for hole in miscounted(game, *marble)}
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
    if match.game.left or match.game.moved(move).left:
        return False  # Whoever pressed the die may have overlooked a face.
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
    played, made = match.just_played, _made(table, about_to_make)
    if about_to_make or (played and played.by != "sensor"):
        presses = Presses(presses.all)
    early, late = _unexplained(table, made, presses)
    if has_two_moves(table) and match.undone and (bare := _bare_captures(made, presses)):
        return bare
    if not early and not late:
        return set()

    before = made[0][0] if made else match.game
    game = before.moved(about_to_make) if about_to_make else match.game
    moved, captures = {move.colour for _, move in made}, any(move.captures for _, move in made)
    colours = {hole: colour_in(game.position, hole) for hole in presses.all}
    others_reach = _reach(before, set(game.position.colours) - moved)
    # Its player may weigh up each marble before a move, and miscount and then correct it. With a second move to come,
    # a marble that was pressed into a wrong hole may as well have stayed there.
    if made and not (match.undone or has_two_moves(table)) and _is_sure(*made[0], presses):
        early -= {hole for hole in early - others_reach if colours[hole] is None and logical(hole)[1] != BASE}
    weighed = {hole for hole in early if colours[hole] in moved}
    strays = early | late
    if made and weighed == strays:
        in_base = {hole for hole in weighed if logical(hole)[1] == BASE}
        # Where team-mates both moved, one may have sent the other back.
        may_be_victim = in_base and (captures or weighed & others_reach or len(moved) > 1)
        is_amiss = may_be_victim or (made[1:] and _left_unanswered(made, presses))
        return weighed if is_amiss else set()
    hole, *more = strays
    colour = colours[hole]
    if more or colour is None or colour in moved or (late and any(press != hole for press in presses.latest)):
        return strays
    if logical(hole)[1] == BASE:
        victims = {press for press in presses.all if colours[press] == colour} - strays
        return strays | victims if victims or captures else set()
    return strays if _is_likely_capture(made, game, hole, colour, bool(late)) else set()


def _made(table: Table, about_to_make: Move | None) -> Made:
    match = under_way(table.match)
    if about_to_make:
        return [(match.before_this_throw, about_to_make)]
    this_throw = match.past[len(match.past) - len(match.moves_this_throw) :]
    return [(played.before, played.move) for played in this_throw if played.move]


def _bare_captures(made: Made, presses: Presses) -> set[str]:
    """After an undo, presses on a marble alone may have set it back in its place, and not captured it.

    With one die the real move would replace that reading. With two it follows it.
    """
    holes = set()
    for _, move in made:
        if move.captures and landing(move) in presses.all:
            first = presses.all.index(landing(move))
            is_led_up_to = any(touches(move, hole) for hole in presses.all[:first])
            if not (is_led_up_to or any(in_victims_base(move, hole) for hole in presses.all[first:])):
                holes.add(landing(move))
    return holes


def _left_unanswered(made: Made, presses: Presses) -> bool:
    """Whether the first of two moves may have been another marble's miscount, and nobody said that it was not."""
    game, first = made[0]
    own = presses.all[: len(presses.all) - len(since(presses.all, first))]
    return not any(starts(first, hole) for hole in own) and followed_another(game, own, first)


def _is_sure(before: Game, made: Move, presses: Presses) -> bool:
    """Whether no other move lands there, and the press was more than the victim's owner toying with it."""
    others = set(presses.all) - {landing(made)}
    is_backed = not made.captures or any(touches(made, hole) or in_victims_base(made, hole) for hole in others)
    return is_backed and sum(landing(move) == landing(made) for move in before.moves) == 1


def _unexplained(table: Table, made: Made, presses: Presses) -> tuple[set[str], set[str]]:
    """The presses before the last move that are no part of the throw, and those since that are no part of tidying."""
    taken_back = [undone.move for undone in under_way(table.match).undone if undone.move]
    late = set(presses.latest) - holes_of(taken_back if table.put_back else [], table.board)
    if not made:
        return set(), late
    (before, last), moves = made[-1], [move for _, move in made]
    if landing(last) in presses.latest and not has_two_moves(table):
        # A marble that went on too far has come back.
        passed = miscounted(before, last.colour, last.origin).difference(since(presses.latest, last))
        left = with_move(before.position, last)
        others_reach = _reach(before, set(left.colours) - {last.colour})
        # Another colour that is counted onto that marble presses the same holes.
        passed -= others_reach if landing(last) in others_reach else set()
        late -= {hole for hole in passed if colour_in(left, hole) is None}
    early = {hole for hole in presses.earlier if not any(touches(move, hole) for move in (*moves, *taken_back))}
    early -= holes_of(taken_back, table.board)
    if moves[1:] and landing(moves[0]) in presses.earlier:
        early |= _out_of_their_time(moves[0], last, presses.earlier, taken_back, table.board)
    tidying = {hole for hole in early | late if any(in_victims_base(move, hole) for move in moves)}
    return early - tidying, {hole for hole in late - tidying if not lands(last, hole)}


def _out_of_their_time(
    first: Move, second: Move, presses: tuple[str, ...], undone: list[Move], board: Board
) -> set[str]:
    """Each of two moves explains only the presses of its own time. Marbles that go back do so before either."""
    before = set(presses[: presses.index(landing(first))]) - holes_of(undone, board)
    before = {hole for hole in before if not (starts(second, hole) or lands(second, hole))}
    too_soon = {hole for hole in before if not any(touches(move, hole) for move in (first, *undone))}
    return too_soon | {hole for hole in since(presses, first) if not touches(second, hole)}


def _is_likely_capture(made: Made, game: Game, hole: str, colour: str, is_late: bool) -> bool:
    """Whether one press on a marble of `colour` could be a capture that the game does not have."""
    for before, move in made:
        if hole in miscounted(before, move.colour, move.origin):
            return True
        may_have_captured = move.captures not in (None, colour) and not is_late
        if may_have_captured and landing(move) in exact_reach(game.referee, colour, logical(hole)[1]):
            return True
    if not is_late or game.turn is None or game.turn == colour:
        return False
    return any(hole in exact_reach(game.referee, game.turn, origin) for origin in game.position.marbles(game.turn))
