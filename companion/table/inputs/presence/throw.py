"""The plays that are open with the last throw, and which of them the filled holes fit.

With one die a play is one move. With two it may be two, and quick hands make both before the table has seen either.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.boards.board import BASE, is_home
from companion.games.match import Match, under_way
from companion.rules import Game, Move, Position
from companion.rules.dice import plays_each_die
from companion.rules.position import with_move
from companion.table.inputs.presence.occupancy import after, both_completed, completed, difference, in_the_course_of
from companion.table.state import Table

Moves = tuple[Move, ...]


class Moment(NamedTuple):
    """A point in the throw from which the board may be read."""

    game: Game
    # The moves that may be made there. Those made before it are `kept`, and any other would replace the `dropped`.
    moves: Moves
    kept: Moves = ()
    dropped: Moves = ()

    @property
    def made(self) -> Move | None:
        return self.dropped[0] if self.dropped else None


class Shown(NamedTuple):
    """The plays that the filled holes fit, as moves from one moment, of which one was made."""

    moment: Moment
    # Two moves that come to what one marble would do go by that move. Otherwise each goes by its first.
    plays: dict[Move, Moves]
    # Whether the keys account for the whole board, and are not just first moves.
    is_whole: bool = True


def open_moments(table: Table, last_seen: Position | None) -> list[Moment]:
    """The latest first. Moves are read only from a position that the board has shown."""
    match = under_way(table.match)
    game, made = match.game, match.moves_this_throw
    steps = match.past[len(match.past) - len(made) :]
    if last_seen in (game.position, *(played.before.position for played in steps)):
        moments = [Moment(game, table.moves, made)] if game.moves or not made else []
        for n, played in reversed(list(enumerate(steps))):
            moves = made[n : n + 1] if steps[-1].exception else played.alternatives
            moments.append(Moment(played.before, moves, made[:n], made[n:]))
        return moments
    # After one undo the player may go straight on to another move, but the board must have left the old one.
    one_undo = len(table.taken_back) == 1 and last_seen == with_move(game.position, table.taken_back[0])
    return [Moment(game, table.moves if last_seen and one_undo and difference(table, last_seen).size else (), made)]


def unseen_moves(match: Match, last_seen: Position | None) -> Moves:
    """The moves of this throw that the board has yet to show."""
    made = match.moves_this_throw
    positions = [*(played.before.position for played in match.past[len(match.past) - len(made) :]), match.game.position]
    return made[max((n for n, position in enumerate(positions) if position == last_seen), default=0) :]


def pairs(table: Table, moment: Moment) -> tuple[tuple[Move, Move], ...]:
    """The plays of two moves. A computer chooses its second only once its first is made."""
    game, played = moment.game, under_way(table.match).just_played
    is_free = game.roller not in table.setup.bots and not (played and played.exception)
    return _pairs(game) if moment.moves and is_free and plays_each_die(game.referee.rules) and not game.left else ()


@lru_cache(maxsize=4)
def _pairs(game: Game) -> tuple[tuple[Move, Move], ...]:
    return tuple((first, second) for first in game.moves for second in game.moved(first).moves)


def may_be_counting_on(match: Match) -> bool:
    """Whether the marble that was just moved by one die stands on the way to where the other could have taken it."""
    played = match.just_played
    if not (played and (made := played.move) and played.by == "sensor" and match.setup.options.dice == 2):
        return False
    its_own = (move for move in played.before.moves if (move.colour, move.origin) == (made.colour, made.origin))
    return not made.captures and any(made.target in move.route[:-1] for move in its_own)


def first_of_two(table: Table, moment: Moment) -> list[Move]:
    """The moves that the board shows, but for one more marble that is out of its place."""
    position = moment.game.position
    firsts, size = dict.fromkeys(play[0] for play in pairs(table, moment)), difference(table, position).size
    return [move for move in firsts if 0 < difference(table, with_move(position, move)).size == size - 2 <= 2]


def begun(table: Table, moment: Moment) -> Moves:
    """The moves that a hand may be in the middle of. With two marbles on their way, those that may come first."""
    position = moment.game.position
    if not (change := difference(table, position)).size:
        return ()
    alone = tuple(move for move in moment.moves if in_the_course_of(table, change, move))
    both = (play[0] for play in pairs(table, moment) if in_the_course_of(table, change, *play))
    return alone or tuple(dict.fromkeys(both))


def shown_plays(table: Table, moments: list[Moment]) -> Shown | None:
    found = list(_fitting(table, moments))
    if not found:
        return None
    latest, first = moments[0], found[0]
    if latest.kept and not latest.dropped and first[:-1] == latest.kept and not first[-1].captures:
        found = [first]  # It is the other die's move, whatever else it could be.
    # Plays that end alike are one, and the first keeps the most of what was made.
    outcomes: dict[Position, Moves] = {}
    for play in found:
        outcomes.setdefault(after(moments[-1].game.position, play[len(moments[-1].kept) :]), play)

    moment = next(m for m in moments if all(_goes_on_from(m, play) for play in outcomes.values()))
    rests = [play[len(moment.kept) :] for play in outcomes.values()]
    plays = {_as_one_move(rest): rest for rest in rests}
    if None not in plays:
        return Shown(moment, {move: rest for move, rest in plays.items() if move})
    if latest.kept and (seconds := [play[-1] for play in found if play[:-1] == latest.kept]):
        return Shown(latest, {move: (move,) for move in seconds})
    return Shown(moments[-1], _by_first_move(moments[-1].game.position, found), is_whole=False)


def _fitting(table: Table, moments: list[Moment]) -> Iterator[Moves]:
    """Each from the start of the throw."""
    for moment in moments:
        position = moment.game.position
        yield from ((*moment.kept, move) for move in completed(table, position, moment.moves))
        yield from both_completed(table, position, pairs(table, moment))


def _goes_on_from(moment: Moment, play: Moves) -> bool:
    return len(play) > len(moment.kept) and play[: len(moment.kept)] == moment.kept


def _as_one_move(play: Moves) -> Move | None:
    """Where a play empties one place and fills one, the move of the colour that has left the empty place."""
    if len(play) == 1:
        return play[0]
    first, second = play
    goes_on = first.colour == second.colour and first.target == second.origin and not first.captures
    follows = first.origin == second.target != BASE and (first.colour == second.colour or not is_home(first.origin))
    if not (goes_on or follows):
        return None
    leaver = first if goes_on else second
    target = second.target if goes_on or first.colour != second.colour else first.target
    return Move(leaver.colour, leaver.origin, target, (target,), first.captures or second.captures)


def _by_first_move(before: Position, plays: list[Moves]) -> dict[Move, Moves]:
    """The first moves of one marble that could have gone first whatever the outcome, or else all of them."""
    outcomes = {after(before, play) for play in plays}
    marbles: dict[tuple[str, str], dict[Position, Moves]] = {}
    for play in plays:
        marbles.setdefault((play[0].colour, play[0].origin), {}).setdefault(after(before, play), play)
    enough = [[*some.values()] for some in marbles.values() if len(some) == len(outcomes)]
    best = min(enough, key=lambda some: len({play[0] for play in some}), default=plays)
    return {play[0]: play for play in best}
