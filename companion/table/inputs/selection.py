"""What taps of the die pick out: a move, or the face of the players' own die."""

from dataclasses import replace

from companion.table import notices
from companion.table.draft import Draft
from companion.table.events import Sound
from companion.table.gestures import FaceLit, MoveLit, Reminded, Selection


def _select(draft: Draft, selection: Selection) -> None:
    draft.table = replace(draft.table, selection=selection)


def step_on(draft: Draft) -> None:
    """Light the next move or face. The first move to be lit is one that the hand has begun, if it has."""
    table = draft.table
    if not table.moves:
        _select(draft, FaceLit(table.selection.face % 6 + 1 if isinstance(table.selection, FaceLit) else 1))
    elif table.lit_choice is not None:
        _select(draft, MoveLit((table.lit_choice + 1) % len(table.moves)))
    else:
        progress = table.reader.observe(table).progress
        begun = progress.moves if progress else ()
        _select(draft, MoveLit(next((n for n, move in enumerate(table.moves) if move in begun), 0)))
    notices.clear(draft)
    draft.effects.append(Sound("step"))


def note_reminder(draft: Draft) -> None:
    _select(draft, Reminded())


def drop_move(draft: Draft) -> None:
    if isinstance(draft.table.selection, MoveLit):
        _select(draft, Reminded())
