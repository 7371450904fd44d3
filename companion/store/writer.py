"""The thread that commits rows, so that the game never waits for the card."""

import queue
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from companion.faults.fault import PartHealth
from companion.faults.storage import not_saving
from companion.games.entries import Row
from companion.games.match import Recorded
from companion.games.record import summary
from companion.store.journal import Journal, StorageError, Stored
from companion.threads.worker import Worker

RETRY_EVERY = 1.0


class Writer(Worker):
    """Keeps the current game's rows, and any that are not saved, so that it can catch up after a fault."""

    def __init__(
        self,
        path: Path,
        resumed: Stored,
        on_saved: Callable[[int], None],
        on_health: Callable[[PartHealth], None],
        take_up: Callable[[Stored, int], bool],
    ) -> None:
        """`take_up` offers the table a journal that it did not start from, with the last `seq` that we have had."""
        super().__init__("storage")
        self._path, self._on_saved, self._on_health, self._take_up = path, on_saved, on_health, take_up
        self._inbox: queue.SimpleQueue[list[tuple[Recorded, float]]] = queue.SimpleQueue()
        self._journal: Journal | None = None
        self._health: PartHealth | None = None
        self._begin(resumed)

    def _begin(self, resumed: Stored) -> None:
        self._kept = [(row, time.time()) for row in resumed.rows]
        # The latest state of each game that has a row among those kept.
        self._matches = {m.start: m for m in (*resumed.match.shelved, resumed.match)} if resumed.match else {}
        # The last of our rows that the open journal has, and what to add to our numbers to get its own.
        self._saved = 0
        self._offset = 0
        self._announced = 0

    def save(self, saves: Sequence[Recorded]) -> None:
        """Never waits. Rows given together are committed together."""
        self._inbox.put([(save, time.time()) for save in saves])

    def wake(self) -> None:
        self._inbox.put([])

    def work(self) -> None:
        while True:
            last_round = self.stopping.is_set()
            while not self._inbox.empty():
                self._keep(self._inbox.get())
            self._catch_up()
            if last_round:
                return self._close()
            if not self.stopping.is_set():
                with suppress(queue.Empty):
                    self._keep(self._inbox.get(timeout=RETRY_EVERY))

    def _keep(self, saves: list[tuple[Recorded, float]]) -> None:
        self._kept += [(save.row, when) for save, when in saves]
        self._matches |= {save.row.game: save.match for save, _ in saves}

    def _catch_up(self) -> None:
        try:
            if self._journal is None or self._journal.is_gone():
                self._close()
                self._journal = Journal(self._path)
                self._join(self._journal.found)
            if unsaved := [(self._shifted(row), when) for row, when in self._kept[self._place(self._saved + 1) :]]:
                games = {row.game for row, _ in unsaved}
                matches = ((start + self._offset, match) for start, match in self._matches.items())
                self._journal.append(unsaved, {start: summary(match) for start, match in matches if start in games})
                self._saved = self._kept[-1][0].seq
            health: PartHealth = "ok"
        except StorageError as error:
            self._close()
            health = not_saving(error.fault)
        if health == "ok" and self._kept and self._kept[-1][0].seq != self._announced:
            last = self._kept[-1][0]
            self._announced = last.seq
            del self._kept[: self._place(last.replay_from)]
            self._matches = {start: match for start, match in self._matches.items() if start >= last.replay_from}
            self._on_saved(last.seq)
        if health != self._health:
            self._health = health
            self._on_health(health)

    def _place(self, seq: int) -> int:
        return bisect_left(self._kept, seq, key=lambda kept: kept[0].seq)

    def _join(self, found: Stored) -> None:
        if self._line_up(found.rows) or not found.match or self.stopping.is_set():
            return
        if self._take_up(found, self._kept[-1][0].seq if self._kept else 0):
            self._begin(found)
            self._saved = found.seq

    def _line_up(self, found: tuple[Row, ...]) -> bool:
        """Find where we left off. In a journal that is not the one we knew, our rows go after its own."""
        end = found[-1].seq if found else 0
        ours = [self._shifted(row) for row, _ in self._kept if row.seq + self._offset <= end]
        shared = min(len(ours), len(found))
        if shared and ours[-shared:] == list(found[-shared:]):
            self._saved = end - self._offset
            return True
        self._saved = 0
        self._offset = max(0, end + 1 - (self._kept[0][0].seq if self._kept else 1))
        return False

    def _shifted(self, row: Row) -> Row:
        by = self._offset
        return Row(row.seq + by, row.game + by, row.replay_from + by, row.entry)

    def _close(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None
