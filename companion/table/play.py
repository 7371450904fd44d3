"""Starting, rolling and moving, from whatever input. `record` is the one door into the journal."""

from dataclasses import replace
from math import inf

from companion.games.entries import Corrected, Entry, Moved, Retyped, Rolled, Row, Started
from companion.games.match import apply, under_way
from companion.rules import Move
from companion.rules.game import roll_due
from companion.table import saving
from companion.table.draft import Draft
from companion.table.events import RollDie, Save


def record(draft: Draft, entry: Entry, *, interrupted: bool = False) -> None:
    """Raises for an illegal entry before anything has changed. For `interrupted`, see `Reader.game_changed`."""
    table, seq = draft.table, draft.table.seq + 1
    match = apply(table.match, entry, seq)
    draft.effects.append(Save(Row(seq, match.start, match.replay_from, entry), match))
    draft.table = replace(
        table,
        match=match,
        seq=seq,
        saving=saving.game_changed(table, draft.now),
        buttons=table.buttons.game_changed(),
        reader=table.reader.game_changed(match, interrupted),
        selection=None,
        computer_choice=None,
        put_back=None,
        notice=None,
        reveal_until=-inf,
    )


def start(draft: Draft, setup: Started) -> None:
    record(draft, setup, interrupted=True)


def roll(draft: Draft) -> None:
    """Roll the table's die. A face that undo took back comes again, so that nobody can fish for a six."""
    match = under_way(draft.table.match)
    roll_due(match.game)
    if match.setup.own_die:
        return
    if match.queued_faces:
        rolled(draft, Rolled(match.queued_faces[0]))
    else:
        draft.effects.append(RollDie())


def rolled(draft: Draft, entry: Rolled | Retyped) -> None:
    record(draft, entry)
    draft.table = table = replace(draft.table, rolled_at=draft.now)
    if not table.reader.has_sensors and len(table.moves) == 1:
        move(draft, table.moves[0], "taken")


def move(draft: Draft, move: Move, by: str) -> None:
    record(draft, Moved(move.colour, move.origin, move.target, by))


def correct(draft: Draft, position: str, turn: str, keep_roll: bool) -> None:
    game = under_way(draft.table.match).game
    roll_stands = keep_roll and game.moves and turn == game.turn
    record(draft, Corrected(position, turn, game.roll if roll_stands else None), interrupted=True)
