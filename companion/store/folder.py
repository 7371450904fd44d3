"""The state folder: one daemon at a time, and small files written so that a power cut cannot halve them."""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.faults.fault import Fault, FaultError

SERVICE_FOLDER = Path("/var/lib/wahoo")


class InUseError(FaultError):
    pass


def default_folder(sim: bool) -> Path:
    """The virtual table has a folder of its own, so that trying it never disturbs a real game."""
    if not sim and SERVICE_FOLDER.exists():
        return SERVICE_FOLDER
    home = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return home / ("wahoo-sim" if sim else "wahoo")


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Hold the folder against a second daemon. One that cannot be made is the journal's fault to report."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except OSError:
        descriptor = None
    try:
        if descriptor is not None:
            try:
                # On the folder itself, as that works on a read-only card too.
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                cause = f"Another wahoo is already running on {folder}"
                raise InUseError(
                    Fault("folder-in-use", cause, "stop it, or give this one its own --state-dir")
                ) from None
        yield
    finally:
        if descriptor is not None:
            os.close(descriptor)


def write_whole(path: Path, data: bytes, mode: int = 0o600, check: Callable[[Path], object] = id) -> None:
    """Replace a file in one step, once `check` has passed the new one."""
    draft = path.with_name(f".{path.name}.new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            if os.geteuid() == 0:
                # Under sudo, a file of root's would be closed to the service.
                owner = (path if path.exists() else path.parent).stat()
                with suppress(OSError):  # Some file systems have no owners.
                    os.fchown(file.fileno(), owner.st_uid, owner.st_gid)
            os.fsync(file.fileno())
        check(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    descriptor = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
