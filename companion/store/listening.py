"""Where the table that runs on a state folder is listening, for commands that are run beside it."""

import fcntl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from companion.store.folder import write_whole

FILE = "listening.json"


class Listening(msgspec.Struct, frozen=True):
    host: str
    port: int
    code_by_flag: bool = False


@contextmanager
def announce(folder: Path, listening: Listening) -> Iterator[None]:
    """The file counts only while it is locked, so one that a power cut leaves behind misleads nobody."""
    with ExitStack() as stack:
        with suppress(OSError):  # A full card must not stop the table.
            write_whole(folder / FILE, msgspec.json.encode(listening))
            fcntl.flock(stack.enter_context((folder / FILE).open("rb")), fcntl.LOCK_EX)
        yield
        with suppress(OSError):
            (folder / FILE).unlink()


def running_table(folder: Path) -> Listening | None:
    with suppress(OSError, ValueError, msgspec.DecodeError), (folder / FILE).open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return msgspec.json.decode(file.read(), type=Listening)
    return None
