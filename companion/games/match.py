"""A game with its history. Entries are the only way to change one, so replaying the journal rebuilds it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from typing import Literal

from msgspec import Struct, structs

from companion.bots.players import LEVELS
from companion.games.changes import GONE, changed
from companion.games.entries import Change, Corrected, Entry, Moved, Reseated, Retyped, Rolled, Row, Started, Undone
from companion.parsing.words import listed
from companion.rules import Game, IllegalError, InvalidError, Move, Referee, parse_position, rule_set
from companion.rules.allowed import exceptional_move
from companion.rules.dice import Roll, faces_of, parse_roll
from companion.rules.game import after_exception, awaiting_move, dice_due, in_mid_throw, with_streak
from companion.rules.mid_game import with_help
from companion.rules.reasons import find_move
from companion.rules.referee import agreed_by
from companion.rules.ruleset import RULE_SETS

# How many games undo can go back through. The oldest, which is the one that was played, is always kept.
SHELF = 8
MOST_RETYPED = 20


class Throw(Struct, frozen=True):
    """A roll that was made, with any faces that were entered for it by mistake."""

    before: Game
    face: Roll
    by_hand: bool
    seq: int
    mistyped: tuple[Roll, ...] = ()


class Played(Struct, frozen=True):
    """A move, correction or change, with the rolls that led to it and all that undo needs to take it back."""

    before: Game
    # Who sat where, until then.
    setup: Started
    rolls: tuple[Throw, ...]
    move: Move | None
    by: str
    seq: int
    correction: Corrected | None = None
    # The family allowed this move. If its roll had passed, `before` is the game after that pass.
    exception: bool = False
    change: Change | None = None

    @property
    def by_computer(self) -> bool:
        """An exception is always a person's doing, whoever's roll it spent."""
        return self.move is not None and not self.exception and self.before.roller in self.setup.bots

    @property
    def alternatives(self) -> tuple[Move, ...]:
        """The moves that a change of mind may choose from. A computer's move stands, and so does an exception."""
        return (self.move,) if self.move and (self.exception or self.by_computer) else self.before.moves

    @property
    def moves_no_marble(self) -> bool:
        """Whether taking it back leaves the wood as it is."""
        return self.change is not None and not self.comes_or_goes

    @property
    def comes_or_goes(self) -> bool:
        """Whether a seat was left, or taken again."""
        change = self.change
        if not isinstance(change, Reseated) or change.player is None:
            return False
        return (change.player == GONE) == (change.colour in self.before.position.colours)


class Tally(Struct, frozen=True):
    """Running counts of a match's `past`, so that a change costs no more in a long game than in a short one."""

    steps: int = 0
    moves: int = 0
    # How often each colour threw each face.
    faces: dict[tuple[str | None, int], int] = {}
    exceptions: int = 0
    changes: int = 0

    def adding(self, played: Played, times: int) -> "Tally":
        faces = dict(self.faces)
        for throw in played.rolls:
            for face in faces_of(throw.face):
                key = throw.before.turn, face
                faces[key] = faces.get(key, 0) + times
        steps, moves = self.steps + times * (len(played.rolls) + 1), self.moves + times * bool(played.move)
        exceptions, changes = self.exceptions + times * played.exception, self.changes + times * bool(played.change)
        return Tally(steps, moves, faces, exceptions, changes)


News = Literal["started", "lead", "rolled", "passed", "moved", "undone", "restored", "corrected", "changed"]


@dataclass(frozen=True)
class Match:
    # With each seat as it is now. One that has been left is still among its colours.
    setup: Started
    start: int
    game: Game
    # What the last entry did.
    news: News = "started"
    past: tuple[Played, ...] = ()
    tally: Tally = field(default_factory=Tally)
    # The rolls since the last move, and faces that undo took back, which must come again in order, one a die.
    rolls: tuple[Throw, ...] = ()
    queued_faces: tuple[int, ...] = ()
    # What undo has taken back since the last roll or correction, newest first. The wood may still show it.
    undone: tuple[Played, ...] = ()
    # The games that this one replaced, oldest first. Its first move gives them up.
    shelved: tuple["Match", ...] = ()

    @property
    def first_setup(self) -> Started:
        """The entry that started it."""
        return self.past[0].setup if self.past else self.setup

    @property
    def first_game(self) -> Game:
        first = self.past[0] if self.past else None
        rolls = first.rolls if first else self.rolls
        return rolls[0].before if rolls else first.before if first else self.game

    @property
    def still_seated(self) -> Started:
        """`setup`, without those who have left."""
        setup, playing = self.setup, self.game.position.colours
        return setup if playing == setup.colours else setup.seating(playing, setup.names, setup.bots, setup.helped)

    @property
    def replay_from(self) -> int:
        return (self.shelved[0] if self.shelved else self).start

    @property
    def length(self) -> int:
        """How many steps stand: rolls, moves, corrections and changes."""
        return self.tally.steps + len(self.rolls)

    def backwards(self) -> Iterator[Throw | Played]:
        """The steps that stand, newest first."""
        yield from reversed(self.rolls)
        for played in reversed(self.past):
            yield played
            yield from reversed(played.rolls)

    def steps_from(self, first: int) -> list[Throw | Played]:
        return list(islice(self.backwards(), self.length - first))[::-1]

    def standing_since(self, seq: int) -> int:
        """How many steps, from the first, have stood unchanged since the entry `seq`."""
        return self.length - sum(1 for _ in takewhile(lambda step: step.seq > seq, self.backwards()))

    @property
    def is_under_way(self) -> bool:
        """Whether it is unfinished, and holds play or placed marbles that people would miss."""
        return not self.game.winners and bool(self.past or self.setup.position)

    @property
    def undo_loses(self) -> Literal["result", "game"] | None:
        """What an undo would take away, where that is more than a move or a roll."""
        if self.game.winners:
            return None if self.past and self.past[-1].before.winners else "result"
        return "game" if self.shelved and not self.undo_takes_a_roll else None

    @property
    def undo_takes_a_roll(self) -> bool:
        """With no move to take back, a roll that was entered by hand goes before the game does."""
        return not self.past and bool(self.rolls) and self.rolls[-1].by_hand

    @property
    def just_played(self) -> Played | None:
        """The last move, as long as nobody has rolled since."""
        return self.past[-1] if self.news == "moved" else None

    @property
    def latest_changes(self) -> tuple[Played, ...]:
        """The changes of seat or ending since the last roll, move or correction, oldest first."""
        steps = takewhile(lambda step: isinstance(step, Played) and step.change, self.backwards())
        return self.past[len(self.past) - sum(1 for _ in steps) :]

    @property
    def moves_this_throw(self) -> tuple[Move, ...]:
        """The moves made with the last roll, in order, as long as nobody has rolled or corrected the game since."""
        moves: list[Move] = []
        for played in reversed(self.past if self.just_played or (self.game.left and not self.rolls) else ()):
            if played.move is None:
                break
            moves.insert(0, played.move)
            if played.rolls:
                break
        return tuple(moves)

    @property
    def before_this_throw(self) -> Game:
        """The game in which the first of `moves_this_throw` was made. With none, `game`."""
        made = len(self.moves_this_throw)
        return self.past[-made].before if made else self.game

    @property
    def with_last_roll(self) -> Game:
        """The game in phase `move`, with the roll that is to be played or has just passed. With neither, `game`."""
        last = self.rolls[-1] if self.rolls else None
        if last and self.game.phase == "roll" and last.before.phase == "roll":
            return awaiting_move(last.before, last.face)
        return self.game


def apply(match: Match | None, entry: Entry, seq: int) -> Match:
    """The match after an entry. Raises `IllegalError` or `InvalidError` for one that may not be recorded."""
    if isinstance(entry, Started):
        shelved = (*match.shelved, replace(match, shelved=())) if match and not entry.resumes else ()
        return Match(entry, seq, _first_game(entry), shelved=shelved[:1] + shelved[1:][1 - SHELF :])
    match = under_way(match)
    game = match.game
    match entry:
        case Rolled(face=face, by_hand=by_hand):
            match = replace(match, queued_faces=match.queued_faces[dice_due(game) :], undone=())
            return _thrown(match, match.rolls, Throw(game, parse_roll(face, dice_due(game)), by_hand, seq))
        case Retyped(face=face):
            if not (match.rolls and (last := match.rolls[-1]).by_hand):
                raise IllegalError("Only the last roll can be corrected, and only if it was entered by hand.")
            if len(last.mistyped) >= MOST_RETYPED:
                raise IllegalError(f"That roll has been corrected {MOST_RETYPED} times already.")
            face = parse_roll(face, dice_due(last.before))
            return _thrown(match, match.rolls[:-1], Throw(last.before, face, True, seq, (*last.mistyped, last.face)))
        case Moved(exception=True):
            game_due = match.with_last_roll
            move = exceptional_move(game_due, entry.origin, entry.target, entry.colour)
            played = Played(game, match.setup, match.rolls, move, entry.by, seq, exception=True)
            return _played(match, played, after_exception(game_due, move))
        case Moved():
            move = find_move(game, entry.origin, entry.target, entry.colour)
            return _played(match, Played(game, match.setup, match.rolls, move, entry.by, seq), game.moved(move))
        case Corrected():
            played = Played(game, match.setup, match.rolls, None, "phone", seq, entry)
            return _played(replace(match, undone=()), played, _corrected(match, entry))
        case Undone():
            return _undone(match)
        case _:
            setup, after = changed(match.setup, game, entry)
            played = Played(game, match.setup, match.rolls, None, "phone", seq, change=entry)
            return _played(replace(match, setup=setup), played, after)


class Recorded(Struct, frozen=True):
    """A row of the journal, and the match that it led to."""

    row: Row
    match: Match


def under_way(match: Match | None) -> Match:
    if match is None:
        raise IllegalError("No game has been started.")
    return match


def _first_game(setup: Started) -> Game:
    board = setup.board
    referee = Referee(board, rule_set(house=structs.asdict(setup.options)), setup.teams)
    position = None if setup.position is None else parse_position(setup.position, board, setup.marbles)
    game = Game.new(referee, colours=setup.colours, position=position, turn=setup.turn, marbles=setup.marbles)
    # Only damage gives such a start, and it is better refused here than tripped over later.
    seated = setup.colours == game.position.colours and {*setup.names, *setup.bots, *setup.helped} <= set(setup.colours)
    if not (seated and setup.rules in RULE_SETS and set(setup.bots.values()) <= set(LEVELS)):
        raise InvalidError("That start names rules, seats or computer players that there are not.")
    return with_help(game, frozenset(setup.helped))


def _corrected(match: Match, entry: Corrected) -> Game:
    """A streak, and a die that is left, stand as long as the same player has the same roll."""
    game = match.game
    position = parse_position(entry.position, game.referee.board, game.position.marbles_each)
    if position.colours != game.position.colours:
        raise InvalidError(f"This game's colours are {listed(game.position.colours, 'and')}.")
    if agreed_by(game.referee).is_placed(entry.turn):
        raise IllegalError("That player has finished, and the others are playing for places.")
    after = Game.new(game.referee, position=position, turn=entry.turn)
    if after.winners:
        return after
    if entry.roll is None:
        return with_streak(after, game.streak) if after.turn == game.turn else after
    due = match.with_last_roll
    stands = due.phase == "move" and (due.turn, due.roll) == (after.turn, entry.roll)
    return in_mid_throw(after, entry.roll, due.left, due.streak) if stands else after.rolled(entry.roll)


def _thrown(match: Match, earlier: tuple[Throw, ...], throw: Throw) -> Match:
    after = throw.before.rolled(throw.face)
    news: News = "lead" if throw.before.phase == "opening" else "rolled" if after.moves else "passed"
    return replace(match, game=after, news=news, rolls=(*earlier, throw))


def _played(match: Match, played: Played, after: Game) -> Match:
    news: News = "moved" if played.move else "changed" if played.change else "corrected"
    past, tally = (*match.past, played), match.tally.adding(played, 1)
    return replace(match, game=after, news=news, past=past, tally=tally, rolls=(), shelved=())


def _undone(match: Match) -> Match:
    if match.past:
        last = match.past[-1]
        faces = (*(face for throw in match.rolls for face in faces_of(throw.face)), *match.queued_faces)
        match = replace(match, past=match.past[:-1], setup=last.setup, undone=(*match.undone, last), queued_faces=faces)
        return replace(match, game=last.before, news="undone", rolls=last.rolls, tally=match.tally.adding(last, -1))
    if match.shelved:
        return replace(match.shelved[-1], news="restored", shelved=match.shelved[:-1])
    raise IllegalError("There is no move to take back.")
