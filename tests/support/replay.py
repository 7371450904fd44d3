"""A recording's scans, through today's debouncers and table on a virtual clock. See `docs/recording.md`."""

import heapq
from functools import partial
from itertools import count, pairwise

import msgspec

from companion.config.values import Config, Pins
from companion.devices.buttons import ButtonDebouncer
from companion.devices.chain import GOOD_SCANS, Debouncer
from companion.devices.scanner import SCAN_EVERY, SHORTEST_GAP
from companion.games.match import apply
from companion.runtime.recorder import WRITE_EVERY
from companion.runtime.recording import FORMAT, Entered, Heard, Line, Run, Scan, Stop
from companion.runtime.startup import resume
from companion.store.journal import Stored
from companion.table import events
from companion.table.step import advance, wake_at

_LINE = msgspec.json.Decoder(Line)


class DiffersError(AssertionError):
    pass


def runs(path):
    """Each start of the table in the file, as its first line and the rest. A power cut may have halved its last."""
    found, unread = [], None
    for number, text in enumerate(path.read_text("utf-8-sig", errors="replace").split("\n"), 1):
        if not text.strip():
            continue
        try:
            line = _LINE.decode(text)
        except msgspec.ValidationError as error:
            raise AssertionError(f"{path.name}, line {number}: {error}") from None
        except msgspec.DecodeError as error:
            unread = unread or f"{path.name}, line {number}: {error}"
            continue
        if isinstance(line, Run):
            assert line.format == FORMAT, f"{path.name} has format {line.format}, not {FORMAT}"
            found.append((line, []))
            unread = None
        else:
            assert found, f"{path.name} lacks its first line"
            assert not unread, unread
            found[-1][1].append(line)
    assert found, f"{path.name} is no recording"
    return found


def replay(path):
    """The number of entries that were made again. Raises `DiffersError` at the first that is not as recorded."""
    return sum(Replay(f"{path.name}, run {n}", *run).play() for n, run in enumerate(runs(path), 1))


def scans(lines):
    """The time and reading of each scan. Those that the file leaves out were all like the one before."""
    active = frozenset()
    for line, following in pairwise([*lines, None]):
        active = active.difference(line.off).union(line.on)
        reading = None if line.broken else active
        yield line.at, reading
        if line.steady:
            times = (line.at + n * SCAN_EVERY for n in range(1, 3 * GOOD_SCANS))
            yield from ((at, reading) for at in times if not following or at <= following.at - SHORTEST_GAP)


def event_of(line):
    return msgspec.convert(line.fields, getattr(events, line.event))


class Replay:
    def __init__(self, name, run, lines):
        self.name, self.table, self.now = name, _first_table(run), 0.0
        self.entered = [line for line in lines if isinstance(line, Entered)]
        self.made = 0
        self.stopped = bool(lines) and isinstance(lines[-1], Stop)
        self.end = lines[-1].at if self.stopped else max((line.at for line in lines), default=0.0)
        self._agenda, self._order = [], count()
        self._faces, self._answers = [], {}

        buttons = ButtonDebouncer(Pins().buttons, lambda name, down: self._send(events.Button(name, down)))
        holes = Debouncer(
            lambda active: self._send(events.Sensed(active)),
            lambda health: self._send(events.Report("sensors", health)),
        )
        for part, debouncer in (("holes", holes), ("buttons", buttons)):
            for at, reading in scans([line for line in lines if isinstance(line, Scan) and line.of == part]):
                self._plan(at, debouncer.take, reading)
        for at, event in ((line.at, event_of(line)) for line in lines if isinstance(line, Heard)):
            if isinstance(event, events.DieRolled):
                self._faces.append(event.face)
            elif isinstance(event, events.Saved | events.Decided) and event.seq > run.seq:
                self._answers.setdefault(event.seq, []).append((at, event))
            else:
                self._plan(at, self._send, event)

    def play(self):
        """A table that is retuned may make its last entries later than the recorded one did."""
        self._run_until(self.end)
        if self.made < len(self.entered):
            self._run_until(self.end + 5)
        if missing := self.entered[self.made :]:
            raise self._differs(missing[0], "nothing")
        return self.made

    def _run_until(self, end):
        while (at := min(wake_at(self.table), self._agenda[0][0] if self._agenda else float("inf"))) <= end:
            self.now = max(self.now, at)
            if wake_at(self.table) <= at:
                self._send(events.Tick())
            else:
                heapq.heappop(self._agenda)[2]()

    def _plan(self, at, action, value):
        heapq.heappush(self._agenda, (at, next(self._order), partial(action, value)))

    def _send(self, event):
        self.table, effects = advance(self.table, event, self.now, lambda: self._faces.pop(0) if self._faces else 1)
        for save in (effect for effect in effects if isinstance(effect, events.Save)):
            self._compare(save.row)

    def _compare(self, row):
        if self.made == len(self.entered):
            # A recording that was cut short may have a cause without its result.
            if self.now < self.end - (0 if self.stopped else WRITE_EVERY):
                raise self._differs(None, _json(row.entry))
            return
        wanted = self.entered[self.made]
        if row.entry != wanted.entry:
            raise self._differs(wanted, _json(row.entry))
        self.made += 1
        # The card and the computer player take as long over it as they did.
        for at, answer in self._answers.get(wanted.seq, ()):
            self._plan(self.now + at - wanted.at, self._send, answer)

    def _differs(self, wanted, made):
        recorded = f"{_json(wanted.entry)} at {wanted.at:.2f} s" if wanted else "no more"
        return DiffersError(f"{self.name}: the file has {recorded}, and the replay has {made} at {self.now:.2f} s")


def _first_table(run):
    match = None
    for row in run.rows:
        match = apply(match, row.entry, row.seq)
    config = Config(run.defaults.board, run.sensors, run.defaults.rules, run.defaults.options, lights=run.wired)
    return resume(config, Stored(run.rows, match, seq=run.seq), run.settings, 0.0)


def _json(entry):
    return msgspec.json.encode(entry).decode()
