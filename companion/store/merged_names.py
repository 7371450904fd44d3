"""The spellings that the family has said are one person. Games keep the names that they were played under."""

import threading
from pathlib import Path

import msgspec

from companion.games.scorebook import Merges, merged, parted, person_key
from companion.rules import IllegalError
from companion.store.folder import UNREADABLE, replace_small_file

FILE = "names.json"


class _Stored(msgspec.Struct):
    """A stored format: fields may be added, with defaults, never changed."""

    # Each spelling, and the one that it counts under.
    merged: Merges


def read_merges(data: bytes) -> Merges:
    """Raises one of `UNREADABLE`."""
    merges: Merges = {}
    for name, into in msgspec.json.decode(data, type=_Stored).merged.items():
        if person_key(name, merges) == person_key(into, merges):
            raise ValueError("It merges a name into itself.")
        merges[name] = into
    return merges


class MergedNames:
    """Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self._path, self._writing = folder / FILE, threading.Lock()

    def read(self) -> Merges:
        try:
            return read_merges(self._path.read_bytes())
        except UNREADABLE:
            return {}

    def merge(self, name: str, into: str) -> None:
        with self._writing:
            self._write(merged(self.read(), name, into))

    def part(self, name: str) -> None:
        with self._writing:
            self._write(parted(self.read(), name))

    def _write(self, merges: Merges) -> None:
        if not replace_small_file(self._path, msgspec.json.encode(_Stored(merges)), read_merges):
            raise IllegalError("The names are unchanged, as the card cannot be written to.")
