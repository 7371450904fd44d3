"""A move that the referee refuses and the family's rules allow: which roll it spends, and what it replaces."""

from itertools import takewhile

from msgspec import Struct

from companion.boards.board import BASE, is_home
from companion.games import amending
from companion.games.entries import Moved
from companion.games.match import Match, under_way
from companion.rules import Game, IllegalError, Move
from companion.rules.allowed import exceptional_move
from companion.rules.game import awaiting_move, move_due
from companion.rules.position import occupant
from companion.rules.reasons import find_move, moves_between
from companion.table import play, take_back
from companion.table.draft import Draft
from companion.table.reasons import computer_wants


class OpenRoll(Struct, frozen=True):
    """A roll that no person has spent yet. `game` is in phase `move`, before any moves that were `taken` as made."""

    game: Game
    taken: tuple[Move, ...] = ()
    # How many rolls computers have made since.
    rolls_since: int = 0


def open_roll(match: Match, marble: str | None = None) -> OpenRoll | None:
    """The roll that an allowed move would spend, for a `marble` of that colour if it is known.

    A computer rolls sooner than anyone can reach for a phone. So a person's roll that passed stays open until a move
    is made, for any marble but that computer's own.
    """
    bots, made = match.setup.bots, () if match.game.moves else match.moves_this_throw
    newest_first = match.past[: -len(made) - 1 : -1]
    if taken := list(takewhile(lambda played: played.by == "taken", newest_first)):
        return OpenRoll(taken[-1].before, made[-len(taken) :])
    since = sum(1 for _ in takewhile(lambda throw: throw.before.turn in bots, reversed(match.rolls)))
    if 0 < since < len(match.rolls) and marble != match.game.roller:
        passed = match.rolls[-since - 1]
        if passed.before.phase == "roll":
            return OpenRoll(awaiting_move(passed.before, passed.face), rolls_since=since)
    game = match.with_last_roll
    return OpenRoll(game) if game.phase == "move" else None


def allow(draft: Draft, origin: str, target: str, colour: str | None) -> None:
    """For a move that is not among the game's `moves`."""
    match = under_way(draft.table.match)
    marble = colour or (None if origin == BASE or is_home(origin) else occupant(match.game.position, origin))
    roll = open_roll(match, marble) or OpenRoll(match.game)
    say = draft.table.say
    game, (roller, _) = roll.game, move_due(roll.game, say)
    if any((move.origin, move.target) == (origin, target) and colour in (None, move.colour) for move in roll.taken):
        return
    origin = _where_it_stood(roll, origin, marble)
    if is_legal := bool(moves_between(game, origin, target, colour)):
        move = find_move(game, origin, target, colour)
        if roller in match.setup.bots:
            raise IllegalError(say.sentence(computer_wants(draft.table, game.position, roll.taken[0])))
    else:
        move = exceptional_move(game, origin, target, colour, say)
    replaced = len(roll.taken) + roll.rolls_since
    entry = Moved(move.colour, move.origin, move.target, "phone", exception=not is_legal)
    play.record(draft, *amending.cut_to(match, match.length - replaced), entry, interrupted=bool(replaced))
    take_back.were_replaced(draft, roll.taken)


def _where_it_stood(roll: OpenRoll, origin: str, marble: str | None) -> str:
    """Somebody who is looking at the moves that were taken as made may name a marble by where they left it."""
    position = roll.game.position
    for move in reversed(roll.taken):
        is_named = move.target == origin and marble in (None, move.colour)
        if is_named and origin not in position.marbles(move.colour):
            origin = move.origin
    return origin
