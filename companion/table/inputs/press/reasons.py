"""Why a press is no move. A press does not say whether a marble was lifted or landed."""

from companion.boards.board import BASE, logical, physical_hole
from companion.boards.words import at, place
from companion.games.match import under_way
from companion.parsing.words import listed
from companion.rules import Game
from companion.rules.dice import roll_words, ways_to_count
from companion.rules.reasons import Reason, why_not_from, why_not_here
from companion.table.inputs.press.doubts import miscounted
from companion.table.inputs.press.meanings import colour_in, movers, starts
from companion.table.reach import pips_of
from companion.table.reasons import computer_insists
from companion.table.state import Table


def why_refused(table: Table, hole: str, carried: str | None) -> Reason:
    """`carried` is the hole that the marble in hand seems to have come from."""
    match = under_way(table.match)
    game, played = match.game, match.just_played
    if reason := computer_insists(table):
        return reason
    made = played.move if played and not played.exception else None
    if played and made and not game.moves and hole in miscounted(played.before, made.colour, made.origin):
        origin = physical_hole(made.colour, made.origin)
        return why_not_from(played.before, origin, hole) or why_not_here(game, hole)
    if made and (victim := made.captures) and logical(hole)[1] == BASE:
        return Reason(f"a captured marble goes to its own base, so put that one in {victim}'s")
    reason = why_not_here(game, hole)
    if not game.moves or game.roll is None or BASE in (logical(hole)[1], game.moves[0].target):
        return reason
    colours, standing, name = movers(game), colour_in(game.position, hole), logical(hole)[1]
    if standing in colours:
        own = f"{standing} cannot land on its own marble {at(name)}"
        is_landing = carried and colour_in(game.position, carried) == standing
        return (
            Reason(f"{own}, and that one cannot move: {reason.text}", (name, *reason.holes)) if is_landing else reason
        )
    if carried:
        return why_not_from(game, carried, hole) or reason
    if standing and logical(hole)[0] is None and not any(_is_exact_count(game, colour, hole) for colour in colours):
        cannot = f"no {listed(colours)} marble can land {at(name)} with {roll_words(game.roll, game.left)}"
        return Reason(f"{cannot}, so {standing}'s stays there", (name,))
    return reason


def why_not_on_own(game: Game, hole: str, carried: str | None) -> Reason | None:
    """For a press on a marble that can move, which could as well be another landing on it."""
    moves = [move for move in game.moves if starts(move, hole) and BASE not in (move.origin, move.target)]
    if not moves or not (carried or _is_exact_count(game, moves[0].colour, hole)):
        return None
    colour, origin, targets = moves[0].colour, moves[0].origin, [move.target for move in moves]
    text = (
        f"{colour} cannot land on its own marble {at(origin)}, but that one can move to {listed(map(place, targets))}"
    )
    return Reason(text, (origin, *targets))


def _is_exact_count(game: Game, colour: str, hole: str) -> bool:
    """Whether the roll would take one of the colour's marbles along its path to the hole."""
    path = game.referee.board.path(colour)
    origins = (path.index(origin) for origin in game.position.marbles(colour) if origin in path)
    counts = ways_to_count(game.referee.rules, game.roll, game.left)[0] if game.roll else ()
    return any(logical(hole)[1] in path[index + pips_of(count) :][:1] for index in origins for count in counts)
