"""Carrying out a reader's answers."""

from dataclasses import replace

from companion.games.match import under_way
from companion.table import notices, play, take_back
from companion.table.draft import Draft
from companion.table.events import Sound
from companion.table.inputs import drumming, requests, selection, sensors
from companion.table.inputs.reader import Answers


def carry_out(draft: Draft, answers: Answers) -> None:
    # All are worked out first, so a reader sees one table throughout.
    for answer in list(answers):
        match answer:
            case requests.Play(moves, by):
                take_back.make_play(draft, moves, by)
            case requests.TakeBack():
                take_back.retract(draft)
            case requests.Replay(move):
                take_back.replay(draft, move)
            case requests.CancelReplay():
                take_back.cancel_replay(draft)
            case requests.RollIfDue():
                is_due = under_way(draft.table.match).game.phase in ("opening", "roll")
                if is_due and not drumming.would_take_a_turn(draft.table, "die"):
                    play.roll(draft)
            case requests.MoveBegun():
                notices.clear(draft)
                selection.drop_move(draft)
                take_back.played_on(draft)
            case requests.DropChoice():
                selection.drop_move(draft)
            case requests.AllBack():
                take_back.all_back(draft)
            case requests.Refusal(text, holes):
                notices.refuse(draft, text, holes)
            case requests.Reminder(text, holes):
                notices.remind(draft, text, holes)
            case requests.Aside(text):
                notices.aside(draft, text)
            case requests.Beep(tune):
                draft.effects.append(Sound(tune))
            case requests.Doubt(holes):
                sensors.doubt(draft, holes)
            case requests.Spares(counts):
                sensors.note_spares(draft, counts)
            case requests.OneByOne(holes):
                for hole in holes:
                    carry_out(draft, draft.table.reader.touched(draft.table, hole, draft.now))
            case reader:
                draft.table = replace(draft.table, reader=reader)
