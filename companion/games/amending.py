"""Changes to a match that the journal has no entry for, each spelt as entries that every release can read."""

from collections.abc import Iterable, Iterator
from itertools import islice

from companion.games.entries import Corrected, Earlier, Entry, Moved, Retyped, Rolled, Undone
from companion.games.match import Match, Played, Throw, apply
from companion.rules import IllegalError, Move
from companion.rules.dice import Roll, faces_of
from companion.rules.game import dice_due

MOST_CORRECTABLE = 6


def _entries(steps: Iterable[Throw | Played]) -> Iterator[Entry]:
    for step in steps:
        if isinstance(step, Throw):
            first, *retyped = (*step.mistyped, step.face)
            yield Rolled(first, step.by_hand)
            yield from map(Retyped, retyped)
        elif step.move:
            yield Moved(step.move.colour, step.move.origin, step.move.target, step.by, step.exception)
        elif entry := step.correction or step.change:
            yield entry


def _after(match: Match, entries: Iterable[Entry]) -> Match:
    for entry in entries:
        match = apply(match, entry, 0)
    return match


def copied(match: Match, earlier: Earlier) -> tuple[Entry, ...]:
    """A past game, to go on the table again."""
    return match.first_setup.resuming(earlier), *_entries(match.steps_from(0))


def cut_to(match: Match, length: int) -> list[Entry]:
    """Take back all but the first `length` steps. No entry takes back a roll, so go back further, then forward."""
    entries: list[Entry] = []
    shorter = match
    while shorter.past and shorter.length > length:
        entries.append(Undone())
        shorter = _after(shorter, entries[-1:])
    kept, setup = shorter.length, match.first_setup
    if kept > length:
        kept = 0
        entries += [Undone(), setup] if shorter.shelved else [setup.resuming(setup.resumes or Earlier())]
    return [*entries, *_entries(match.steps_from(kept)[: length - kept])]


def _correctable(match: Match) -> Iterator[tuple[int, Throw]]:
    """Each with the number of steps after it, newest first.

    A move that has been played on from settles its roll, and the two moves of one throw count as one. So does a fix
    between those two, as there is no telling what of another roll would be left.
    A change of seat or of ending settles every roll before it.
    """
    played_on = False
    for later, step in enumerate(match.backwards()):
        if isinstance(step, Played) and step.change:
            return
        is_move = isinstance(step, Played) and step.move is not None
        in_mid_throw = bool(step.before.left)
        if (played_on if is_move else in_mid_throw) or (isinstance(step, Throw) and not step.by_hand):
            return
        played_on |= (is_move and not in_mid_throw) or isinstance(step, Throw)
        if isinstance(step, Throw):
            yield later, step


def entered_rolls(match: Match) -> list[Throw]:
    """The rolls that can be corrected, oldest first."""
    return [throw for _, throw in islice(_correctable(match), MOST_CORRECTABLE)][::-1]


def retyped(match: Match, face: Roll, back: int) -> tuple[list[Entry], tuple[Move, ...]]:
    """The entries that correct a roll and keep what still fits of the play since, and the moves that do not fit."""
    rolls = list(islice(_correctable(match), MOST_CORRECTABLE))
    if back >= len(rolls):
        raise IllegalError("Only the latest rolls can be corrected, and only if they were entered by hand.")
    later, throw = rolls[back]
    if sorted(faces_of(throw.face)) == sorted(faces_of(face)):
        return [], ()
    length = match.length - later
    entries = [*cut_to(match, length), Retyped(face)]
    amended, since = _after(match, entries), match.steps_from(length)
    fits, dropped = True, list[Move]()
    for step in since:
        again: list[Entry] = []
        if isinstance(step, Played) and step.correction:
            # A board that was fixed after a move shows that move, so no marble has to go back.
            again, dropped = [step.correction if dropped else _fix_again(step, step.correction, amended)], []
        elif fits := fits and _still_fits(step, amended):
            again = list(_entries([step]))
        elif isinstance(step, Played) and step.move:
            dropped.insert(0, step.move)
        amended = _after(amended, again)
        entries += again
    return entries, tuple(dropped)


def _still_fits(step: Throw | Played, match: Match) -> bool:
    """Whether it falls to the same player with the same roll. Of two dice one may be right, so there any will do."""
    was, game = step.before, match.game
    if isinstance(step, Throw):
        return not game.moves and (was.turn, dice_due(was)) == (game.turn, dice_due(game))
    if step.exception:
        due = match.with_last_roll
        return due.phase == "move" and (was.roller, was.roll) == (due.turn, due.roll)
    is_legal = any(_ends(move) == _ends(step.move) for move in game.moves)
    return is_legal and was.turn == game.turn and (was.roll == game.roll or dice_due(game) == 2)


def _ends(move: Move | None) -> object:
    return move and (move.colour, move.origin, move.target, move.captures)


def _fix_again(played: Played, fix: Corrected, match: Match) -> Corrected:
    """A fix that only placed marbles leaves the turn and the roll to follow from the corrected face."""
    was, game = played.before, match.game
    only_marbles = fix.turn == was.turn and (fix.roll is not None or not was.moves) and was.phase != "opening"
    if not only_marbles or game.turn is None or (game.turn, game.roll) == (was.turn, was.roll):
        return fix
    for_the_lead = bool(match.rolls) and match.rolls[-1].before.phase == "opening"
    is_spent = bool(match.just_played) and not game.moves
    if for_the_lead or is_spent or game.roller is None:
        return Corrected(fix.position, game.turn)
    return Corrected(fix.position, game.roller, game.roll)
