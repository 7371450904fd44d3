"""Starting, rolling and moving, from whatever input. `record` is the one door into the journal."""

from dataclasses import replace
from math import inf

from companion.config.values import Settings
from companion.games import amending, players
from companion.games.changes import changed
from companion.games.entries import Change, Corrected, Entry, Moved, Rolled, Row, Started
from companion.games.match import Match, apply, under_way
from companion.games.rematch import carried_to
from companion.rules import Move
from companion.rules.dice import Roll
from companion.rules.game import dice_due, roll_due
from companion.table import lessons, saving
from companion.table.draft import Draft
from companion.table.events import RollDie, Save
from companion.table.state import Table


def record(draft: Draft, *entries: Entry, interrupted: bool = False) -> None:
    """One change. Raises for an illegal entry before anything has changed. See `Reader.game_changed`."""
    table = draft.table
    rows: list[Row] = []
    latest: dict[int, Match] = {}
    for seq, entry in enumerate(entries, table.seq + 1):
        match = apply(latest[rows[-1].game] if rows else table.match, entry, seq)
        latest[match.start] = match
        rows.append(Row(seq, match.start, match.replay_from, entry))
    draft.effects.extend(Save(row, latest[row.game]) for row in rows)
    draft.table = replace(
        table,
        match=match,
        seq=seq,
        saving=saving.game_changed(table, draft.now),
        buttons=table.buttons.game_changed(table.game is not None and table.game.turn == match.game.turn),
        reader=table.reader.game_changed(match, interrupted),
        selection=table.selection if _is_the_same_choice(table.match, match) else None,
        computer_choice=None,
        put_back=None,
        notice=None,
        reveal_until=-inf,
        settings=_settings_after(table, match, draft.now),
    )


def _is_the_same_choice(was: Match | None, now: Match) -> bool:
    """As after a new name, or the call for a last round."""
    if was is None or now.news != "changed":
        return False
    return (was.game.turn, was.game.moves, was.setup.bots) == (now.game.turn, now.game.moves, now.setup.bots)


def _settings_after(table: Table, match: Match, now: float) -> Settings:
    """A tip has had its turn, the coach follows its players, and a seat that changes hands loses its link."""
    settings = table.settings
    if (taught := lessons.taught_by(table, now)) != settings.taught:
        settings = replace(settings, taught=taught)
    old, new = table.match.still_seated if table.match else table.setup, match.still_seated
    if new == old:
        return settings
    coach, names = players.reseated(settings.coach, settings.coach_names, old, new)
    handed_over = players.changed_hands(old, new) if table.match else []
    handovers = settings.handovers | {seat: settings.handovers.get(seat, 0) + 1 for seat in handed_over}
    return replace(settings, coach=coach, coach_names=names, handovers=handovers)


def start(draft: Draft, setup: Started) -> None:
    record(draft, setup.chosen_under(draft.table.defaults), interrupted=True)


def rematch(draft: Draft) -> None:
    """The game that the buttons start."""
    table = draft.table
    start(draft, carried_to(table.rematch, table.next_defaults.board))


def resume(draft: Draft, entries: tuple[Entry, ...]) -> None:
    record(draft, *entries, interrupted=True)


def roll(draft: Draft) -> None:
    """Roll the table's die. A face that undo took back comes again, so that nobody can fish for a six."""
    match = under_way(draft.table.match)
    roll_due(match.game, draft.table.say)
    if match.setup.own_die:
        return
    if (missing := dice_due(match.game) - len(match.queued_faces)) > 0:
        draft.effects.append(RollDie(missing))
    else:
        thrown(draft, ())


def thrown(draft: Draft, drawn: tuple[int, ...]) -> None:
    """Make the roll of the queued faces, and then those that were `drawn`."""
    match = under_way(draft.table.match)
    faces = (*match.queued_faces, *drawn)
    rolled(draft, Rolled(faces[0] if dice_due(match.game) == 1 else (faces[0], faces[1])))


def rolled(draft: Draft, *entries: Entry) -> None:
    record(draft, *entries)
    draft.table = replace(draft.table, rolled_at=draft.now)
    _take_a_lone_move(draft)


def _take_a_lone_move(draft: Draft) -> None:
    if not draft.table.reader.has_sensors and len(draft.table.moves) == 1:
        move(draft, draft.table.moves[0], "taken")


def retype(draft: Draft, face: Roll, back: int) -> tuple[Move, ...]:
    """Correct a mistyped roll. Returns the moves that went with it, newest first, whose marbles have to go back."""
    entries, dropped = amending.retyped(under_way(draft.table.match), face, back)
    if entries:
        rolled(draft, *entries)
    return dropped


def take_back_roll(draft: Draft) -> None:
    """For when `Match.undo_takes_a_roll`."""
    match = under_way(draft.table.match)
    record(draft, *amending.cut_to(match, match.length - 1), interrupted=True)


def move(draft: Draft, move: Move, by: str) -> None:
    record(draft, Moved(move.colour, move.origin, move.target, by))
    _take_a_lone_move(draft)


def correct(draft: Draft, position: str, turn: str, keep_roll: bool) -> None:
    game = under_way(draft.table.match).game
    roll_stands = keep_roll and game.moves and turn == game.turn
    record(draft, Corrected(position, turn, game.roll if roll_stands else None), interrupted=True)


def change(draft: Draft, change: Change) -> None:
    """Nothing is recorded for one that leaves all as it was."""
    match = under_way(draft.table.match)
    setup, game = changed(match.setup, match.game, change)
    if (setup, game) != (match.setup, match.game):
        record(draft, change, interrupted=game.position != match.game.position)
