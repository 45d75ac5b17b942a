"""Emptying the outbox: in order for each recipient, within the limits, retrying with backoff."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from pbem.engine.app import App
from pbem.errors import TryLater
from pbem.mail.transport.base import Deferred, Outbox, OverQuota, Rejected
from pbem.mail.transport.choice import open_outbox
from pbem.server.server import Server
from pbem.store.outbox import Outgoing
from pbem.text.times import DAY, HOUR, MINUTE

if TYPE_CHECKING:
    from pbem.engine.transaction import Transaction

log = logging.getLogger(__name__)
_BACKOFF = (0, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR)
_MOST_ATTEMPTS = 125  # About five days.
_QUOTA_PAUSE = 30 * MINUTE
_MOST_DROPS = 3  # Broken connections in a row, after which the server counts as down.


def allowance(app: App) -> int | None:
    """How many mails may leave now; None for any number."""
    now, store, limits = app.clock(), app.store, app.settings.limits
    if now < (store.meta.get("send after", float) or 0) <= now + _QUOTA_PAUSE:
        return 0
    windows = ((limits.per_minute, MINUTE), (limits.per_day, DAY))
    left = [most - store.tallies.count("sent", now, window) for most, window in windows if most]
    return max(0, min(left)) if left else None


def due_mail(app: App) -> list[Outgoing]:
    """What may leave now. A mail that must wait holds back later ones to its recipient."""
    if (room := allowance(app)) == 0:
        return []
    now, waiting, due = app.clock(), set(), []
    for mail in app.store.outbox.in_state("queued"):
        if now < mail.due <= now + _BACKOFF[-1]:
            waiting.add(mail.recipient)
        elif mail.recipient not in waiting:
            due.append(mail)
    if room is not None and room < len(due):
        due = sorted(sorted(due, key=lambda mail: mail.priority)[:room])
    return due


class Sender:
    """Sends during one pass, on one connection that is opened only when it is needed."""

    def __init__(self, server: Server) -> None:
        self._app, self._store = server, server.store
        self._outbox: Outbox | None = None
        self._deferred: set[str] = set()
        self._drops = 0
        self.fault: TryLater | None = None

    def close(self) -> None:
        if self._outbox:
            self._outbox.close()

    def send_mail(self) -> None:
        """Failures are kept in `fault`, since incoming mail can still be worked."""
        while not (self.fault or self._app.stopping):
            due = [mail for mail in due_mail(self._app) if mail.recipient not in self._deferred]
            if not due:
                return
            try:
                for mail in due:
                    if mail.recipient not in self._deferred and not self._app.stopping:
                        self._send(mail)
            except TryLater as error:
                self.fault = error
            if str(self.fault or "") != (self._store.meta.get("send error", str) or ""):
                with self._store.work():
                    self._store.meta.put("send error", str(self.fault or ""))

    def _send(self, mail: Outgoing) -> None:
        store, now = self._store, self._app.clock()
        if (raw := store.outbox.raw(mail.id)) is None:
            return
        self._outbox = self._outbox or open_outbox(self._app.settings)
        try:
            self._outbox.send(mail.recipient, raw)
        except OverQuota:
            with store.work():
                store.meta.put("send after", now + _QUOTA_PAUSE)
            raise
        except Deferred as error:
            self._defer(mail, error)
        except Rejected as error:
            self._give_up(mail, str(error), error.bad_address)
        else:
            self._drops = 0
            self._mark_sent(mail)
            log.info("out %d to %s: sent %s", mail.id, mail.recipient, mail.subject)

    def _mark_sent(self, mail: Outgoing) -> None:
        app, store, limits = self._app, self._store, self._app.settings.limits
        with store.work():
            now = app.clock()
            store.outbox.mark_sent(mail.id)
            if limits.per_minute or limits.per_day:
                store.tallies.add("sent", now)
            game = store.games.find(mail.game) if mail.game else None
            if game and game.clock.mail == mail.id:
                store.games.set_clock(game.name, game.clock.mail_left(app.play_time(now)))

    def _defer(self, mail: Outgoing, error: Deferred) -> None:
        if mail.attempts + 1 >= _MOST_ATTEMPTS:
            self._give_up(mail, str(error), bad_address=False)
            return
        self._deferred.add(mail.recipient)
        due = self._app.clock() + _BACKOFF[min(mail.attempts, len(_BACKOFF) - 1)]
        with self._store.work():
            self._store.outbox.mark_unsent(mail.id, "queued", str(error), due)
        log.warning("out %d to %s: will be tried again: %s", mail.id, mail.recipient, error)
        self._drops += error.dropped
        if self._drops >= _MOST_DROPS:
            raise TryLater(str(error))

    def _give_up(self, mail: Outgoing, reason: str, bad_address: bool) -> None:
        from pbem.engine.alerts import alert
        from pbem.engine.delivery import mark_bounced
        from pbem.server.transact import transact

        def record(tx: Transaction) -> None:
            tx.store.outbox.mark_unsent(mail.id, "failed", reason)
            known = tx.store.people.get(mail.recipient).known
            if not known and mail.recipient not in tx.settings.gms:
                tx.store.outbox.withdraw(mail.id)  # Most likely a forged sender.
            elif bad_address:
                mark_bounced(tx, mail.recipient, reason)
            else:
                alert(tx, f"unsent:{mail.recipient}", f"Mail to {mail.recipient} failed: {reason}")

        transact(self._app, record)
        log.warning("out %d to %s: refused: %s", mail.id, mail.recipient, reason)
