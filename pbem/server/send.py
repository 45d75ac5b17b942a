"""Emptying the outbox: choose what is due, give it to the courier, and record how it went."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Self

from pbem.engine import delivery, outages
from pbem.engine.schedule import due_mail, keeps_its_place
from pbem.engine.transaction import Transaction
from pbem.errors import TryLater
from pbem.mail.transport.base import Deferred, Rejected
from pbem.mail.transport.choice import open_outbox
from pbem.server.courier import Attempt, Courier, Parcel
from pbem.server.server import Server
from pbem.server.transact import transact

log = logging.getLogger(__name__)
_MOST_AT_ONCE = 200


class Sender:
    """Sends during one pass, on one connection that is opened only when it is needed.

    A failure of the mail server is kept in `fault`, since incoming mail can still be worked.
    """

    def __init__(self, server: Server) -> None:
        self._server, self._store = server, server.store
        self._receipts = server.receipts
        self._courier: Courier | None = None
        self._tried: set[int] = set()
        self._is_failing = False
        self.fault: TryLater | None = None

    def __enter__(self) -> Self:
        """Record the mail that a killed pass had sent."""
        self._record([Attempt(mail) for mail in self._receipts.unrecorded(self._store.outbox)])
        return self

    def __exit__(self, *_: object) -> None:
        if self._courier:
            self._courier.close()

    def send_mail(self) -> None:
        while parcels := self._take_due():
            self._end_round(self._carry(parcels))
        if outages.current(self._server, "send") and not self._store.outbox.in_state("queued"):
            with self._store.work():  # With nothing to send, nothing could show that it is over.
                outages.note_success(self._server, "send")

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Send what is due now while the block runs, since SMTP is mostly waiting."""
        if not (self._server.settings.smtp and (parcels := self._take_due())):
            self.send_mail()
            yield
            return
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as thread:
            attempts = thread.submit(self._carry, parcels)
            try:
                yield
                self._end_round(attempts.result())
            except BaseException:
                self._is_failing = True  # What has left is in the receipts, for the next pass.
                raise

    def _take_due(self) -> list[Parcel]:
        if self.fault or self._server.stopping:
            return []
        now, outbox = self._server.clock(), self._store.outbox
        due = due_mail(self._server, self._tried)[:_MOST_AT_ONCE]
        if due and not self._courier:
            was_working = outages.current(self._server, "send") is None
            transport = open_outbox(self._server.settings, lambda: self._server.stopping)
            self._courier = Courier(transport, self._receipts, was_working)
        suspects = outbox.refused_recipients()
        return [
            Parcel(mail, raw, keeps_its_place(mail, now), mail.recipient in suspects)
            for mail in due
            if (raw := outbox.raw(mail.id))
        ]

    def _carry(self, parcels: list[Parcel]) -> list[Attempt]:
        assert self._courier
        return self._courier.carry(parcels, lambda: self._server.stopping or self._is_failing)

    def _end_round(self, attempts: list[Attempt]) -> None:
        self._record(attempts)
        if self._courier and self._courier.disk_fault:
            raise self._courier.disk_fault

    def _record(self, attempts: list[Attempt]) -> None:
        if not attempts:
            return
        transact(self._server, partial(_record, attempts=attempts))
        self._receipts.clear()
        for mail, error in attempts:
            if error is None:
                log.info("out %d to %s: sent %s", mail.id, mail.recipient, mail.subject)
            elif isinstance(error, TryLater):
                self.fault = error
            else:
                self._tried.add(mail.id)
                log.warning("out %d to %s: not sent: %s", mail.id, mail.recipient, error)


def _record(tx: Transaction, attempts: list[Attempt]) -> None:
    if any(error is None for _, error in attempts) and not outages.paused_until(tx.app, "send"):
        delivery.note_sending_works(tx)
    for mail, error in attempts:
        match error:
            case None:
                delivery.note_sent(tx, mail)
            case Rejected():
                delivery.note_dead(tx, mail, str(error))
            case Deferred():
                delivery.note_deferred(tx, mail, str(error))
            case TryLater():
                tx.store.outbox.mark_unsent(mail.id, "queued", str(error))
                outages.note_failure(tx.app, "send", error)
    delivery.clear_alerts(tx)
