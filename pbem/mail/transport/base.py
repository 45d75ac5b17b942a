"""What the server needs of a mailbox and of a way to send, and how either can fail."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol, TypeVar

from pbem.errors import PbemError, TryLater
from pbem.settings import Settings

BATCH_MAILS = 100
BATCH_BYTES = 20 * 2**20
GLANCE = 0.25  # Seconds between looks at `interrupted`.

T = TypeVar("T")


class Fetched(NamedTuple):
    raw: bytes  # Only the headers, if the mail is too big.
    arrived: float
    too_big: bool


class Rejected(PbemError):
    """This mail will never be accepted. With `bad_address`, nor will any to its recipient."""

    def __init__(self, reason: str, bad_address: bool) -> None:
        super().__init__(reason)
        self.reason = reason
        self.bad_address = bad_address


class Deferred(PbemError):
    """This mail should be tried again. With `dropped`, it may have arrived all the same."""

    def __init__(self, reason: str, dropped: bool) -> None:
        super().__init__(reason)
        self.reason = reason
        self.dropped = dropped


class OverQuota(TryLater):
    """The provider takes no more mail from us for now."""


class Inbox(Protocol):
    """Every failure is a `TryLater`."""

    def batches(self) -> Iterator[list[Fetched]]:
        """The waiting mail, oldest first. Asking for more moves the last batch out of the inbox.

        Mail that cannot be fetched or moved holds up no other, and is reported at the end.
        """

    def wait(self, seconds: float, interrupted: Callable[[], bool]) -> None:
        """Return when there is mail, on interruption, or after that long.

        Mail that the last pass could not clear does not count. A failure only makes this sleep;
        the next pass reports it.
        """

    def peek(self, header: str, value: str) -> bytes | None:
        """The newest waiting mail with that text in that header. Nothing is moved."""

    def waiting(self) -> int: ...

    def close(self) -> None: ...


class Outbox(Protocol):
    def connect(self) -> None:
        """Log in without sending, or raise `TryLater`."""

    def send(self, recipient: str, message: bytes) -> None:
        """Hand over one mail, or raise `Rejected`, `Deferred`, `OverQuota` or `TryLater`."""

    def close(self) -> None: ...


def largest_mail(settings: Settings) -> int:
    return settings.limits.mail_mb * 2**20


def in_batches(sizes: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    batch: list[T] = []
    total = 0
    for mail, size in sizes:
        if batch and (len(batch) == BATCH_MAILS or total + size > BATCH_BYTES):
            yield batch
            batch, total = [], 0
        batch.append(mail)
        total += size
    if batch:
        yield batch


def sleep_until(deadline: float, interrupted: Callable[[], bool]) -> None:
    while (left := deadline - time.monotonic()) > 0 and not interrupted():
        time.sleep(min(left, GLANCE))
