"""What is wrong with the board, why, and what puts it right."""

from companion.boards.board import BASE, logical, physical_hole
from companion.boards.words import at, place
from companion.games.match import Match
from companion.parsing.words import listed, sentence
from companion.rules import Game, Move, Position
from companion.rules.dice import roll_words
from companion.rules.position import landing, with_move
from companion.rules.reasons import Reason, why_not_from
from companion.table.inputs.presence.explain import WrongCapture, seen_places
from companion.table.inputs.presence.occupancy import difference, repairs
from companion.table.marbles import places
from companion.table.observation import Problem
from companion.table.reasons import computer_insists
from companion.table.state import Table

_NO_MATCH = Reason("the board does not match the game")
_SWAPPED = Reason("marbles may have changed places")


def find_problem(
    table: Table, last_seen: Position | None, unproven: frozenset[str], mistake: WrongCapture | None
) -> Problem | None:
    """`last_seen` is the position that the board last showed. The marbles in `unproven` may be the wrong colour."""
    match, filled = table.match, table.sensors.active
    if filled is None or match is None or match.game.winners:
        return None
    position = match.game.position
    remove, empty = repairs(table, difference(table, position))
    swap = {h: colour for h, colour in seen_places(table, position).items() if h in unproven} if unproven else {}
    if not (remove or empty or swap):
        return None
    # A marble in the wrong hole makes one fault of each kind.
    stuck = (*remove, *empty) if len(remove + empty) <= 2 and not (remove and empty) else ()
    belongs = places(position, filled)
    # A marble too many has most likely come from a hole that we stopped believing.
    unseen = tuple(hole for hole in belongs if hole in table.ignored and hole not in filled)
    empty += unseen if len(unseen) == len(remove) - len(empty) else ()
    fill = {hole: logical(hole)[0] or belongs[hole] for hole in empty}

    cause = _cause(table, match, last_seen, remove, fill, mistake)
    if swap and cause == _NO_MATCH and not (remove or fill):
        cause = _SWAPPED
    can_overrule = (not (remove or fill) if swap else stuck) and not match.game.moves
    remove, fill = tuple(dict.fromkeys((*swap, *remove))), fill | swap
    cure = _cure(remove, fill)
    way_out = " (if that is so already, hold the die for 3 s)" if can_overrule else ""
    return Problem(sentence(f"{cause.text}: {cure.text}{way_out}"), cause.holes + cure.holes, remove, fill, stuck)


def victim_astray(table: Table, before: Position, move: Move) -> Problem:
    """The capture is right, but for the base that its victim was put in."""
    remove, fill = repairs(table, difference(table, with_move(before, move)))
    victim, base = move.captures or "", logical(remove[0])[0]
    text = (
        f"A captured marble goes to its own base: take {victim}'s out of {base}'s base and put it in {victim}'s base."
    )
    return Problem(text, (), remove, dict.fromkeys(fill, victim), ())


def _cause(
    table: Table,
    match: Match,
    last_seen: Position | None,
    remove: tuple[str, ...],
    fill: dict[str, str],
    mistake: WrongCapture | None,
) -> Reason:
    game, played = match.game, match.just_played
    if last_seen != game.position:
        if played and last_seen in (played.before.position, match.before_this_throw.position):
            return Reason("the move is chosen")
        return {"started": Reason("set up the board"), "undone": Reason("that is taken back")}.get(
            match.news, _NO_MATCH
        )
    if mistake:
        source, colour = mistake.origin, mistake.colour
        target = mistake.holes[0] if len(mistake.holes) == 1 else None
    elif len(fill) == 1 and len(remove) <= 1:
        ((source, colour),) = fill.items()
        target = remove[0] if remove else None
    else:
        return computer_insists(table) or _NO_MATCH
    counted = played.move if played and not played.exception and played.before.turn != game.turn else None
    if played and counted and target and source == landing(counted):
        # Counting on past the landing hole is the last move's mistake, not the next player's.
        origin = physical_hole(counted.colour, counted.origin)
        if reason := why_not_from(played.before, origin, target):
            return reason
    return computer_insists(table) or _why_not(game, source, colour, target, mistake) or _NO_MATCH


def _why_not(game: Game, source: str, colour: str, target: str | None, mistake: WrongCapture | None) -> Reason | None:
    """Why one marble may not go from one hole to the other."""
    owner, hole = logical(target) if target else (None, None)
    if hole == BASE and owner != colour:
        return Reason(f"that is {owner}'s base, and the marble is {colour}'s")
    if not game.moves and not (target or mistake):
        return None
    if not game.moves and colour != game.turn and not game.referee.teams:
        return Reason(f"that marble is {colour}'s, and it is {game.turn}'s turn")
    if (reason := why_not_from(game, source, target)) or not mistake:
        return reason
    origin = logical(source)[1]
    thrown, does = (
        roll_words(game.roll or 0, game.left),
        "do" if isinstance(game.roll, tuple) and not game.left else "does",
    )
    return Reason(f"{thrown} {does} not take {colour}'s marble {at(origin)} onto {mistake.victim}", (origin,))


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
