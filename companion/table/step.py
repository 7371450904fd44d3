"""The table's one transition: (state, event, time) -> (state, effects)."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from operator import itemgetter

from companion.rules import IllegalError, InvalidError
from companion.rules.dice import faces_of
from companion.table import notices, play, saving
from companion.table.draft import Draft
from companion.table.events import (
    Button,
    Command,
    Decided,
    DieRolled,
    Effect,
    Event,
    HeldAtStart,
    Refuse,
    Report,
    RollDie,
    Saved,
    Sensed,
    Tick,
)
from companion.table.inputs import buttons, commands, computer, reading, sensors
from companion.table.inputs.reader import Timer
from companion.table.state import Table


def step(table: Table, event: Event, now: float) -> tuple[Table, list[Effect]]:
    """Take one event. A `Tick` runs the earliest timer that is due; the other events run none."""
    draft = Draft(table, now)
    match event:
        case Button(name=name, down=down):
            _touched(draft)
            buttons.transition(draft, name, "down" if down else "up")
        case HeldAtStart(name=name):
            buttons.stick(draft, name)
        case Sensed(active=active):
            if changed := sensors.take_reading(draft, active):
                _touched(draft)
            reading.carry_out(draft, table.reader.sensed(draft.table, changed, now))
        case DieRolled(face=face):
            play.thrown(draft, faces_of(face))
        case Decided():
            computer.decided(draft, event)
        case Saved(seq=seq):
            saving.saved(draft, seq)
        case Report():
            _reported(draft, event)
        case Command():
            _touched(draft)
            try:
                commands.carry_out(draft, event)
            except (IllegalError, InvalidError) as error:
                return table, [Refuse(error)]
        case Tick():
            due, action = min(_timers(table), key=itemgetter(0))
            if due <= now:
                action(draft)
    if _what_readers_depend_on(draft.table) != _what_readers_depend_on(table):
        reading.carry_out(draft, [draft.table.reader.look_again(draft.table, now)])
    computer.ask(draft)
    saving.show_if_ready(draft)
    return draft.table, draft.effects


def _touched(draft: Draft) -> None:
    draft.table = replace(draft.table, touched_at=draft.now)


def _reported(draft: Draft, report: Report) -> None:
    health = draft.table.health
    match report.part:
        case "lights":
            health = replace(health, lights=report.health)
        case "storage":
            health = replace(health, storage=report.health)
        case "sensors":
            health = replace(health, sensors=report.health)
            if report.health != "ok":
                sensors.chain_lost(draft)
                reading.carry_out(draft, [draft.table.reader.chain_lost()])
    draft.table = replace(draft.table, health=health)


def _what_readers_depend_on(table: Table) -> object:
    return table.seq, table.sensors.active is None, table.ignored, table.decision


def _timers(table: Table) -> Iterator[tuple[float, Callable[[Draft], None]]]:
    """Each time that follows from the state, and what to do when it comes."""
    yield saving.overdue_at(table), saving.give_up_waiting
    yield buttons.die_held_at(table), lambda draft: buttons.transition(draft, "die", "held")
    yield buttons.undo_held_at(table), lambda draft: buttons.transition(draft, "undo", "held")
    yield buttons.stuck_at(table), buttons.note_stuck
    for timer in table.reader.timers(table):
        yield timer.due, partial(_run_reader_timer, timer)
    yield computer.roll_at(table), play.roll
    yield sensors.mended_at(table), sensors.believe_mended
    yield notices.expires_at(table), notices.clear


def _run_reader_timer(timer: Timer, draft: Draft) -> None:
    reading.carry_out(draft, timer.action(draft.table, draft.now))


def wake_at(table: Table) -> float:
    """When the table next needs a `Tick`."""
    return min(_timers(table), key=itemgetter(0))[0]


def advance(table: Table, event: Event, now: float, roll_die: Callable[[], int]) -> tuple[Table, list[Effect]]:
    """Run the timers that are due, then the event, answering each `RollDie` with a `roll_die` for each die."""
    effects: list[Effect] = []

    def take(event: Event, when: float) -> None:
        nonlocal table
        table, asked = step(table, event, when)
        effects.extend(effect for effect in asked if not isinstance(effect, RollDie))
        for dice in (effect.dice for effect in asked if isinstance(effect, RollDie)):
            take(DieRolled(roll_die() if dice == 1 else (roll_die(), roll_die())), when)

    while (due := wake_at(table)) <= now:
        # A timer that an event has just brought forward cannot run before that event.
        take(Tick(), max(due, table.touched_at, table.saving.changed_at))
    if not isinstance(event, Tick):
        take(event, now)
    return table, effects
