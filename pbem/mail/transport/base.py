"""Define the inbox and outbox that every transport provides, and how they can fail."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol, TypeVar

from pbem.errors import PbemError, TryLater
from pbem.mail.read.headers import Headers
from pbem.mail.read.key import head_key
from pbem.settings import Settings

BATCH_MAILS = 100
BATCH_BYTES = 20 * 2**20
LONGEST_HEAD = 2**17  # The most that is read of a mail when only its headers are wanted.
RECENT_MAILS = 30  # How many `peek` looks at.
_ALWAYS_FITS = 2**20
GLANCE = 0.25  # Seconds between looks at `interrupted`.

T = TypeVar("T")


class Fetched(NamedTuple):
    raw: bytes  # Only the headers, if the mail is too big.
    arrived: float
    too_big: bool


class Cutoff(NamedTuple):
    """Mail that arrived before `time` is old and is left alone, unless `is_ours` claims it."""

    time: float
    is_ours: Callable[[bytes, float], bool]  # It is given the headers and the time of arrival.


class Census(NamedTuple):
    """How many mails the inbox holds."""

    waiting: int
    old: int


class Filed(NamedTuple):
    """A record of where we put a mail in the processed folder, so that only it is deleted.

    A copy of the mail has another place, and another mail in the same place has another mark.
    """

    place: str  # A UID, or a file's name.
    mark: bytes


def filed_at(place: object, raw: bytes, validity: str = "") -> Filed:
    """Make the record from a mail or its headers. `validity` is the folder's UIDVALIDITY."""
    return Filed(str(place), head_key(raw[:LONGEST_HEAD]) + validity.encode())


OnFiled = Callable[[list[Filed]], None]


class Rejected(PbemError):
    """The recipient's address is dead. No other refusal is final."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Deferred(PbemError):
    """This mail should be tried again. With `dropped`, it may have arrived all the same."""

    def __init__(self, reason: str, dropped: bool) -> None:
        super().__init__(reason)
        self.reason = reason
        self.dropped = dropped


class OverQuota(TryLater):
    """A limit or block on our account: the provider takes no more mail from us for now."""


class LoginRefused(TryLater):
    """The server turned the login down. Trying again soon invites a lock-out."""


class Inbox(Protocol):
    """A mailbox from which mail is fetched. Every failure is raised as `TryLater`."""

    def batches(self, cutoff: Cutoff, on_filed: OnFiled) -> Iterator[list[Fetched]]:
        """Yield the waiting mail, oldest first. Asking for more files the last batch away.

        `on_filed` is told where the moved mail is now, if that is known for certain. Old mail
        stays as it is, and is not read again, even by a later process.
        Mail that cannot be fetched or moved holds up no other, and is reported at the end.
        """

    def wait(self, seconds: float, interrupted: Callable[[], bool]) -> None:
        """Return when there is mail, on interruption, or after that long.

        Mail that the last pass left behind does not count. A failure only makes this sleep;
        the next pass reports it.
        """

    def rescue(self, is_ours: Callable[[bytes], bool]) -> int:
        """Move mail whose headers `is_ours` accepts from the spam folders to the inbox; count it.

        Other spam stays as it is, and is not shown again, even to a later process. A folder or
        mail that cannot be read holds up no other, and is reported at the end.
        """

    def clear_processed(self, filed: list[Filed]) -> None:
        """Delete those of these mails that are still where they were put, and nothing else."""

    def junk_folders(self) -> list[str]:
        """Return the spam folders that exist."""

    def peek(self, header: str, value: str, junk_folder: str | None = None) -> bytes | None:
        """Return the headers of a recent mail with that text in that header. Nothing is moved."""

    def put_away(self, header: str, value: str) -> list[Filed]:
        """Move the recent mails with that text in that header, as a pass moves what it has read."""

    def census(self, cutoff: Cutoff) -> Census:
        """Count the mail in the inbox. Nothing is moved."""

    def close(self) -> None: ...


class Outbox(Protocol):
    def connect(self) -> None:
        """Log in without sending, or raise `TryLater`."""

    def send(self, recipient: str, message: bytes) -> None:
        """Hand over one mail, or raise `Rejected`, `Deferred`, `OverQuota` or `TryLater`."""

    def close(self) -> None: ...


def in_batches(sizes: Iterable[tuple[T, int]], settings: Settings) -> Iterator[dict[T, bool]]:
    """Group mails by their sizes, and say of each whether it is too big to be fetched whole."""
    batch: dict[T, bool] = {}
    total, room = 0, _room(settings)
    for mail, size in sizes:
        if batch and (len(batch) == BATCH_MAILS or total + size > min(room, BATCH_BYTES)):
            yield batch
            batch, total, room = {}, 0, _room(settings)
        batch[mail] = size > min(room, settings.limits.mail_mb * 2**20)
        total += LONGEST_HEAD if batch[mail] else size
    if batch:
        yield batch


def _room(settings: Settings) -> int:
    """Return how many bytes of mail the disk can take at once, as the database writes it twice.

    Ordinary mail always counts as fitting: a full disk must make it wait, not turn it away.
    """
    try:
        disk = os.statvfs(settings.data_dir)
    except OSError:
        return sys.maxsize
    return max(_ALWAYS_FITS, disk.f_bavail * disk.f_frsize // 4)


def has_header(head: bytes, header: str, value: str) -> bool:
    return any(value.lower() in field.lower() for field in Headers(head).all(header.lower()))


def sleep_until(deadline: float, interrupted: Callable[[], bool]) -> None:
    while (left := deadline - time.monotonic()) > 0 and not interrupted():
        time.sleep(min(left, GLANCE))
