"""Putting a sound journal in the place of a damaged one, which is kept."""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from companion.faults.storage import DAMAGED, LEFTOVER_LOG
from companion.store.audit import damage
from companion.store.connection import StorageError, explained
from companion.store.folder import hand_over, sync
from companion.store.journal import load
from companion.store.rebuilding import Outcome, rebuild
from companion.store.salvage import salvage
from companion.store.wal import log_of


def needs_rescue(path: Path, most_replayed: int = -1) -> bool:
    """Raises `StorageError` for a journal that is out of reach for some other reason."""
    fault = load(path).fault
    if fault and fault not in (DAMAGED, LEFTOVER_LOG):
        raise StorageError(fault)
    return bool(fault or damage(path, most_replayed))


def rescue_journal(path: Path, keep: Path) -> list[Outcome]:
    """The old files go into the folder `keep`. Safe while the table runs. Raises `StorageError`."""
    with explained(path), tempfile.TemporaryDirectory(dir=path.parent, prefix=".rescue-") as scratch:
        new = Path(scratch) / path.name
        with closing(salvage(path, with_log=load(path).fault != LEFTOVER_LOG)) as found:
            outcomes = rebuild(found, new)
        hand_over(new, like=path.parent)
        # A link, since a running table would fill even a moment's gap with an empty journal.
        if path.exists():
            os.link(path, keep / path.name)
        for beside in (log_of(path), path.with_name(f"{path.name}-shm")):
            if beside.exists():
                beside.rename(keep / beside.name)
        sync(keep)
        new.replace(path)
        sync(path.parent)
    return outcomes
