"""A few seconds' word on what somebody just did."""

from dataclasses import replace
from math import inf

from companion.games.changes import GONE
from companion.games.entries import LastRoundCalled, Reseated
from companion.games.match import Played
from companion.rules import Move, Position
from companion.rules.position import landing, with_move
from companion.table.draft import Draft
from companion.table.events import Sound
from companion.table.state import SEE_THE_WIN, Notice, Table

NOTICE_LASTS = 3.0
# A game that came back at the start, and has been left for this long, may not be wanted.
_LONGER = {"won": SEE_THE_WIN, "resumed": 15.0}


def refuse(draft: Draft, text: str, holes: tuple[str, ...] = ()) -> None:
    draft.table = replace(draft.table, notice=Notice("refusal", text, draft.now, holes))
    draft.effects.append(Sound("refusal"))


def remind(draft: Draft, text: str, holes: tuple[str, ...] = ()) -> None:
    draft.table = replace(draft.table, notice=Notice("reminder", text, draft.now, holes))
    draft.effects.append(Sound("reminder"))


def aside(draft: Draft, text: str) -> None:
    draft.table = replace(draft.table, notice=Notice("aside", text, draft.now))


def changes_undone(draft: Draft, undone: list[Played]) -> None:
    """Nothing on the board would show it."""
    say = draft.table.say

    def clause(played: Played) -> str:
        match played.change:
            case Reseated(colour, player=player) if played.comes_or_goes:
                return f"{say.who(colour)} is {'back in the game' if player == GONE else 'out of the game again'}"
            case Reseated(colour):
                return f"{say.whose(colour)} seat is as it was"
            case LastRoundCalled():
                return "the last round is called off"
        return "playing on is called off"

    aside(draft, " ".join(say.sentence(clause(played)) for played in undone))


def won(draft: Draft) -> None:
    """While this lasts, the table does not offer another game."""
    draft.table = replace(draft.table, notice=Notice("won", "", draft.now))


def nudge(draft: Draft, holes: tuple[str, ...] = ()) -> None:
    """Call attention to the message, with a sound and a blink."""
    draft.table = replace(draft.table, notice=Notice("nudge", "", draft.now, holes))
    draft.effects.append(Sound("reminder"))


def replaced(draft: Draft, before: Position, old: tuple[Move, ...], new: tuple[Move, ...]) -> None:
    say, positions = draft.table.say, (before, with_move(before, new[0]))
    orders = ", then ".join(say.move(position, move) for position, move in zip(positions, new, strict=False))
    text = f"The move is changed: put the other marble back, and {orders}."
    if {move.origin for move in old} <= {move.origin for move in new}:
        text = f"The move is changed: {orders}."
    draft.table = replace(draft.table, notice=Notice("replaced", text, draft.now, tuple(map(landing, old))))


def expires_at(table: Table) -> float:
    if table.notice is None:
        return inf
    return table.notice.since + _LONGER.get(table.notice.kind, NOTICE_LASTS)


def clear(draft: Draft) -> None:
    draft.table = replace(draft.table, notice=None)
