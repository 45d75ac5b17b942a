"""What a pass does at set times: people's digests and vacations, and the server's tidying."""

import logging
from collections.abc import Callable
from functools import partial

from pbem.commands.grammar import quote_if_command
from pbem.engine.alerts import alert, alert_while
from pbem.engine.delivery import clear_alerts
from pbem.engine.transaction import Transaction
from pbem.engine.vacations import begin_booked
from pbem.errors import TryLater
from pbem.features import FEATURES
from pbem.notify.digest import send_digest
from pbem.server.mailbox import OLD_MAIL, clear_processed
from pbem.server.room import warn_of_little_room
from pbem.server.server import Server
from pbem.server.transact import attempt, transact
from pbem.server.work import stop_if_machine_fault
from pbem.store.agenda import Errand
from pbem.store.outbox import Priority
from pbem.text.messages import joined, msg, plural
from pbem.text.times import DAY, HOUR, seconds

log = logging.getLogger(__name__)


def tidy(server: Server) -> None:
    if old := server.store.meta.get(OLD_MAIL, int):
        transact(server, partial(_tell_of_old_mail, count=old))
    due = server.chores_due()
    if "pruned" in due:
        _prune(server)
    if "cleared" in due:
        _clear_processed(server)


def _tell_of_old_mail(tx: Transaction, count: int) -> None:
    """Mail the GMs about the old mail. It is no alert, as `status` need not go on showing it."""
    text = plural(
        "The inbox holds {n} mail from over a day before the server's first pass. It stays where "
        "it is, and is not answered. All later mail is read and moved, and in time deleted, so "
        "use this mailbox for nothing else.",
        "The inbox holds {n} mails from over a day before the server's first pass. They stay where "
        "they are, and are not answered. All later mail is read and moved, and in time deleted, so "
        "use this mailbox for nothing else.",
        count,
    )
    log.warning("%s", text)
    tx.tell_gms(text, msg("The mailbox was not empty"))
    tx.store.meta.put(OLD_MAIL, 0)


def _prune(server: Server) -> None:
    """Delete old rows and alerts, and give each feature its hourly turn."""
    store, now = server.store, server.clock()
    with store.work():
        store.prune(now, seconds(server.settings.retention))
        for mail in store.outbox.in_state("queued"):
            if mail.priority == Priority.OUTSIDER and mail.made < now - DAY:
                store.outbox.withdraw(mail.id)
        store.meta.put("pruned", now)
    for job in (clear_alerts, warn_of_little_room, *(feature.tidy for feature in FEATURES)):
        transact(server, job)


def _clear_processed(server: Server) -> None:
    text = None
    try:
        clear_processed(server)
    except TryLater as error:
        failed = msg(
            "Old mail could not be deleted from the mailbox. That is tried again each day."
        )
        text = joined([failed, str(error)])
    with server.store.work():
        server.store.meta.put("cleared", server.clock())
        attempt(server, partial(alert_while, key="processed", text=text))


_JOBS: dict[Errand, Callable[[Transaction, str], None]] = {
    "digest": partial(send_digest, guard=quote_if_command),
    "vacation": begin_booked,
}
_FAILURES = {
    "digest": msg("Their digest could not be made."),
    "vacation": msg("Their vacation could not be begun."),
}


def run_errands(server: Server, kind: Errand) -> None:
    """Run the due errands of one kind. If one fails, the GMs are told and it waits an hour."""
    for address, errand in server.store.agenda.due(server.clock()):
        if errand == kind and not server.stopping:
            try:
                transact(server, partial(_run, address=address, errand=errand))
            except Exception as error:
                stop_if_machine_fault(error)
                transact(server, partial(_postpone, address=address, errand=errand, error=error))


def _run(tx: Transaction, address: str, errand: Errand) -> None:
    _JOBS[errand](tx, address)
    tx.store.alerts.clear(f"errand:{address}")


def _postpone(tx: Transaction, address: str, errand: Errand, error: Exception) -> None:
    tx.store.agenda.remove(address, errand)
    tx.store.agenda.add(address, errand, tx.now + HOUR)
    text = msg(
        "{address}: {failure} That is tried again each hour: {cause}",
        address=address,
        failure=_FAILURES[errand],
        cause=repr(error),
    )
    alert(tx, f"errand:{address}", text)
