"""A background thread whose death the daemon will notice."""

import logging
import threading
from abc import ABC, abstractmethod

log = logging.getLogger(__name__)


class Worker(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self.stopping = threading.Event()
        self.died = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    @abstractmethod
    def work(self) -> None:
        """Runs in the thread until `stopping` is set."""

    def wake(self) -> None:  # noqa: B027
        """Get `work` to look at `stopping`, if it waits on anything else."""

    def start(self) -> None:
        self._thread.start()

    def stop(self, patience: float = 5.0) -> None:
        self.stopping.set()
        self.wake()
        if self._thread.is_alive():
            self._thread.join(patience)

    def _run(self) -> None:
        try:
            self.work()
        except Exception:
            log.exception("The %s thread failed.", self.name)
        self.died = not self.stopping.is_set()
