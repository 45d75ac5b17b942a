"""What a pass does at set times: people's digests and vacations, and the server's tidying."""

from collections.abc import Callable
from functools import partial

from pbem.commands.grammar import quote_if_command
from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.engine.transaction import Transaction
from pbem.engine.vacations import begin_booked
from pbem.errors import TryLater
from pbem.lobbies.table import Lobbies
from pbem.notify.digest import send_digest
from pbem.server.mailbox import clear_processed
from pbem.server.server import Server
from pbem.server.transact import transact
from pbem.server.work import stop_if_machine_fault
from pbem.store.agenda import Errand
from pbem.store.outbox import Priority
from pbem.text.messages import joined, msg
from pbem.text.times import DAY, HOUR, seconds
from pbem.tournaments.table import Tournaments


def tidy(server: Server) -> None:
    retention = seconds(server.settings.retention)
    if _is_due(server, "pruned", min(HOUR, retention / 4)):
        _prune(server, retention)
    if _is_due(server, "cleared", DAY):
        _clear_processed(server)


def _is_due(server: Server, chore: str, interval: float) -> bool:
    return not 0 <= server.clock() - (server.store.meta.get(chore, float) or 0) < interval


def _prune(server: Server, retention: float) -> None:
    """Delete old rows, close stale open games and alerts, and retry stalled tournaments."""
    store, now = server.store, server.clock()
    with store.work():
        store.prune(now, retention)
        for mail in store.outbox.in_state("queued"):
            if mail.priority == Priority.OUTSIDER and mail.made < now - DAY:
                store.outbox.withdraw(mail.id)
        store.meta.put("pruned", now)
    if Lobbies(store).all() or store.alerts.all():
        from pbem.engine.delivery import clear_alerts
        from pbem.lobbies.lifecycle import close_stale
        from pbem.server.transact import transact

        transact(server, close_stale)
        transact(server, clear_alerts)
    for name in Tournaments(store).stalled():
        from pbem.server.transact import transact
        from pbem.tournaments.follow import retry_stalled

        transact(server, partial(retry_stalled, name=name))


def _clear_processed(server: Server) -> None:
    store, fault = server.store, None
    try:
        clear_processed(server)
    except TryLater as error:
        fault = str(error)
    with store.work():
        store.meta.put("cleared", server.clock())
        if not fault:
            store.alerts.clear("processed")
    if fault:
        from pbem.engine.alerts import alert
        from pbem.server.transact import transact

        text = msg("Old mail could not be deleted from the mailbox. That is tried again each day.")
        transact(server, partial(alert, key="processed", text=joined([text, fault])))


_JOBS: dict[Errand, Callable[[Transaction, str], None]] = {
    "digest": partial(send_digest, guard=quote_if_command),
    "vacation": begin_booked,
}
_FAILURES = {
    "digest": msg("Their digest could not be made."),
    "vacation": msg("Their vacation could not be begun."),
}


def run_errand(app: App, address: str, errand: Errand) -> None:
    """Run one errand. If it fails, the GMs are told and it is tried again in an hour."""

    def run(tx: Transaction) -> None:
        _JOBS[errand](tx, address)
        tx.store.alerts.clear(f"errand:{address}")

    def postpone(tx: Transaction, cause: str) -> None:
        tx.store.agenda.remove(address, errand)
        tx.store.agenda.add(address, errand, tx.now + HOUR)
        text = msg(
            "{address}: {failure} That is tried again each hour: {cause}",
            address=address,
            failure=_FAILURES[errand],
            cause=cause,
        )
        alert(tx, f"errand:{address}", text)

    try:
        transact(app, run)
    except Exception as error:
        stop_if_machine_fault(error)
        transact(app, partial(postpone, cause=repr(error)))
