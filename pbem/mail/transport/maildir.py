"""Local Maildirs in place of mail servers: one folder for each address."""

import hashlib
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pbem.disk import sync
from pbem.errors import TryLater
from pbem.mail.read.headers import Headers
from pbem.mail.transport.base import Fetched, in_batches, largest_mail, sleep_until
from pbem.settings import Settings

_UNSAFE = re.compile(rb"[^a-z0-9@+_.'=-]|^\.")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LONGEST_NAME = 200
_LONGEST_HEAD = 2**18
_last_stamp = 0


def mailbox_of(settings: Settings, address: str) -> Path:
    """A folder directly under `settings.maildir`, whatever the address holds."""
    address = address.strip().lower()
    local, _, domain = settings.address.rpartition("@")
    if address.startswith(f"{local}+") and address.endswith(f"@{domain}"):
        address = settings.address
    name = _UNSAFE.sub(lambda char: b"%%%02x" % char[0][0], address.encode(errors="replace"))
    if not 0 < len(name) <= _LONGEST_NAME:
        name = name[:100] + b"%" + hashlib.sha256(name).hexdigest()[:32].encode()
    return Path(settings.maildir or f"{settings.data_dir}/mail") / name.decode()


def deliver(folder: Path, message: bytes) -> None:
    """Store the mail durably, under a name that sorts after those delivered before it."""
    _create(folder)
    draft = folder / "tmp" / _unique_name()
    try:
        with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(message)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(folder / "new" / draft.name)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    sync(folder / "new")


def _unique_name() -> str:
    global _last_stamp
    _last_stamp = max(_last_stamp + 1, time.time_ns() // 1000)  # The clock may stand or go back.
    seconds, micros = divmod(_last_stamp, 1_000_000)
    return f"{seconds:010}.M{micros:06}P{os.getpid()}R{os.urandom(4).hex()}.pbem"


def _create(folder: Path) -> None:
    if not all((folder / name).is_dir() for name in ("tmp", "new", "cur")):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for name in ("tmp", "new", "cur"):
            (folder / name).mkdir(0o700, exist_ok=True)
        sync(folder)
        sync(folder.parent)


def _trouble(folder: Path, error: OSError) -> TryLater:
    return TryLater(f"maildir {folder}: {error}. Check its permissions and the free space.")


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _trouble(folder, error) from None


class _Entry(NamedTuple):
    arrived: float
    name: str
    size: int
    path: Path


class MaildirInbox:
    def __init__(self, settings: Settings) -> None:
        self._folder = Path(settings.inbox or mailbox_of(settings, settings.address))
        self._largest = largest_mail(settings)
        self._stuck: set[Path] = set()  # Left behind by the last pass, and no reason to wake.

    def batches(self) -> Iterator[list[Fetched]]:
        self._stuck = set()
        errors: list[OSError] = []

        @contextmanager
        def sparing_the_rest(entry: _Entry) -> Iterator[None]:
            try:
                yield
            except OSError as error:
                if os.path.lexists(entry.path):  # Otherwise a mail reader has taken it.
                    self._stuck.add(entry.path)
                    errors.append(error)

        for batch in in_batches((entry, entry.size) for entry in self._entries()):
            mails = {}
            for entry in batch:
                with sparing_the_rest(entry):
                    mails[entry] = self._read(entry)
            if mails:
                yield list(mails.values())
            for entry in mails:
                with sparing_the_rest(entry):
                    self._move(entry)
        if errors:
            raise _trouble(self._folder, errors[0])

    def _entries(self) -> list[_Entry]:
        entries = []
        for folder in (self._folder / "new", self._folder / "cur"):
            with _explained(self._folder), suppress(FileNotFoundError), os.scandir(folder) as files:
                for file in files:
                    with suppress(FileNotFoundError):
                        if file.is_file() and not file.name.startswith("."):
                            stat = file.stat()
                            path = folder / file.name
                            entries.append(_Entry(stat.st_mtime, file.name, stat.st_size, path))
        return sorted(entries)

    def _read(self, entry: _Entry) -> Fetched:
        too_big = entry.size > self._largest
        raw = _head(entry.path) if too_big else entry.path.read_bytes()
        return Fetched(raw, entry.arrived, too_big)

    def _move(self, entry: _Entry) -> None:
        """No fsync: a move that a crash undoes only brings back a known duplicate."""
        processed = self._folder / ".Processed"
        _create(processed)
        target = processed / "cur" / entry.name
        entry.path.rename(target.with_name(_unique_name()) if target.exists() else target)

    def wait(self, seconds: float, interrupted: Callable[[], bool]) -> None:
        def has_news() -> bool:
            with suppress(TryLater):
                return any(entry.path not in self._stuck for entry in self._entries())
            return False

        sleep_until(time.monotonic() + seconds, lambda: interrupted() or has_news())

    def peek(self, header: str, value: str) -> bytes | None:
        for entry in reversed(self._entries()):
            with suppress(OSError):
                fields = Headers(_head(entry.path)).all(header.lower())
                if any(value.lower() in field.lower() for field in fields):
                    return entry.path.read_bytes()
        return None

    def waiting(self) -> int:
        return len(self._entries())

    def close(self) -> None:
        """Nothing is held open."""


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        start = file.read(_LONGEST_HEAD)
    blank = _BLANK_LINE.search(start)
    return start[: blank.end()] if blank else start


class MaildirOutbox:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def connect(self) -> None:
        folder = mailbox_of(self._settings, self._settings.address)
        with _explained(folder):
            _create(folder)

    def send(self, recipient: str, message: bytes) -> None:
        folder = mailbox_of(self._settings, recipient)
        with _explained(folder):
            deliver(folder, message)

    def close(self) -> None:
        """Nothing is held open."""
