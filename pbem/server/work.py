"""Working spooled mail and due games, so that one failure never blocks the rest."""

import errno
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.engine.games import open_committed
from pbem.engine.holds import Held
from pbem.engine.transaction import Transaction
from pbem.intake.answer import answer
from pbem.intake.arrival import Arrival
from pbem.mail.read.incoming import read_mail
from pbem.server.transact import attempt, transact
from pbem.store.inbox import Received
from pbem.store.tokens import TOKEN
from pbem.text.messages import msg
from pbem.text.names import one_line
from pbem.text.times import HOUR

log = logging.getLogger(__name__)
MOST_CRASHES = 3
_BATCH = 50
_LONGEST_BATCH = 1.0  # Seconds for which other processes may be kept waiting.
_DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS, errno.EMFILE)


def _stop_if_machine_fault(error: Exception) -> None:
    """A full or failing disk stops the pass, and blames no mail."""
    if isinstance(error, sqlite3.OperationalError) or getattr(error, "errno", 0) in _DISK_TROUBLE:
        raise error
    log.debug("The failure in full:", exc_info=error)


def work_batch(app: App) -> None:
    """Work the oldest mails in one transaction. One that was in a crash is worked alone."""
    store = app.store
    with store.work():
        mails = store.inbox.in_state("new", _BATCH)
        if any(mail.suspect for mail in mails):
            mails = mails[:1]
            _warm_up(app)
        store.inbox.count_attempt(mails)
    worked: list[Received] = []
    try:
        with store.work():
            stop = time.monotonic() + _LONGEST_BATCH
            while len(worked) < len(mails) and (not worked or time.monotonic() < stop):
                worked.append(_work(app, mails[len(worked)]))
                store.inbox.settle(worked[-1])
            store.inbox.forgive(mails[len(worked) :])
    except (OSError, sqlite3.OperationalError):
        with suppress(OSError, sqlite3.OperationalError), store.work():
            store.inbox.forgive(mails)
        raise
    for mail in worked:
        log.info("in  %s from %s: %s", mail.key.hex()[:12], mail.sender or "nobody", mail.outcome)


@lru_cache(maxsize=1)
def _warm_up(app: App) -> None:
    """Load and draw everything once, for nothing, before a crash can count against a mail.

    A first mail takes twenty times as long as the next, so kills from outside would mostly land
    in it, and get an innocent mail set aside.
    """

    def write_to_a_player(tx: Transaction, name: str) -> None:
        match = open_committed(tx, name)
        tx.tell(match.seats[match.to_move or 1].address or "", name)

    for name in app.store.games.one_of_each_ruleset():
        with suppress(Exception), app.store.savepoint(keep=False):
            attempt(app, partial(write_to_a_player, name=name))


def _work(app: App, mail: Received) -> Received:
    if mail.attempts >= MOST_CRASHES:
        return _set_aside(app, mail, f"the server crashed on it {MOST_CRASHES} times")
    try:
        incoming = read_mail(app.store.inbox.raw(mail.id), app.settings.address)
        subject = TOKEN.sub("...", incoming.subject)[:120]
        mail = mail._replace(sender=incoming.sender, subject=subject)

        def job(tx: Transaction) -> str:
            return answer(Arrival(tx, incoming, mail.arrived, mail.too_big))

        outcome = TOKEN.sub("...", one_line(attempt(app, job, salt=mail.key.hex())))
    except Held as held:
        return mail._replace(state="held", game=held.name, outcome=f"waits for {held.name}")
    except Exception as error:
        _stop_if_machine_fault(error)
        return _set_aside(app, mail, one_line(f"{type(error).__name__}: {error}")[:300])
    return mail._replace(state="done", outcome=outcome)


def _set_aside(app: App, mail: Received, why: str) -> Received:
    text = msg(
        'Mail {key} from {sender} was set aside: {why}. "pbem retry" works it again, and '
        '"pbem dismiss" gives it up.',
        key=mail.key.hex()[:12],
        sender=mail.sender or msg("an unread sender"),
        why=why.rstrip("."),
    )
    attempt(app, partial(alert, key=f"aside:{mail.id}", text=text))
    return mail._replace(state="aside", outcome=f"set aside: {why}")


def work_game(app: App, name: str, job: Callable[[Transaction], object]) -> None:
    try:
        transact(app, job)
    except Held:
        return
    except Exception as error:
        _stop_if_machine_fault(error)
        text = msg(
            "The game {game} failed, and is tried again each hour: {cause}",
            game=name,
            cause=repr(error),
        )

        def postpone(tx: Transaction) -> None:
            tx.store.games.set_clock(name, tx.listing(name).clock.shifted(HOUR))
            alert(tx, f"failed:{name}", text)

        transact(app, postpone)
