"""Handing mails to the mail server. It never touches the database, so a thread can do it."""

from collections.abc import Callable
from typing import NamedTuple

from pbem.errors import TryLater
from pbem.mail.transport.base import Deferred, LoginRefused, Outbox, Rejected
from pbem.store.outbox import Outgoing
from pbem.store.receipts import Receipts

_MOST_DROPS = 3  # Broken connections in a row, after which the server counts as down.


class Parcel(NamedTuple):
    mail: Outgoing
    raw: bytes
    keeps_its_place: bool
    is_suspect: bool  # Mail to this recipient has failed before.


class Attempt(NamedTuple):
    mail: Outgoing
    error: Rejected | Deferred | TryLater | None = None  # A `TryLater` ends the round.


class Courier:
    def __init__(self, outbox: Outbox, receipts: Receipts, was_working: bool) -> None:
        self._outbox, self._receipts = outbox, receipts
        self._is_working = was_working
        self._drops = 0
        self.disk_fault: OSError | None = None  # Of a receipt. Nothing leaves after it.

    def close(self) -> None:
        self._outbox.close()

    def carry(self, parcels: list[Parcel], is_called_back: Callable[[], bool]) -> list[Attempt]:
        attempts: list[Attempt] = []
        put_off: set[str] = set()
        for parcel in parcels:
            if self.disk_fault or is_called_back():
                break
            if parcel.mail.recipient in put_off:
                continue
            try:
                self._receipts.reserve(parcel.mail, parcel.raw)
            except OSError as error:
                self.disk_fault = error
                break
            attempts.append(attempt := Attempt(parcel.mail, self._send(parcel)))
            if isinstance(attempt.error, TryLater):
                break
            if isinstance(attempt.error, Deferred) and parcel.keeps_its_place:
                put_off.add(parcel.mail.recipient)
        return attempts

    def _send(self, parcel: Parcel) -> Rejected | Deferred | TryLater | None:
        try:
            self._outbox.connect()
        except TryLater as error:  # No recipient can be the cause of this.
            return error
        try:
            self._outbox.send(parcel.mail.recipient, parcel.raw)
        except (Rejected, LoginRefused) as error:
            return error
        except Deferred as error:
            self._drops += error.dropped
            return error if self._drops < _MOST_DROPS else TryLater(str(error))
        except TryLater as error:
            # If mail to others has left since, the cause is the recipient, whatever is said.
            self._drops += 1
            is_culprit = parcel.is_suspect and self._is_working and self._drops < _MOST_DROPS
            return Deferred(str(error), dropped=False) if is_culprit else error
        try:
            self._receipts.add(parcel.mail, parcel.raw)
        except OSError as error:  # The mail has left, and the database may still record that.
            self.disk_fault = error
        self._is_working, self._drops = True, 0
        return None
