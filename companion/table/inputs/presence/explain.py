"""Explaining what was touched, where the filled holes alone fit more than one story.

The stories are the legal moves and the single mistakes: a capture in the wrong hole or out of turn, a victim in the
wrong base, and two marbles changing places.
"""

from collections.abc import Collection
from typing import NamedTuple

from companion.boards.board import BASE, logical, physical_hole
from companion.games.match import under_way
from companion.rules import Game, Move, Position
from companion.rules.position import landing, with_move
from companion.table.inputs.presence.colours import Colours
from companion.table.inputs.presence.occupancy import difference, spares
from companion.table.inputs.presence.throw import Shown
from companion.table.marbles import holes_of, places
from companion.table.reach import OUT_BY, miscounts, reach
from companion.table.state import Table

# So many marbles up at once were knocked over. Two may have been swapped.
A_KNOCK = 3


class WrongCapture(NamedTuple):
    """A marble has left `origin` to capture in one of `holes`, where it may not."""

    colour: str
    origin: str
    victim: str
    holes: tuple[str, ...]


class Verdict(NamedTuple):
    """On the colours of a board that has the right holes filled."""

    unproven: frozenset[str]
    # They are taken on trust, but were mixed up in somebody's hands, so the players should look.
    worth_a_look: bool = False


def seen_places(table: Table, position: Position) -> dict[str, str]:
    """The colour that belongs in each hole that is seen to be filled, and should be."""
    filled = (table.sensors.active or frozenset()) - table.ignored
    unused = {hole: colour for colour in spares(table, position) for hole in table.board.physical(colour, BASE)}
    return {hole: colour for hole, colour in (unused | places(position, filled)).items() if hole in filled}


def _open_to_capture(table: Table, position: Position, mover: str) -> dict[str, str]:
    return {h: c for h, c in seen_places(table, position).items() if c != mover and logical(h)[0] is None}


def landing_holes(table: Table, colours: Colours, shown: Shown) -> tuple[str, ...]:
    """Where the marble may have come down, given moves that all fit the filled holes. More than one is a tie."""
    game, made, move = shown.moment.game, shown.moment.made, next(iter(shown.plays))
    legal, others = tuple(dict.fromkeys(map(landing, shown.plays))), _open_to_capture(table, game.position, move.colour)
    if not any(rival.captures and landing(rival) in others.keys() | table.ignored for rival in shown.plays):
        # One team-mate may have followed another into its hole, or jumped it. Only the first can be felt.
        followed = tuple(hole for hole in legal if colours.may_hold(hole, move.colour))
        return followed if len(followed) == 1 and followed[0] in others else legal
    if not shown.is_whole:
        seconds = {landing(play[-1]) for play in shown.plays.values()}.difference(legal)
        others = {hole: colour for hole, colour in others.items() if hole not in seconds}
    spared = landing(made) if made else None
    felt = [hole for hole in others if colours.may_hold(hole, move.colour) and (hole in legal or hole != spared)]
    # A marble that has just landed may be going on from there.
    onward = reach(game.referee, made.colour, made.target) if made else frozenset()
    within_reach = reach(game.referee, move.colour, move.origin) | onward
    likely = tuple(hole for hole in felt if hole in within_reach)
    victim_may_be_back = likely == (spared,) and colours.may_hold(likely[0], move.captures or "")
    if likely and not (victim_may_be_back and legal[1:]):
        return likely
    # A fast swap makes no edge, so it could as well have been in any hole that a miscount ends in.
    near = miscounts(game.referee, move.colour, move.origin, game.roll or 0, game.left) | onward
    unfelt = (hole for hole, colour in others.items() if colour == move.captures and hole in near)
    return tuple(dict.fromkeys((*legal, *unfelt, *felt)))


def wrong_capture(table: Table, colours: Colours) -> WrongCapture | None:
    """For a board that is wrong by one marble gone from its place, and one too many in another colour's base."""
    match = under_way(table.match)
    game, played = match.game, match.just_played
    change = difference(table, game.position)
    victims = [colour for colour, surplus in change.bases.items() if surplus == 1]
    sources = [*change.missing, *(physical_hole(c, BASE) for c, surplus in change.bases.items() if surplus == -1)]
    if (change.size, len(victims), len(sources)) != (2, 1, 1):
        return None
    owner, origin = logical(sources[0])
    colour = owner or places(game.position)[origin]
    others = _open_to_capture(table, game.position, colour)
    felt = [hole for hole in others if colours.may_hold(hole, colour)]
    # A marble that only paused in its landing hole may have been counted from where it stood before.
    paused = played.move if played and played.move and landing(played.move) == sources[0] else None
    moves, start = (played.before.moves, paused.origin) if played and paused else (game.moves, origin)
    near = reach(game.referee, colour, origin) | reach(game.referee, colour, start)
    theirs = [hole for hole in others if others[hole] == victims[0]]
    # The capture may also have been a legal one, with its victim in the wrong base.
    legal = [landing(move) for move in moves if move.captures and (move.colour, move.origin) == (colour, start)]
    holes = felt or [*([hole for hole in theirs if hole in near] or theirs), *legal]
    return WrongCapture(colour, sources[0], victims[0], tuple(dict.fromkeys(holes))) if holes else None


def unseen_captures(table: Table) -> set[str]:
    """For a board with a marble too many in a base, and too much else wrong to tell one story: where a capture may
    have been made too fast to feel."""
    game = under_way(table.match).game
    position, change = game.position, difference(table, game.position)
    belongs, victims = seen_places(table, position), {colour for colour, n in change.bases.items() if n > 0}
    if sum(change.bases[victim] for victim in victims) <= sum(places(position)[h] in victims for h in change.missing):
        return set()
    gone = [(places(position)[hole], logical(hole)[1]) for hole in change.missing]
    # A marble that left its base may have passed for a spare.
    may_enter = position.colours if position.marbles_each < table.board.marbles else change.bases
    gone += [(colour, BASE) for colour in may_enter if colour not in victims]
    near = {hole for colour, origin in gone for hole in reach(game.referee, colour, origin)}
    return {hole for hole in near if belongs.get(hole) in victims and logical(hole)[0] is None}


def wrong_base(table: Table, colours: Colours, before: Game, moves: Collection[Move]) -> Move | None:
    """The capture that the board would show, if its victim were not in another colour's base."""
    captures = [move for move in moves if move.captures]
    if not captures or not difference(table, before.position).size:
        return None
    fitting = []
    for move in captures:
        change = difference(table, with_move(before.position, move))
        if change.size != 2 or sorted(change.bases.values()) != [-1, 1] or change.bases.get(move.captures or "") != -1:
            continue
        others = _open_to_capture(table, before.position, move.colour)
        felt = {hole for hole in others if colours.may_hold(hole, move.colour)}
        # With no touch to go by, the marble in that base could as well belong there, and be the victim of a miscount.
        rivals = [hole for hole in reach(before.referee, move.colour, move.origin) if others.get(hole) in change.bases]
        if felt == {landing(move)} or (not felt and rivals == [landing(move)] and before == table.game):
            fitting.append(move)
    return fitting[0] if len(fitting) == 1 else None


def judge_colours(table: Table, colours: Colours, position: Position, moves: Collection[Move], lit: bool) -> Verdict:
    """`moves` were just made or taken back on the wood. `lit`: the lights were showing each hole's colour."""
    wrong, mixed = colours.in_doubt(seen_places(table, position))
    explained = holes_of(moves, table.board)
    if wrong - explained:
        return Verdict(wrong if lit else wrong | mixed)
    unexplained = mixed - explained
    if lit or (not moves and len(unexplained) >= A_KNOCK):
        return Verdict(frozenset(), worth_a_look=bool(unexplained))
    # A player who toys with one marble while another moves has their colours in the air together.
    toyed_with = len(unexplained) == 1 and moves and not any(_beside(position, m, *unexplained) for m in moves)
    return Verdict(wrong | mixed if unexplained and not toyed_with else frozenset())


def _beside(position: Position, move: Move, hole: str) -> bool:
    path = position.board.path(move.colour)
    return hole in path and move.target in path and abs(path.index(hole) - path.index(move.target)) <= OUT_BY
