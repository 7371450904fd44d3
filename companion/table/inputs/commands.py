"""What phones ask for. A refusal is an exception, and `step` then drops all that the command had changed."""

from dataclasses import replace

from companion.config.values import Settings
from companion.games.entries import Rolled
from companion.games.match import under_way
from companion.rules import IllegalError
from companion.rules.game import roll_due
from companion.rules.reasons import find_move
from companion.table import events, play, take_back
from companion.table.draft import Draft
from companion.table.inputs import reading, sensors
from companion.table.reasons import computer_insists

REVEAL_FOR = 20.0


def carry_out(draft: Draft, command: events.Command) -> None:
    if command.seq not in (None, draft.table.seq):
        raise IllegalError("The game has moved on since then: look again.")
    match command:
        case events.NewGame(setup=setup):
            play.start(draft, setup)
        case events.Roll(face=face):
            _roll(draft, face)
        case events.Retype(face=face):
            take_back.retype(draft, face)
        case events.MakeMove(origin=origin, target=target, colour=colour):
            move = find_move(under_way(draft.table.match).game, origin, target, colour)
            if move not in draft.table.moves:
                raise IllegalError(str(computer_insists(draft.table)))
            play.move(draft, move, "phone")
        case events.Undo():
            take_back.undo(draft)
        case events.Correct(position=position, turn=turn, keep_roll=keep_roll):
            play.correct(draft, position, turn, keep_roll)
        case events.Reveal():
            under_way(draft.table.match)
            draft.table = replace(draft.table, reveal_until=draft.now + REVEAL_FOR)
        case events.Adjust():
            _adjust(draft, command)
        case events.SwitchOff():
            draft.effects.append(events.PowerOff())


def _roll(draft: Draft, face: int | None) -> None:
    match = under_way(draft.table.match)
    roll_due(match.game)
    reading.carry_out(draft, draft.table.reader.before_phone_roll(draft.table, draft.now))
    if match.setup.own_die and face is None:
        raise IllegalError("This game is played with your own die: enter what it shows.")
    if face is None:
        play.roll(draft)
    elif match.setup.own_die:
        play.rolled(draft, Rolled(face, by_hand=True))
    else:
        raise IllegalError("This game is played with the table's die, so a roll cannot be entered.")


def _adjust(draft: Draft, asked: events.Adjust) -> None:
    was = draft.table.settings
    sound = was.sound if asked.sound is None or was.sound is None else asked.sound
    ignored = was.ignored if asked.ignored is None else asked.ignored
    coach = was.coach if asked.coach is None else asked.coach
    draft.table = replace(draft.table, settings=Settings(asked.brightness or was.brightness, sound, ignored, coach))
    if asked.ignored is not None:
        sensors.believe_all(draft)
