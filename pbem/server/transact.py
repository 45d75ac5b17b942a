"""Running one job as a transaction, and posting its mail."""

from collections.abc import Callable
from typing import TypeVar

from pbem.commands.grammar import defuse
from pbem.engine.app import App
from pbem.engine.holds import Held, hold
from pbem.engine.notify import notify
from pbem.engine.transaction import Transaction

T = TypeVar("T")


def transact(app: App, job: Callable[[Transaction], T]) -> T:
    """Do all of the job or none of it, and commit. Of a damaged game only the hold is written."""
    with app.store.work():
        try:
            return attempt(app, job)
        except Held as error:
            held = error
    raise held


def attempt(app: App, job: Callable[[Transaction], T], salt: str = "") -> T:
    """The same, for a caller who holds `Store.work` and commits many jobs together."""
    tx = Transaction(app, salt)
    try:
        with tx.savepoint():
            result = job(tx)
            notify(tx, defuse)
            return result
    except Held as held:
        hold(tx, held)
        notify(tx, defuse)
        raise
