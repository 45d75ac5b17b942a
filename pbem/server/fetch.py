"""Moving mail from the mailbox into the database, and noting that the server is alive."""

import logging

from pbem.errors import TryLater
from pbem.mail.read.key import mail_key
from pbem.mail.transport.base import Fetched
from pbem.server.server import Server

log = logging.getLogger(__name__)


def fetch_mail(server: Server, started: float) -> bool:
    """Spool all waiting mail. False if some may be left, and then no game's clock runs."""
    fault = ""
    try:
        for batch in server.inbox.batches():
            _spool(server, batch)
            if server.stopping:
                break
    except TryLater as error:
        fault = str(error)
    with server.store.work():
        beat = server.heartbeat.next(started, server.longest_gap, fetched=not fault)
        server.store.meta.put("heartbeat", beat)
        server.store.meta.put("fetch error", fault)
    return not (fault or server.stopping)


def _spool(server: Server, batch: list[Fetched]) -> None:
    with server.store.work():
        now = server.clock()
        for mail in batch:
            key = mail_key(mail.raw)
            if not server.store.inbox.add(key, mail.raw, min(mail.arrived, now), mail.too_big):
                log.info("in  %s: a duplicate, ignored", key.hex()[:12])
