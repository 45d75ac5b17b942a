"""Running one job as a transaction, and posting its mail."""

from collections.abc import Callable
from typing import TypeVar

from pbem.commands.grammar import quote_if_command
from pbem.engine.app import App
from pbem.engine.holds import Held, hold
from pbem.engine.transaction import Transaction
from pbem.features import FEATURES
from pbem.notify.posting import notify

T = TypeVar("T")


def transact(app: App, job: Callable[[Transaction], T]) -> T:
    """Do all of the job or none of it, and commit. If it raises `Held`, only the hold is stored."""
    with app.store.work():
        try:
            return attempt(app, job)
        except Held as error:
            held = error
    raise held


def attempt(app: App, job: Callable[[Transaction], T], salt: str = "") -> T:
    """Run a job as `transact` does, inside a `Store.work` that may commit many jobs together."""
    tx = Transaction(app, FEATURES, salt)
    try:
        with tx.savepoint():
            result = job(tx)
            _conclude(tx)
            return result
    except Held as held:
        hold(tx, held)
        notify(tx, quote_if_command)
        raise


def _conclude(tx: Transaction) -> None:
    """Let the features react and write the mail, again if that opened more games.

    An edited file that is opened then may show that its game has ended.
    """
    followed = None
    while followed != len(tx.games):
        for feature in tx.features:
            feature.games_changed(tx)
        followed = len(tx.games)
        notify(tx, quote_if_command)
