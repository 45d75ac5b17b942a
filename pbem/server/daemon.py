"""Passes without end: IMAP IDLE between them, polling behind that, and backoff after faults."""

import logging
import signal
import sqlite3
import time

from pbem.engine.schedule import due_mail
from pbem.errors import TryLater
from pbem.mail.transport.base import GLANCE, sleep_until
from pbem.server.server import Server
from pbem.server.tick import tick
from pbem.text.times import seconds

log = logging.getLogger(__name__)
_LONGEST_BACKOFF = 300


def stop_on_signals(server: Server) -> None:
    def stop(_number: int, _frame: object) -> None:
        server.stopping = True

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)


def serve(server: Server) -> None:
    """Returns once `server.stopping` is set, with the mail in hand finished."""
    poll = min(seconds(server.settings.poll), server.longest_gap / 2)
    failures = 0
    log.info("Serving %s.", server.settings.address)
    while not server.stopping:
        try:
            tick(server)
            failures = 0
            _wait(server, poll)
        except (TryLater, OSError, sqlite3.OperationalError) as error:
            pause = min(2**failures, poll, _LONGEST_BACKOFF)
            failures = min(failures + 1, 10)
            log.warning("%s Trying again in %d s.", str(error).rstrip(".") + ".", pause)
            sleep_until(time.monotonic() + pause, lambda: server.stopping)
    log.info("Stopped.")


def _wait(server: Server, poll: float) -> None:
    """Until mail arrives, or a GM's command or the clock makes work."""
    store = server.store

    def has_work() -> bool:
        alarm = store.games.due(server.play_time(server.clock()), 1)
        return bool(server.stopping or alarm or store.inbox.in_state("new", 1) or due_mail(server))

    if has_work():  # Mail that was just put off is not retried in a tight loop.
        sleep_until(time.monotonic() + GLANCE, lambda: server.stopping)
    server.inbox.wait(poll, has_work)
