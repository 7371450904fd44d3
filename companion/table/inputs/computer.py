"""Computer seats and the coach. The table only asks and hears back: the thinking is done in another thread."""

from dataclasses import replace
from math import inf

from companion.games.match import under_way
from companion.table import take_back
from companion.table.draft import Draft
from companion.table.events import Decided, Think
from companion.table.gestures import Stuck, Up
from companion.table.state import PUT_BACK_ALONE, Asked, Decision, Replayed, Table

# Long enough to see the last roll, and to change one's mind about a move.
PAUSE_BEFORE_ROLLING = 2.0


def ask(draft: Draft) -> None:
    """Put the question that this state of the game calls for, once."""
    table, game = draft.table, draft.table.game
    if game is None or not game.moves or table.computer_choice is not None:
        return
    if table.computer or (game.turn in table.settings.coach and len(game.moves) > 1):
        draft.table = replace(table, computer_choice=Asked())
        draft.effects.append(Think(table.seq, game, table.computer, under_way(table.match).start, table.say))


def decided(draft: Draft, answer: Decided) -> None:
    table = draft.table
    if answer.seq != table.seq:
        return  # An undo or a new game came first.
    draft.table = replace(table, computer_choice=Decision(answer.move, answer.reason))
    is_new_roll = under_way(table.match).news in ("rolled", "moved", "changed")
    if table.computer and not table.reader.has_sensors and is_new_roll:
        take_back.move_while_putting_back(draft, answer.move)


def roll_at(table: Table) -> float:
    if table.game is None or table.game.moves or not table.computer_rolls:
        return inf
    if not isinstance(table.buttons.undo, Up | Stuck) or not table.reader.is_ready(table):
        return inf
    marbles_going_back = table.putting_back or isinstance(table.put_back, Replayed)
    return max(table.shown_at, table.touched_at) + PAUSE_BEFORE_ROLLING + (PUT_BACK_ALONE if marbles_going_back else 0)
