"""What phones ask for. A refusal is an exception, and `step` then drops all that the command had changed."""

from dataclasses import replace

from companion.boards.description import stored_board
from companion.games.entries import Rolled
from companion.games.match import under_way
from companion.rules import IllegalError
from companion.rules.dice import Roll
from companion.rules.game import roll_due
from companion.rules.reasons import find_move, moves_between
from companion.table import allowing, events, next_board, play, take_back
from companion.table.draft import Draft
from companion.table.inputs import reading, sensors
from companion.table.reasons import computer_insists

REVEAL_FOR = 20.0
MOVED_ON = "The game has moved on since then: look again."


def carry_out(draft: Draft, command: events.Command) -> None:
    if command.seq not in (None, draft.table.seq):
        raise IllegalError(MOVED_ON)
    match command:
        case events.NewGame(setup=setup):
            draft.table = replace(draft.table, settings=next_board.chosen(draft.table, setup.board))
            play.start(draft, setup)
        case events.ChooseBoard(board=board):
            draft.table = replace(draft.table, settings=next_board.chosen(draft.table, stored_board(board)))
        case events.Resume(entries=entries):
            take_back.resume(draft, entries)
        case events.Roll(face=face):
            _roll(draft, face)
        case events.Retype(face=face, back=back):
            take_back.retype(draft, face, back)
        case events.MakeMove():
            _move(draft, command)
        case events.Undo(sure=sure):
            _undo(draft, sure)
        case events.Correct(position=position, turn=turn, keep_roll=keep_roll):
            play.correct(draft, position, turn, keep_roll)
        case events.MakeChange(change=change):
            take_back.change(draft, change)
        case events.Reveal():
            under_way(draft.table.match)
            draft.table = replace(draft.table, reveal_until=draft.now + REVEAL_FOR)
        case events.Adjust():
            _adjust(draft, command)
        case events.SwitchOff():
            draft.effects.append(events.PowerOff())


def _roll(draft: Draft, face: Roll | None) -> None:
    match = under_way(draft.table.match)
    roll_due(match.game, draft.table.say)
    reading.carry_out(draft, draft.table.reader.before_phone_roll(draft.table, draft.now))
    if match.setup.own_die and face is None:
        raise IllegalError("This game is played with your own die: enter what it shows.")
    if face is None:
        play.roll(draft)
    elif match.setup.own_die:
        play.rolled(draft, Rolled(face, by_hand=True))
    else:
        raise IllegalError("This game is played with the table's die, so a roll cannot be entered.")


def _move(draft: Draft, asked: events.MakeMove) -> None:
    game, ends = under_way(draft.table.match).game, (asked.origin, asked.target, asked.colour)
    if asked.allow and not moves_between(game, *ends):
        allowing.allow(draft, *ends)
    elif (move := find_move(game, *ends, draft.table.say)) in draft.table.moves:
        play.move(draft, move, "phone")
    else:
        raise IllegalError(draft.table.say.sentence(str(computer_insists(draft.table))))


def _undo(draft: Draft, sure: bool) -> None:
    match = under_way(draft.table.match)
    if match.undo_takes_a_roll:
        play.take_back_roll(draft)
    elif match.undo_loses == "game" and match.setup.position and match.news == "passed" and not sure:
        # Whoever undoes a roll with no move is aiming at the roll.
        raise IllegalError("There is no move to take back, and undo would discard the marbles that were placed.")
    else:
        take_back.undo(draft)


def _adjust(draft: Draft, asked: events.Adjust) -> None:
    table, was = draft.table, draft.table.settings
    sound = was.sound if asked.sound is None or was.sound is None else asked.sound
    ignored = _changed(was.ignored, asked.ignored)
    if isinstance(asked.ignored, frozenset) and asked.ignored != table.ignored:
        # The list is the snapshot's with a change, so it only repeats the table's own doubts.
        ignored -= table.ignored - was.ignored
    coach, brightness = _changed(was.coach, asked.coach), asked.brightness or was.brightness
    pace, taught = asked.pace or was.pace, frozenset[str]() if asked.teach else was.taught
    settings = replace(was, brightness=brightness, sound=sound, ignored=ignored, coach=coach, pace=pace, taught=taught)
    draft.table = replace(table, settings=settings)
    if table.sensors.doubted.keys() - _changed(table.ignored, asked.ignored):
        sensors.believe_all(draft)


def _changed(members: frozenset[str], change: frozenset[str] | dict[str, bool] | None) -> frozenset[str]:
    if isinstance(change, dict):
        return members.difference(change).union(member for member, wanted in change.items() if wanted)
    return members if change is None else change
