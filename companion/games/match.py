"""A game with its history. Entries are the only way to change one, so replaying the journal rebuilds it."""

from dataclasses import dataclass, replace
from typing import Literal

from msgspec import Struct, structs

from companion.boards.board import board_sized
from companion.games.entries import Corrected, Entry, Moved, Retyped, Rolled, Row, Started, Undone
from companion.parsing.words import listed
from companion.rules import Game, IllegalError, InvalidError, Move, Referee, parse_position, rule_set
from companion.rules.reasons import find_move

# How many games undo can go back through. The oldest, which is the one that was played, is always kept.
SHELF = 8
MOST_RETYPED = 20


class Throw(Struct, frozen=True):
    """A roll that was made, with any faces that were entered for it by mistake."""

    before: Game
    face: int
    by_hand: bool
    mistyped: tuple[int, ...] = ()


class Played(Struct, frozen=True):
    """A move or a correction, with the rolls that led to it and all that undo needs to take it back."""

    before: Game
    rolls: tuple[Throw, ...]
    move: Move | None
    by: str
    correction: Corrected | None = None


News = Literal["started", "lead", "rolled", "passed", "moved", "undone", "restored", "corrected"]


@dataclass(frozen=True)
class Match:
    setup: Started
    start: int
    game: Game
    # What the last entry did.
    news: News = "started"
    past: tuple[Played, ...] = ()
    # The rolls since the last move, and faces that undo took back, which must come again in order.
    rolls: tuple[Throw, ...] = ()
    queued_faces: tuple[int, ...] = ()
    # What undo has taken back since the last roll or correction, newest first. The wood may still show it.
    undone: tuple[Played, ...] = ()
    # The games that this one replaced, oldest first. Its first move gives them up.
    shelved: tuple["Match", ...] = ()

    @property
    def replay_from(self) -> int:
        return (self.shelved[0] if self.shelved else self).start

    @property
    def just_played(self) -> Played | None:
        """The last move, as long as nobody has rolled since."""
        return self.past[-1] if self.news == "moved" else None

    @property
    def moves_this_throw(self) -> tuple[Move, ...]:
        """The moves made with the last roll, in order, as long as nobody has rolled since."""
        moves: list[Move] = []
        for played in reversed(self.past if self.just_played else ()):
            if played.move is None:
                break
            moves.insert(0, played.move)
            if played.rolls:
                break
        return tuple(moves)

    def by_computer(self, played: Played) -> bool:
        return played.move is not None and played.before.turn in self.setup.bots

    def alternatives_to(self, played: Played) -> tuple[Move, ...]:
        """The moves that a change of mind may choose from. A computer does not change its mind."""
        return (played.move,) if played.move and self.by_computer(played) else played.before.moves

    @property
    def can_retype(self) -> bool:
        """Whether the last roll, played or not, was entered by hand."""
        rolls = self.just_played.rolls if self.just_played else self.rolls
        return bool(rolls) and rolls[-1].by_hand


def apply(match: Match | None, entry: Entry, seq: int) -> Match:
    """The match after an entry. Raises `IllegalError` or `InvalidError` for one that may not be recorded."""
    if isinstance(entry, Started):
        shelved = (*match.shelved, replace(match, shelved=())) if match else ()
        return Match(entry, seq, _first_game(entry), shelved=shelved[:1] + shelved[1:][1 - SHELF :])
    match = under_way(match)
    game = match.game
    match entry:
        case Rolled(face=face, by_hand=by_hand):
            match = replace(match, queued_faces=match.queued_faces[1:], undone=())
            return _thrown(match, match.rolls, Throw(game, face, by_hand))
        case Retyped(face=face):
            if not (match.rolls and (last := match.rolls[-1]).by_hand):
                raise IllegalError("Only the last roll can be corrected, and only if it was entered by hand.")
            if len(last.mistyped) >= MOST_RETYPED:
                raise IllegalError(f"That roll has been corrected {MOST_RETYPED} times already.")
            return _thrown(match, match.rolls[:-1], Throw(last.before, face, True, (*last.mistyped, last.face)))
        case Moved():
            move = find_move(game, entry.origin, entry.target, entry.colour)
            return _played(match, Played(game, match.rolls, move, entry.by), game.moved(move))
        case Corrected():
            position = parse_position(entry.position, game.referee.board)
            if position.colours != game.position.colours:
                raise InvalidError(f"This game's colours are {listed(game.position.colours, 'and')}.")
            after = Game.new(game.referee, position=position, turn=entry.turn)
            after = after.rolled(entry.roll) if entry.roll is not None and not after.winners else after
            return _played(replace(match, undone=()), Played(game, match.rolls, None, "phone", entry), after)
        case Undone():
            return _undone(match)


class Recorded(Struct, frozen=True):
    """A row of the journal, and the match that it led to."""

    row: Row
    match: Match


def under_way(match: Match | None) -> Match:
    if match is None:
        raise IllegalError("No game has been started.")
    return match


def _first_game(setup: Started) -> Game:
    board = board_sized(setup.board)
    referee = Referee(board, rule_set(house=structs.asdict(setup.options)), setup.teams)
    position = None if setup.position is None else parse_position(setup.position, board)
    return Game.new(referee, colours=setup.colours, position=position, turn=setup.turn)


def _thrown(match: Match, earlier: tuple[Throw, ...], throw: Throw) -> Match:
    after = throw.before.rolled(throw.face)
    news: News = "lead" if throw.before.phase == "opening" else "rolled" if after.moves else "passed"
    return replace(match, game=after, news=news, rolls=(*earlier, throw))


def _played(match: Match, played: Played, after: Game) -> Match:
    news: News = "moved" if played.move else "corrected"
    return replace(match, game=after, news=news, past=(*match.past, played), rolls=(), shelved=())


def _undone(match: Match) -> Match:
    if match.past:
        last = match.past[-1]
        faces = (*(throw.face for throw in match.rolls), *match.queued_faces)
        match = replace(match, past=match.past[:-1], undone=(*match.undone, last), queued_faces=faces)
        return replace(match, game=last.before, news="undone", rolls=last.rolls)
    if match.shelved:
        return replace(match.shelved[-1], news="restored", shelved=match.shelved[:-1])
    raise IllegalError("There is no move to take back.")
