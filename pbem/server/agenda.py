"""Running the agenda: digests, and vacations that were booked ahead."""

from collections.abc import Callable
from functools import partial

from pbem.commands.grammar import quote_if_command
from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.engine.transaction import Transaction
from pbem.engine.vacations import begin_booked
from pbem.notify.digest import send_digest
from pbem.server.transact import transact
from pbem.server.work import stop_if_machine_fault
from pbem.store.agenda import Errand
from pbem.text.messages import msg
from pbem.text.times import HOUR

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
