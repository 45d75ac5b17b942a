"""Passes without end: IMAP IDLE between them, polling behind that, and backoff after faults."""

import logging
import signal
import sqlite3
import time

from pbem.engine.schedule import due_mail
from pbem.errors import TryLater
from pbem.mail.transport.base import GLANCE, sleep_until
from pbem.server.daily_backup import Background
from pbem.server.server import Server
from pbem.server.thinking import Thinker
from pbem.server.tick import make_pass
from pbem.text.times import seconds

log = logging.getLogger(__name__)
_LONGEST_BACKOFF = 300


def stop_on_signals(server: Server) -> None:
    def stop(_number: int, _frame: object) -> None:
        server.stopping = True

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)


def serve(server: Server) -> None:
    """Make passes until `server.stopping` is set, and finish the mail in hand."""
    log.info("Serving %s.", server.settings.address)
    thinker, backups = Thinker(server), Background(server)
    try:
        _loop(server, thinker, backups)
    finally:
        thinker.stop()
        backups.stop()
    log.info("Stopped.")


def _loop(server: Server, thinker: Thinker, backups: Background) -> None:
    poll = min(seconds(server.settings.poll), server.longest_gap / 2)
    failures = 0
    while not server.stopping:
        try:
            with server.watching_disk():
                thinker.step()
                backups.step()
                make_pass(server)
                failures = 0
                thinker.step()
            _wait(server, poll, thinker)
        except (TryLater, OSError, sqlite3.OperationalError) as error:
            pause = min(2**failures, poll, _LONGEST_BACKOFF)
            failures = min(failures + 1, 10)
            log.warning("%s Trying again in %d s.", str(error).rstrip(".") + ".", pause)
            sleep_until(time.monotonic() + pause, lambda: server.stopping)


def _wait(server: Server, poll: float, thinker: Thinker) -> None:
    """Wait until mail arrives, or a GM's command, the clock or a bot makes work."""
    store = server.store

    def has_work() -> bool:
        alarm = store.games.due(server.play_time(server.clock()), 1)
        mail = store.inbox.in_state("new", 1) or due_mail(server)
        errands = store.agenda.due(server.clock())
        return bool(server.stopping or alarm or mail or errands or thinker.has_work)

    if has_work():  # Mail that was just put off is not retried in a tight loop.
        sleep_until(time.monotonic() + GLANCE, lambda: server.stopping)
    server.inbox.wait(poll, has_work)
