"""What is wrong with the board, why, and what puts it right, for the `presence` reader."""

from companion.boards.board import BASE, logical, physical
from companion.boards.words import at, place
from companion.games.match import Match
from companion.parsing.words import listed, sentence
from companion.rules import Game, Position
from companion.rules.position import landing
from companion.rules.reasons import Reason, why_not_from
from companion.table.inputs.occupancy import difference, repairs
from companion.table.marbles import places
from companion.table.observation import Problem
from companion.table.reasons import computer_insists
from companion.table.state import Table

_NO_MATCH = Reason("the board does not match the game")


def find_problem(table: Table, last_seen: Position | None, disturbed: frozenset[str]) -> Problem | None:
    """`last_seen` is the position that the board last showed, and `disturbed` the holes that have changed since."""
    match, filled = table.match, table.sensors.active
    if filled is None or match is None or match.game.winners:
        return None
    remove, empty = repairs(table, difference(table, match.game.position))
    if not remove and not empty:
        return None
    # A marble in the wrong hole makes one fault of each kind.
    suspects = (*remove, *empty) if len(remove + empty) <= 2 and not (remove and empty) else ()
    belongs = places(match.game.position, filled)
    # A marble too many has most likely come from a hole that we stopped believing.
    unseen = tuple(hole for hole in belongs if hole in table.ignored and hole not in filled)
    empty += unseen if len(unseen) == len(remove) - len(empty) else ()
    fill = {hole: logical(hole)[0] or belongs[hole] for hole in empty}
    held, undisturbed = places(last_seen, filled) if last_seen else {}, filled - disturbed
    swap = {
        hole: colour for hole, colour in belongs.items() if hole in undisturbed and held.get(hole, colour) != colour
    }
    cause, cure = _cause(table, match, last_seen, remove, fill), _cure(remove, fill | swap)
    way_out = " (if that is so already, hold the die for 3 s)" if suspects and not match.game.moves else ""
    message = sentence(f"{cause.text}: {cure.text}{way_out}")
    return Problem(message, cause.holes + cure.holes, remove, fill, swap, suspects)


def _cause(
    table: Table, match: Match, last_seen: Position | None, remove: tuple[str, ...], fill: dict[str, str]
) -> Reason:
    game, played = match.game, match.just_played
    if last_seen != game.position:
        if played and last_seen == played.before.position:
            return Reason("the move is chosen")
        return {"started": Reason("set up the board"), "undone": Reason("that is taken back")}.get(
            match.news, _NO_MATCH
        )
    if played and played.move and len(remove) == 1 and list(fill) == [landing(played.move)]:
        # Counting on past the landing hole is the last move's mistake, not the next player's.
        origin = physical(played.move.colour, played.move.origin)[0]
        if played.before.turn != game.turn and (reason := why_not_from(played.before, origin, remove[0])):
            return reason
    if reason := computer_insists(table):
        return reason
    if len(fill) == 1 and len(remove) <= 1:
        ((source, colour),) = fill.items()
        return _why_not(game, source, colour, remove[0] if remove else None) or _NO_MATCH
    return _NO_MATCH


def _why_not(game: Game, source: str, colour: str, target: str | None) -> Reason | None:
    """Why one marble may not go from one hole to the other."""
    # A marble in another's base is more likely half of a wrong capture than a move to there.
    owner, hole = logical(target) if target else (None, None)
    if (hole == BASE and owner != colour) or not (target or game.moves):
        return None
    return why_not_from(game, source, target)


def _name(name: str) -> str:
    owner, hole = logical(name)
    return f"{owner}'s {place(hole)}" if owner else place(hole)


def _cure(remove: tuple[str, ...], fill: dict[str, str]) -> Reason:
    if len(remove) > 2 or len(fill) > 2:
        steps = ["empty the holes that blink white"] if remove else []
        steps += ["fill each hole that blinks in a marble's colour"] if fill else []
        return Reason(listed(steps, "and"))
    in_bases = [hole for hole in remove if logical(hole)[1] == BASE]
    elsewhere = [_name(hole) for hole in remove if hole not in in_bases]
    steps = [f"empty {listed(elsewhere, 'and')}"] if elsewhere else []
    steps += [f"take a marble from {_name(hole)}" for hole in in_bases]
    steps += dict.fromkeys(f"put {colour} {at(logical(hole)[1])}" for hole, colour in fill.items())
    return Reason(listed(steps, "and"), (*remove, *fill))
