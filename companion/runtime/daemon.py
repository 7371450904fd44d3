"""The one loop that owns the game: take an event, step the table, carry out its effects."""

import logging
import queue
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, Protocol

import msgspec

from companion.config.values import Settings
from companion.faults.fault import PartHealth
from companion.table.events import (
    Command,
    DieRolled,
    Effect,
    Event,
    PowerOff,
    Refuse,
    Report,
    Save,
    Sensed,
    Sound,
    Think,
    Tick,
)
from companion.table.state import Table
from companion.table.step import advance, wake_at
from companion.table.views.prompt import Prompt
from companion.table.views.prompting import prompt_for
from companion.table.views.snapshot import snapshot
from companion.threads.broadcast import Broadcast
from companion.threads.worker import Worker

# So that a dead thread is noticed, and the watchdog fed.
LONGEST_SLEEP = 0.5

log = logging.getLogger(__name__)


class Outputs(Protocol):
    """None of these may wait."""

    def save(self, saves: list[Save]) -> None: ...
    def keep(self, settings: Settings) -> None: ...
    def note(self, event: Event, now: float) -> None: ...
    def alive(self) -> None: ...
    def show(self, prompt: Prompt, brightness: int) -> None: ...
    def play(self, tune: str) -> None: ...
    def think(self, question: Think) -> None: ...


class DeadThreadError(Exception):
    pass


class _Restart(NamedTuple):
    renewed: Callable[[Table], Table | None]
    done: Future[bool]


class Daemon:
    """Any thread may `send`, `ask`, `restart`, `stop` and read. Only `run` changes the table."""

    def __init__(self, table: Table, roll_die: Callable[[], int], identity: str = "") -> None:
        """`identity` tells an open page that this is not the table that it was loaded from."""
        self._table, self._roll_die, self._identity = table, roll_die, identity
        self._prompt = prompt_for(table)
        self._inbox: queue.SimpleQueue[tuple[Event | _Restart, float, Future[bytes] | None]] = queue.SimpleQueue()
        self._waiting: list[Future[bytes]] = []
        self._running = True
        self.powering_off = False
        self.snapshots = Broadcast(self._snapshot())
        # For whoever follows only the game, which changes less often.
        self.seq = Broadcast(table.visible.seq)

    @property
    def table(self) -> Table:
        """The table as it is now, which being immutable is safe to read anywhere."""
        return self._table

    def send(self, event: Event) -> None:
        self._inbox.put((event, time.monotonic(), None))

    def ask(self, command: Command) -> Future[bytes]:
        """Resolves to the snapshot that shows the result, or to the error that refused it."""
        reply: Future[bytes] = Future()
        self._inbox.put((command, time.monotonic(), reply))
        return reply

    def restart(self, renewed: Callable[[Table], Table | None]) -> Future[bool]:
        """Go on with the table that `renewed` makes of this one, as if just started, if it makes one."""
        done: Future[bool] = Future()
        self._inbox.put((_Restart(renewed, done), time.monotonic(), None))
        return done

    def stop(self) -> None:
        self._running = False
        self.send(Tick())

    def run(self, outputs: Outputs, workers: Sequence[Worker]) -> None:
        now = due = time.monotonic()
        while self._running:
            if dead := [worker.name for worker in workers if worker.died]:
                raise DeadThreadError(f"The {dead[0]} thread died.")
            outputs.alive()
            try:
                event, when, reply = self._inbox.get(timeout=max(0, min(LONGEST_SLEEP, due - time.monotonic())))
            except queue.Empty:
                event, when, reply = Tick(), time.monotonic(), None
                if when < due:
                    continue
            # An event counts from when it happened, so that a busy moment cannot turn a tap into a hold.
            now, before = max(now, when), self._table
            event = self._restart(event) if isinstance(event, _Restart) else event
            outputs.note(event, now)
            self._table, effects = advance(self._table, event, now, partial(self._throw, outputs, now))
            self._prompt = prompt_for(self._table)
            outputs.show(self._prompt, self._table.settings.brightness)
            if self._table.settings != before.settings:
                outputs.keep(self._table.settings)
            self._carry_out(effects, outputs, reply)
            self._publish()
            if isinstance(event, Report):
                _log_health(event, getattr(before.health, event.part))
            due = wake_at(self._table)

    def _restart(self, restart: _Restart) -> Event:
        """The new table has yet to hear the sensors."""
        active, table = self._table.sensors.active, restart.renewed(self._table)
        self._table = table or self._table
        restart.done.set_result(table is not None)
        return Sensed(active) if table and active is not None else Tick()

    def _throw(self, outputs: Outputs, now: float) -> int:
        outputs.note(DieRolled(face := self._roll_die()), now)
        return face

    def _carry_out(self, effects: list[Effect], outputs: Outputs, reply: Future[bytes] | None) -> None:
        if saves := [effect for effect in effects if isinstance(effect, Save)]:
            outputs.save(saves)
        for effect in effects:
            match effect:
                case Sound(tune=tune) if self._table.settings.sound:
                    outputs.play(tune)
                case Think():
                    outputs.think(effect)
                case Refuse(error=error) if reply:
                    reply.set_exception(error)
                case PowerOff():
                    self.powering_off, self._running = True, False
        if reply and not reply.done():
            self._waiting.append(reply)

    def _snapshot(self) -> bytes:
        return msgspec.json.encode(snapshot(self._table, self._prompt) | {"table": self._identity})

    def _publish(self) -> None:
        self.snapshots.publish(self._snapshot())
        self.seq.publish(self._table.visible.seq)
        while self._waiting and not self._table.is_saving:
            self._waiting.pop().set_result(self.snapshots.value)


def _log_health(report: Report, was: PartHealth) -> None:
    if report.health != "ok":
        log.warning("%s", report.health)
    elif was not in ("ok", "off"):
        log.info("The fault in the %s has cleared.", report.part)
