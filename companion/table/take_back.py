"""Taking moves back, and keeping track of the marbles that then have to go back on the wood."""

from collections.abc import Iterable
from dataclasses import replace

from companion.games.entries import Change, Entry, Undone
from companion.games.match import Match, Played, under_way
from companion.rules import Move
from companion.rules.dice import Roll
from companion.table import notices, play
from companion.table.draft import Draft
from companion.table.state import MovesBack, MovesMaybeBack, PlayedOn, PutBack, Replayed, WholeBoardBack


def _set(draft: Draft, put_back: PutBack) -> None:
    draft.table = replace(draft.table, put_back=put_back)


def after_restart(match: Match) -> PutBack:
    """What may still have to go back on the wood, as far as the journal can tell."""
    moves = tuple(played.move for played in match.undone if played.move)
    has_left = any(played.before.position.colours != match.game.position.colours for played in match.undone)
    if match.news == "restored" or has_left or not _are_only_moves(match.undone):
        return WholeBoardBack()
    for made in match.moves_this_throw:
        if moves[-1:] == (made,):
            moves = moves[:-1]  # It was made again.
    return MovesMaybeBack(moves) if moves else None


def _are_only_moves(undone: Iterable[Played]) -> bool:
    """After a correction, or a seat that was left, the table cannot say which marbles differ."""
    return all(played.move or played.moves_no_marble for played in undone)


def retract(draft: Draft) -> None:
    """Take the last move out of the game, where the wood does not show it anyway."""
    play.record(draft, Undone())


def undo(draft: Draft) -> None:
    """Take back a person's move, with the computer's since. With no move yet, take back the start of the game."""
    before = draft.table
    undone = _back_to_a_person(under_way(before.match))
    for _ in range(max(1, len(undone))):
        play.record(draft, Undone(), interrupted=True)
    moves = (*before.taken_back, *(played.move for played in undone if played.move))
    if not undone or not _are_only_moves(undone) or isinstance(before.put_back, WholeBoardBack):
        _set(draft, WholeBoardBack())
    elif moves:
        _set(draft, MovesBack(moves))
    if changes := [played for played in undone if played.change]:
        notices.changes_undone(draft, changes)


def _back_to_a_person(match: Match) -> list[Played]:
    """Newest first. Where only computers have played, just the last."""
    newest_first = list(reversed(match.past))
    index = next((n for n, played in enumerate(newest_first) if not played.by_computer), 0)
    return newest_first[: index + 1]


def retype(draft: Draft, face: Roll, back: int) -> None:
    """Correct a mistyped roll. Moves that no longer fit go back."""
    if undone := play.retype(draft, face, back):
        _set(draft, MovesBack(undone))


def were_replaced(draft: Draft, moves: tuple[Move, ...]) -> None:
    """These moves, oldest first, are no longer in the game, and the wood may show them."""
    if moves:
        _set(draft, MovesBack(moves[::-1]))


def change(draft: Draft, change: Change) -> None:
    """Whatever had to go back on the wood still has."""
    before = draft.table
    play.change(draft, change)
    if before.putting_back:
        same_marbles = under_way(before.match).game.position == under_way(draft.table.match).game.position
        _set(draft, before.put_back if same_marbles else WholeBoardBack())


def resume(draft: Draft, entries: tuple[Entry, ...]) -> None:
    play.resume(draft, entries)
    _set(draft, WholeBoardBack())


def make_play(draft: Draft, moves: tuple[Move, ...], by: str) -> None:
    """Make these the moves of this throw, in place of any others that were made with it."""
    made = under_way(draft.table.match).moves_this_throw
    kept = 0
    while kept < min(len(made), len(moves)) and made[kept] == moves[kept]:
        kept += 1
    old, new = made[kept:], moves[kept:]
    for _ in old:
        retract(draft)
    before = under_way(draft.table.match).game.position
    for move in new:
        play.move(draft, move, by)
    if old and new:
        notices.replaced(draft, before, old, new)
        were_replaced(draft, old)


def move_while_putting_back(draft: Draft, move: Move) -> None:
    """Take a move as made, and go on showing what has to be put back first."""
    put_back = draft.table.put_back
    play.move(draft, move, "taken")
    _set(draft, put_back)


def replay(draft: Draft, move: Move) -> None:
    """Make a move for now, though marbles may still be going back."""
    moves = draft.table.taken_back
    play.move(draft, move, "sensor")
    _set(draft, Replayed(moves))


def cancel_replay(draft: Draft) -> None:
    if isinstance(replayed := draft.table.put_back, Replayed):
        retract(draft)
        _set(draft, MovesBack(replayed.moves) if replayed.moves else WholeBoardBack())


def played_on(draft: Draft) -> None:
    """Somebody has begun a move, so the lights go back to hints."""
    match draft.table.put_back:
        case MovesBack(moves):
            _set(draft, PlayedOn(moves))
        case WholeBoardBack():
            _set(draft, None)


def all_back(draft: Draft) -> None:
    _set(draft, None)
