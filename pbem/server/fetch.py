"""Moving mail from the mailbox into the database, and noting that the server is alive."""

import logging
from functools import partial

from pbem.engine import outages
from pbem.errors import TryLater
from pbem.mail.read.key import mail_key
from pbem.mail.transport.base import Fetched, LoginRefused
from pbem.server.mailbox import begin_pass, note_filed, token_in
from pbem.server.server import Server

log = logging.getLogger(__name__)


def fetch_mail(server: Server, started: float) -> bool:
    """Store all waiting mail. Returns False if some may be left, and then no deadline passes."""
    is_paused = outages.paused_until(server, "fetch") is not None
    fault = None if is_paused else _empty_mailbox(server)
    fetched = not (is_paused or fault)
    with server.store.work():
        beat = server.heartbeat.next(started, server.longest_gap, fetched)
        server.store.meta.put("heartbeat", beat)
        if fault:
            outages.note_failure(server, "fetch", fault)
        elif fetched:
            outages.note_success(server, "fetch")
            server.store.alerts.clear("fetch")
    return fetched and not server.stopping


def _empty_mailbox(server: Server) -> TryLater | None:
    """Fetch all mail, and return any fault. One in the spam folder keeps no other mail waiting."""
    fault = None
    try:
        if rescued := server.inbox.rescue(lambda head: token_in(server, head) is not None):
            log.info("Mails taken out of the spam folder: %d.", rescued)
    except LoginRefused as error:
        return error
    except TryLater as error:
        fault = error
    try:
        for batch in server.inbox.batches(begin_pass(server), partial(note_filed, server)):
            _spool(server, batch)
            if server.stopping:
                break
    except TryLater as error:
        return error
    return fault


def _spool(server: Server, batch: list[Fetched]) -> None:
    from pbem.mail.read.trim import trimmed

    mails = [(mail_key(mail.raw), trimmed(mail.raw), mail) for mail in batch]  # Before the lock.
    with server.store.work():
        now = server.clock()
        for key, raw, mail in mails:
            if not server.store.inbox.add(key, raw, min(mail.arrived, now), mail.too_big):
                log.info("in  %s: a duplicate, ignored", key.hex()[:12])
