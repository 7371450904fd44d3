"""What taps of the die pick out: a move, or the face of the players' own die."""

from dataclasses import replace

from companion.table import notices
from companion.table.draft import Draft
from companion.table.events import Sound
from companion.table.gestures import FaceLit, FirstFaceEntered, MoveLit, Reminded, Selection


def _select(draft: Draft, selection: Selection) -> None:
    draft.table = replace(draft.table, selection=selection)


def step_on(draft: Draft) -> None:
    """Light the next move or face. The first move to be lit is one that the hand has begun, if it has."""
    table = draft.table
    if not table.moves:
        lit = table.selection.face if isinstance(table.selection, FaceLit) else 0
        _select(draft, FaceLit(lit % 6 + 1, table.first_face))
    elif table.lit_choice is not None:
        _select(draft, MoveLit((table.lit_choice + 1) % len(table.moves)))
    else:
        progress = table.reader.observe(table).progress
        begun = progress.moves if progress else ()
        _select(draft, MoveLit(next((n for n, move in enumerate(table.moves) if move in begun), 0)))
    notices.clear(draft)
    draft.effects.append(Sound("step"))


def enter_first_face(draft: Draft, face: int) -> None:
    _select(draft, FirstFaceEntered(face))
    notices.clear(draft)
    draft.effects.append(Sound("rolled"))


def drop_faces(draft: Draft) -> None:
    _select(draft, None)
    draft.effects.append(Sound("undone"))


def note_reminder(draft: Draft) -> None:
    _select(draft, Reminded())


def drop_move(draft: Draft) -> None:
    if isinstance(draft.table.selection, MoveLit):
        _select(draft, Reminded())
