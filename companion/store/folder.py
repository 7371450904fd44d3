"""The state folder: one daemon at a time, and small files written so that a power cut cannot halve them."""

import fcntl
import itertools
import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from companion.faults.fault import Fault, FaultError

SERVICE_FOLDER = Path("/var/lib/wahoo")
# What reading damaged bytes can raise. Before msgspec 0.21 its errors were not `ValueError`s.
UNREADABLE = (OSError, ValueError, LookupError, TypeError, RecursionError, msgspec.DecodeError)

log = logging.getLogger(__name__)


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
    draft = path.with_name(f".{path.name}.{threading.get_native_id()}.new")  # Two at once must not share one.
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            hand_over(draft, like=path if path.exists() else path.parent)
            os.fsync(file.fileno())
        check(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def replace_small_file(path: Path, data: bytes, read: Callable[[bytes], object]) -> bool:
    """Whether it could be written. An old one that `read` finds damaged is kept."""
    try:
        if is_damaged(path, read):
            log.info("The damaged %s is kept in %s.", path.name, set_aside(path))
        write_whole(path, data)
    except OSError as error:
        log.warning("%s cannot be written (%s), so this setting lasts until a restart.", path, error)
        return False
    return True


def hand_over(path: Path, like: Path) -> None:
    """Under sudo, a file of root's would be closed to the service."""
    if os.geteuid() == 0:
        with suppress(OSError):  # Some file systems have no owners.
            os.chown(path, like.stat().st_uid, like.stat().st_gid)


def sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def is_damaged(path: Path, read: Callable[[bytes], object]) -> bool:
    """Whether a small file is there, and `read` cannot have it or make sense of it."""
    try:
        read(path.read_bytes())
    except UNREADABLE:
        return os.path.exists(path)
    return False


def new_keep(folder: Path) -> Path:
    """A new folder for damaged files: `damaged-1`, then `damaged-2`."""
    keep = next(path for n in itertools.count(1) if not os.path.lexists(path := folder / f"damaged-{n}"))
    keep.mkdir()
    hand_over(keep, like=folder)
    return keep


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, and say to which folder."""
    return path.rename(new_keep(path.parent) / path.name).parent
