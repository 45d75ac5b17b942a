"""Durable files and locks."""

import errno
import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from pbem.errors import BadInput

UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS)
_databases: list[Path] = []  # Once for each time that it is open in this process.


def reserve_database(path: Path) -> Callable[[], None]:
    """Create the file with mode 0600 if it is missing, and leave it to SQLite until released.

    Closing any descriptor of a file drops all of the process's POSIX locks on it. SQLite would
    then write as if it still held them, and corrupt the database.
    """
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600))
    _databases.append(real := path.resolve())
    return partial(_databases.remove, real)


def refuse_database(path: Path) -> None:
    """Raise `BadInput` if this is a database's file under any name. Call it before opening."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return
    for name in (f"{each}{ending}" for each in _databases for ending in ("", "-wal", "-shm")):
        with suppress(OSError):
            if os.path.samestat(found, Path(name).stat()):
                raise BadInput(f"{path} is the server's database. Name another file.")


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def replace_file(path: Path, data: bytes) -> None:
    """Write a file with mode 0600 that is never seen half done. Sync its folder afterwards."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(data)
            file.flush()
            flush_to_drive(file.fileno())
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise


def lack_of_room(folder: Path, size: int) -> OSError | None:
    """Why the disk does not take so many bytes there. Only writing shows a quota or a limit."""
    try:
        with TemporaryFile(dir=folder) as file:
            file.write(os.urandom(size))  # Zeros would be compressed away.
    except OSError as error:
        return error if error.errno in UNWRITABLE else None
    return None


def flush_to_drive(descriptor: int) -> None:
    """Make a file's writes survive a power cut. On macOS, fsync stops at the drive's cache."""
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):  # Network and foreign file systems lack it.
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        flush_to_drive(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def locked(path: Path, patience: float | None = None) -> Iterator[bool]:
    """Hold a lock that dies with the process. Yields False if `patience` seconds did not get it.

    This is flock itself, as importing the filelock package adds about 90 ms to every cron pass.
    """
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if patience is None:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield patience is None or _lock_within(descriptor, patience)
    finally:
        os.close(descriptor)


def _lock_within(descriptor: int, patience: float) -> bool:
    give_up = time.monotonic() + patience
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= give_up:
                return False
            time.sleep(0.05)
        else:
            return True
