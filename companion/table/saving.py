"""A change is shown once it is saved, or once the table has said that it is not."""

from dataclasses import replace
from math import inf

from companion.faults.storage import stops_saving
from companion.games.match import Match, Played, under_way
from companion.table import notices
from companion.table.draft import Draft
from companion.table.events import Sound
from companion.table.state import Overdue, Saving, Shown, Table

LONGEST_WAIT = 3.0


def game_changed(table: Table, now: float) -> Saving:
    return table.saving if isinstance(table.saving, Saving) else Saving(table, now, table.is_overdue)


def saved(draft: Draft, seq: int) -> None:
    state = draft.table.saving
    if seq >= draft.table.seq:
        match state:
            case Overdue(changed_at, shown_at):
                state = Shown(changed_at, shown_at)
            case Saving(before, changed_at):
                state = Saving(before, changed_at)
    draft.table = replace(draft.table, saving=state, saved_seq=seq)


def overdue_at(table: Table) -> float:
    return table.saving.changed_at + LONGEST_WAIT if table.is_saving else inf


def give_up_waiting(draft: Draft) -> None:
    _show(draft, Overdue if draft.table.saved_seq < draft.table.seq else Shown)


def show_if_ready(draft: Draft) -> None:
    """A computer's roll waits for its choice too, which takes far less time than the die's tumble."""
    table = draft.table
    if not table.is_saving or table.thinking:
        return
    if table.is_overdue:
        _show(draft, Overdue)
    elif table.saved_seq >= table.seq or stops_saving(table.health.storage):
        _show(draft, Shown)


def _show(draft: Draft, state: type[Shown]) -> None:
    seen, before = draft.table.visible.seq, draft.table.visible.game
    draft.table = replace(draft.table, saving=state(draft.table.saving.changed_at, draft.now))
    match = under_way(draft.table.match)
    played = match.just_played
    if match.game.winners and not (before and before.winners and match.news in ("changed", "undone")):
        tune = "won"
        notices.won(draft)
    elif played and any(new.move and new.move.captures for new in _new_moves(match, seen)):
        tune = "capture"
    else:
        tune = "rolled" if played and played.by == "taken" else match.news
    draft.effects.append(Sound(tune))


def _new_moves(match: Match, seen: int) -> list[Played]:
    """Both moves of a throw can be shown at once."""
    return [played for played in match.past[-len(match.moves_this_throw) :] if played.seq > seen]
