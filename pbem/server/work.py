"""Working spooled mail and due games, so that one failure never blocks the rest."""

import errno
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from pbem.engine.app import Office
from pbem.engine.commit import at_desk, run_unit
from pbem.engine.edits import Held, open_committed
from pbem.engine.transaction import Desk
from pbem.intake.answer import answer
from pbem.mail.read.incoming import read_mail
from pbem.store.queues import Received
from pbem.store.tokens import TOKEN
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


def work_batch(office: Office) -> None:
    """Work the oldest mails in one transaction. One that was in a crash is worked alone."""
    store = office.store
    with store.work():
        mails = store.inbox.in_state("new", _BATCH)
        if any(mail.suspect for mail in mails):
            mails = mails[:1]
            _warm_up(office)
        store.inbox.count_attempt(mails)
    worked: list[Received] = []
    try:
        with store.work():
            stop = time.monotonic() + _LONGEST_BATCH
            while len(worked) < len(mails) and (not worked or time.monotonic() < stop):
                worked.append(_work(office, mails[len(worked)]))
                store.inbox.settle(worked[-1])
            store.inbox.forgive(mails[len(worked) :])
    except (OSError, sqlite3.OperationalError):
        with suppress(OSError, sqlite3.OperationalError), store.work():
            store.inbox.forgive(mails)
        raise
    for mail in worked:
        log.info("in  %s from %s: %s", mail.key.hex()[:12], mail.sender or "nobody", mail.outcome)


@lru_cache(maxsize=1)
def _warm_up(office: Office) -> None:
    """Load and draw everything once, for nothing, before a crash can count against a mail.

    A first mail takes twenty times as long as the next, so kills from outside would mostly land
    in it, and get an innocent mail set aside.
    """

    def write_to_a_player(desk: Desk, name: str) -> None:
        match = open_committed(desk, name).match
        desk.letter(match.seats[match.to_move or 1].address or "", name)

    for name in office.store.games.one_of_each_ruleset():
        with suppress(Exception), office.store.step(keep=False):
            at_desk(office, partial(write_to_a_player, name=name))


def _work(office: Office, mail: Received) -> Received:
    if mail.attempts >= MOST_CRASHES:
        return _set_aside(office, mail, f"the server crashed on it {MOST_CRASHES} times")
    try:
        incoming = read_mail(office.store.inbox.raw(mail.id), office.settings.address)
        subject = TOKEN.sub("...", incoming.subject)[:120]
        mail = mail._replace(sender=incoming.sender, subject=subject)
        job = partial(answer, mail=incoming, arrived=mail.arrived, too_big=mail.too_big)
        outcome = TOKEN.sub("...", one_line(at_desk(office, job, salt=mail.key.hex())))
    except Held as held:
        return mail._replace(state="held", game=held.name, outcome=f"waits for {held.name}")
    except Exception as error:
        _stop_if_machine_fault(error)
        return _set_aside(office, mail, one_line(f"{type(error).__name__}: {error}")[:300])
    return mail._replace(state="done", outcome=outcome)


def _set_aside(office: Office, mail: Received, why: str) -> Received:
    text = (
        f"Mail {mail.key.hex()[:12]} from {mail.sender or 'an unread sender'} was set aside: "
        f'{why.rstrip(".")}. "pbem retry" works it again, and "pbem dismiss" gives it up.'
    )
    at_desk(office, lambda desk: desk.alert(f"aside:{mail.id}", text))
    return mail._replace(state="aside", outcome=f"set aside: {why}")


def work_game(office: Office, name: str, job: Callable[[Desk], object]) -> None:
    try:
        run_unit(office, job)
    except Held:
        return
    except Exception as error:
        _stop_if_machine_fault(error)
        text = f"The game {name} failed, and is tried again each hour: {error!r}"

        def postpone(desk: Desk) -> None:
            desk.listing(name).clock.shift(HOUR)
            desk.alert(f"failed:{name}", text)

        run_unit(office, postpone)
