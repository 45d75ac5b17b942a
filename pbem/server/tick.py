"""One pass. Most find nothing to do, and then load none of the code for games and commands."""

import logging

from pbem.crashes import RULESET, any_marks
from pbem.engine import backups, outages
from pbem.errors import TryLater
from pbem.server.fetch import fetch_mail
from pbem.server.mailbox import OLD_MAIL
from pbem.server.server import Server

log = logging.getLogger(__name__)
_PATIENCE = 120  # How long a pass waits for another to end.


def tick(server: Server) -> None:
    """Make one pass, and then do what is slow and needs no mailbox. Raises `TryLater`."""
    try:
        make_pass(server)
    except TryLater:
        _do_slow_work(server)
        raise
    _do_slow_work(server)


def make_pass(server: Server) -> None:
    """Make one pass. It is safe to kill, and to run beside another. Raises `TryLater`."""
    with server.store.mail_lock(_PATIENCE) as is_alone:
        if not is_alone:
            log.info("Another pass is still running, so this one is left out.")
            return
        started = server.clock()
        caught_up = fetch_mail(server, started) if _is_idle(server) else None
        if not (caught_up and _is_idle(server)):
            from pbem.server.busy import busy_pass

            busy_pass(server, started, caught_up)


def _do_slow_work(server: Server) -> None:
    if server.store.games.thinking(server.clock()) or backups.is_due(server):
        from pbem.server.busy import slow_work

        slow_work(server, _PATIENCE)


def _is_idle(server: Server) -> bool:
    """Whether nothing is due and nothing is amiss. The hourly chores make a busy pass anyway."""
    store, now = server.store, server.clock()
    is_due = (
        store.inbox.in_state("new", 1)
        or store.outbox.in_state("queued")
        or store.games.due(server.play_time(now), 1)
        or store.agenda.due(now)
        or server.chores_due()
        or bool(store.meta.get(OLD_MAIL, int))
    )
    is_amiss = (
        store.alerts.all()
        or store.games.held()
        or store.inbox.in_state("aside", 1)
        or store.erasures.is_owed()
        or store.flush_fault
        or any(outages.current(server, side) for side in outages.SIDES)
        or any_marks(store.folder, RULESET)
        or server.may_be_full()
        or bool(store.meta.get("alert_command error", str))
    )
    return not (is_due or is_amiss)
