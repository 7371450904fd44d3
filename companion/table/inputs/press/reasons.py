"""Why a press is no move. A press does not say whether a marble was lifted or landed."""

from companion.boards.board import BASE, logical, physical_hole
from companion.games.match import Match, under_way
from companion.rules import Game
from companion.rules.dice import roll_words, ways_to_count
from companion.rules.reasons import why_not_from, why_not_here
from companion.table.inputs.press.doubts import miscounted
from companion.table.inputs.press.meanings import colour_in, movers, starts
from companion.table.reach import pips_of
from companion.table.reasons import computer_insists
from companion.table.state import Table
from companion.table.wording import PlainWording


def why_refused(table: Table, hole: str, carried: str | None) -> str:
    """A sentence. `carried` is the hole that the marble in hand seems to have come from."""
    return table.say.sentence(computer_insists(table) or _reason(under_way(table.match), hole, carried, table.say))


def _reason(match: Match, hole: str, carried: str | None, say: PlainWording) -> str:
    game, played = match.game, match.just_played
    made = played.move if played and not played.exception else None
    if played and made and not game.moves and hole in miscounted(played.before, made.colour, made.origin):
        origin = physical_hole(made.colour, made.origin)
        return why_not_from(played.before, origin, hole, say) or why_not_here(game, hole, say)
    if made and (victim := made.captures) and logical(hole)[1] == BASE:
        return f"a captured marble goes to its own base, so put that one in {say.whose(victim)}"
    reason = why_not_here(game, hole, say)
    if not game.moves or game.roll is None or BASE in (logical(hole)[1], game.moves[0].target):
        return reason
    colours, standing, name = movers(game), colour_in(game.position, hole), logical(hole)[1]
    if standing and standing in colours:
        is_landing = carried and colour_in(game.position, carried) == standing
        return f"{_not_on_own(standing, say)}, and that one cannot move: {reason}" if is_landing else reason
    if carried:
        return why_not_from(game, carried, hole, say) or reason
    if standing and logical(hole)[0] is None and not any(_is_exact_count(game, colour, hole) for colour in colours):
        cannot = f"{say.no_marble_of(colours)} can land {say.there(name)} with {roll_words(game.roll, game.left)}"
        return f"{cannot}, so {say.whose(standing)} stays"
    return reason


def _not_on_own(colour: str, say: PlainWording) -> str:
    return f"{say.who(colour)} cannot land on {say.its} own marble"


def why_not_on_own(table: Table, hole: str, carried: str | None) -> str | None:
    """A sentence, for a press on a marble that can move, which could as well be another landing on it."""
    game, say = under_way(table.match).game, table.say
    moves = [move for move in game.moves if starts(move, hole) and BASE not in (move.origin, move.target)]
    if not moves or not (carried or _is_exact_count(game, moves[0].colour, hole)):
        return None
    colour = moves[0].colour
    return say.sentence(f"{_not_on_own(colour, say)}, but you can {say.moves_of_one(game.position, moves, colour)}")


def _is_exact_count(game: Game, colour: str, hole: str) -> bool:
    """Whether the roll would take one of the colour's marbles along its path to the hole."""
    path = game.referee.board.path(colour)
    origins = (path.index(origin) for origin in game.position.marbles(colour) if origin in path)
    counts = ways_to_count(game.referee.rules, game.roll, game.left)[0] if game.roll else ()
    return any(logical(hole)[1] in path[index + pips_of(count) :][:1] for index in origins for count in counts)
