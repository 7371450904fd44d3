"""A few seconds' word on what somebody just did."""

from dataclasses import replace
from math import inf

from companion.parsing.words import listed, sentence
from companion.rules import Move
from companion.rules.notation import move_words
from companion.rules.position import landing
from companion.table.draft import Draft
from companion.table.events import Sound
from companion.table.state import SEE_THE_WIN, Notice, Table

NOTICE_LASTS = 3.0


def refuse(draft: Draft, text: str, holes: tuple[str, ...] = (), named: tuple[str, ...] = ()) -> None:
    draft.table = replace(draft.table, notice=Notice("refusal", text, draft.now, holes, named))
    draft.effects.append(Sound("refusal"))


def remind(draft: Draft, text: str, holes: tuple[str, ...] = (), named: tuple[str, ...] = ()) -> None:
    draft.table = replace(draft.table, notice=Notice("reminder", text, draft.now, holes, named))
    draft.effects.append(Sound("reminder"))


def aside(draft: Draft, text: str, named: tuple[str, ...] = ()) -> None:
    draft.table = replace(draft.table, notice=Notice("aside", text, draft.now, named=named))


def won(draft: Draft) -> None:
    """While this lasts, the table does not offer another game."""
    draft.table = replace(draft.table, notice=Notice("won", "", draft.now))


def replaced(draft: Draft, old: tuple[Move, ...], new: tuple[Move, ...]) -> None:
    was, now = (listed(map(move_words, moves), "and") for moves in (old, new))
    text = sentence(f"the move is now {now}, in place of {was}")
    named = tuple(hole for move in (*new, *old) for hole in (move.origin, move.target))
    draft.table = replace(draft.table, notice=Notice("replaced", text, draft.now, tuple(map(landing, old)), named))


def expires_at(table: Table) -> float:
    if table.notice is None:
        return inf
    return table.notice.since + (SEE_THE_WIN if table.notice.kind == "won" else NOTICE_LASTS)


def clear(draft: Draft) -> None:
    draft.table = replace(draft.table, notice=None)
