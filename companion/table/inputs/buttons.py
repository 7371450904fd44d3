"""The gestures of the buttons: every transition between the states in `table/gestures.py`."""

from dataclasses import replace
from math import inf
from typing import Literal

from companion.games.entries import Rolled
from companion.games.match import Match, under_way
from companion.rules import IllegalError, Move
from companion.rules.game import dice_due
from companion.rules.position import landing
from companion.table import notices, play, take_back
from companion.table.draft import Draft
from companion.table.events import PowerOff, Sound
from companion.table.gestures import (
    Choosing,
    Chord,
    Clash,
    DieButton,
    FaceLit,
    Overruling,
    PlayButton,
    Revealing,
    Stuck,
    Tapping,
    UndoButton,
    Up,
    Used,
)
from companion.table.inputs import drumming, reading, selection
from companion.table.observation import MAKE_A_MOVE
from companion.table.state import SEE_THE_HINT, SEE_THE_WIN, Table
from companion.table.views import prompting, words

DOUBLE_PRESS = 0.4
STUCK_AFTER = 25.0
# For this long the undo button can take back a win, or a start with marbles that somebody placed.
SECOND_THOUGHTS = 60.0
# A tap that comes after this long with a move unchosen may be the next player's, who means to roll.
MAY_HAVE_MOVED_ON = 4.0


def transition(draft: Draft, button: str, change: Literal["down", "up", "held"]) -> None:
    now, buttons, timings = draft.now, draft.table.buttons, draft.table.timings
    if change != "held":
        _time_the_press(draft, button, now if change == "down" else None)
    match (button, change), buttons.die, buttons.undo:
        case ("die", "down"), Up(), Up() | Stuck():
            _set_die(draft, Used())
            _die_pressed(draft)
        case ("die", "down"), Up(), Tapping(since) if now < since + timings.hold_to_chord:
            _set_die(draft, Clash(now))
        case ("die", "down"), Up(), Tapping() | Revealing():
            _set_die(draft, Chord(now))
            _set_undo(draft, Revealing())
        case ("die", "down"), Up(), Used():
            _set_die(draft, Used())  # One new game for each hold of undo, however the die is drummed on.

        case ("die", "up"), Chord(since), undo if now < since + timings.hold_to_reveal:
            _set_die(draft, Up())
            play.rematch(draft)
            _set_undo(draft, undo if isinstance(undo, Up | Stuck) else Used())
        case ("die", "up"), Choosing(since), _:
            _set_die(draft, Up())
            selection.step_on(draft)
            if _may_mean_to_roll(draft.table, since):
                notices.nudge(draft)
        case ("die", "up"), _, _:
            _set_die(draft, Up())

        case ("die", "held"), Choosing(), _:
            _set_die(draft, Used())
            _play_selection(draft)
        case ("die", "held"), Overruling(), _:
            _set_die(draft, Used())
            reading.carry_out(draft, draft.table.reader.overruled(draft.table, now))
        case ("die", "held"), Chord() | Clash(), _:
            _set_die(draft, Used())
            draft.effects.append(PowerOff())

        case ("undo", "down"), _, Up():
            _set_undo(draft, Tapping(now))
        case ("undo", "held"), _, Tapping():
            _set_undo(draft, Revealing())
        case ("undo", "up"), _, Tapping():
            _set_undo(draft, Up())
            _undo_tapped(draft)
        case ("undo", "up"), _, _:
            _set_undo(draft, Up())

        case ("play", "down"), _, _ if isinstance(buttons.play, Up):
            _set_play(draft, Used())
            _play_pressed(draft)
        case ("play", "up"), _, _:
            _set_play(draft, Up())


def stick(draft: Draft, button: str) -> None:
    """Go on without a button, until it is let go."""
    _time_the_press(draft, button, None)
    (_set_die if button == "die" else _set_undo if button == "undo" else _set_play)(draft, Stuck())


def stuck_at(table: Table) -> float:
    return min(table.buttons.down_at.values(), default=inf) + STUCK_AFTER


def note_stuck(draft: Draft) -> None:
    down_at = draft.table.buttons.down_at
    stick(draft, min(down_at, key=down_at.__getitem__))


def _time_the_press(draft: Draft, button: str, when: float | None) -> None:
    buttons = draft.table.buttons
    down_at = {name: at for name, at in {**buttons.down_at, button: when}.items() if at is not None}
    if when is None:
        buttons = replace(buttons, down_at=down_at, up_at=buttons.up_at | {button: draft.now})
    else:
        rest = when - buttons.up_at.get(button, -inf)
        taken_up = buttons.taken_up | {button} if rest >= draft.table.timings.rest else buttons.taken_up
        buttons = replace(buttons, down_at=down_at, rests=buttons.rests | {button: rest}, taken_up=taken_up)
    draft.table = replace(draft.table, buttons=buttons)


def die_held_at(table: Table) -> float:
    match table.buttons.die:
        case Choosing(since):
            return since + table.timings.hold_to_play
        case Overruling(since):
            return since + table.timings.hold_to_overrule
        case Chord(since) | Clash(since) if not isinstance(table.buttons.undo, Up | Stuck):
            return since + table.timings.hold_to_power_off
    return inf


def undo_held_at(table: Table) -> float:
    undo = table.buttons.undo
    return undo.since + table.timings.hold_to_reveal if isinstance(undo, Tapping) else inf


def _set_die(draft: Draft, state: DieButton) -> None:
    draft.table = replace(draft.table, buttons=replace(draft.table.buttons, die=state))


def _set_undo(draft: Draft, state: UndoButton) -> None:
    draft.table = replace(draft.table, buttons=replace(draft.table.buttons, undo=state))


def _set_play(draft: Draft, state: PlayButton) -> None:
    draft.table = replace(draft.table, buttons=replace(draft.table.buttons, play=state))


def _ignore_a_second_press(draft: Draft) -> None:
    buttons = replace(draft.table.buttons, double_press_until=draft.now + DOUBLE_PRESS)
    draft.table = replace(draft.table, buttons=buttons)


def _is_too_soon(table: Table, now: float) -> bool:
    # Nobody can mean to act on a roll that is not showing yet. A move is another matter: they made it.
    roll_is_unseen = table.is_saving and not (table.match and table.match.just_played)
    return roll_is_unseen or table.thinking or now < table.buttons.double_press_until


def _die_pressed(draft: Draft) -> None:
    table, match, now = draft.table, draft.table.match, draft.now
    if _is_too_soon(table, now):
        return
    if drumming.would_take_a_turn(table, "die"):
        drumming.ask_for_a_rest(draft, "die")
        return
    if match is None or match.game.phase == "over":
        if match is None or now >= table.shown_at + SEE_THE_WIN:
            _ignore_a_second_press(draft)
            play.rematch(draft)
        elif table.notice is None or table.notice.kind != "won":
            notices.remind(draft, "The game has only just been won: press the die again in a moment.")
        return
    outcome, answers = table.reader.intercept_die_press(table, now)
    reading.carry_out(draft, answers)
    if outcome == "used":
        _ignore_a_second_press(draft)
    elif outcome == "refused":
        _set_die(draft, Overruling(now))
        draft.effects.append(Sound("refusal"))
    else:
        _roll_or_choose(draft, match)


def _roll_or_choose(draft: Draft, match: Match) -> None:
    table, now = draft.table, draft.now
    unseen = _taken_and_unseen(table, match, now)
    if match.game.phase == "move" and table.reader.has_sensors and table.selection is None:
        selection.note_reminder(draft)
        if words.is_question(task := prompting.move_task(table)):
            notices.clear(draft)  # The question itself is the best reminder.
        else:
            notices.remind(draft, words.reminder(table.say, prompting.player(table), task))
    elif unseen and (match.game.phase == "move" or not match.setup.own_die):
        notices.nudge(draft, tuple(map(landing, unseen)))
    elif match.game.phase == "move":
        _set_die(draft, Choosing(now))
        take_back.played_on(draft)
    elif match.setup.own_die:
        _set_die(draft, Choosing(now))
    else:
        _ignore_a_second_press(draft)
        play.roll(draft)


def _taken_and_unseen(table: Table, match: Match, now: float) -> tuple[Move, ...]:
    """The moves to make, if nobody chose the last of them and it has not been lit for long."""
    if not (match.just_played and match.just_played.by == "taken"):
        return ()
    moves = prompting.made_together(table, match)
    return moves if now < table.shown_at + MAKE_A_MOVE * (len(moves) - 1) + SEE_THE_HINT else ()


def _may_mean_to_roll(table: Table, pressed_at: float) -> bool:
    quiet = min(table.buttons.rested_for("die"), pressed_at - table.shown_at)
    return bool(table.moves) and not table.reader.has_sensors and quiet >= MAY_HAVE_MOVED_ON


def _play_pressed(draft: Draft) -> None:
    table, match = draft.table, draft.table.match
    if _is_too_soon(table, draft.now):
        return
    if drumming.would_take_a_turn(table, "play"):
        drumming.ask_for_a_rest(draft, "play")
    elif match and (unseen := _taken_and_unseen(table, match, draft.now)):
        notices.nudge(draft, tuple(map(landing, unseen)))
    elif table.lit_choice is not None or isinstance(table.selection, FaceLit):
        _ignore_a_second_press(draft)
        _play_selection(draft)
    elif len(table.moves) == 1:
        _ignore_a_second_press(draft)
        play.move(draft, table.moves[0], "button")
    elif table.moves:
        selection.step_on(draft)
    else:
        notices.nudge(draft)


def _enter_face(draft: Draft, lit: FaceLit) -> None:
    if lit.first is None and dice_due(under_way(draft.table.match).game) == 2:
        selection.enter_first_face(draft, lit.face)
    else:
        play.rolled(draft, Rolled(lit.face if lit.first is None else (lit.first, lit.face), by_hand=True))


def _play_selection(draft: Draft) -> None:
    table = draft.table
    if isinstance(table.selection, FaceLit):
        _enter_face(draft, table.selection)
    elif table.lit_choice is None:
        what = "a move" if table.moves else "your other die" if table.first_face else "your roll"
        notices.remind(draft, f"Tap the die to light {what}, then hold it.")
    else:
        play.move(draft, table.moves[table.lit_choice], "button")


def _undo_tapped(draft: Draft) -> None:
    if draft.table.first_face:
        selection.drop_faces(draft)
        return
    if answers := list(draft.table.reader.intercept_undo(draft.table)):
        reading.carry_out(draft, answers)
        return
    if draft.table.match and draft.table.match.undo_takes_a_roll:
        play.take_back_roll(draft)
        return
    try:
        _guard_what_is_old(draft.table, draft.now)
        take_back.undo(draft)
    except IllegalError as error:
        notices.refuse(draft, str(error))


def _guard_what_is_old(table: Table, now: float) -> None:
    """One stray tap must not take away last night's result, or a board that somebody entered marble by marble."""
    match = table.match
    if match is None:
        return
    if match.undo_loses == "result" and (match.news == "restored" or now >= table.shown_at + SECOND_THOUGHTS):
        raise IllegalError("That game is over: only a phone can take its last move back now.")
    is_fresh = match.news == "started" and now < table.shown_at + SECOND_THOUGHTS
    if match.setup.position and not match.past and not is_fresh:
        raise IllegalError("There is no move to take back.")
