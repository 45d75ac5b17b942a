"""Processing stored mail and due games, so that one failure never blocks the rest."""

import errno
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from pbem.crashes import CrashMark
from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.engine.games import open_committed
from pbem.engine.holds import Held
from pbem.engine.notices import Notice
from pbem.engine.tokens import is_live
from pbem.engine.transaction import Transaction
from pbem.intake.answer import answer
from pbem.intake.arrival import Arrival
from pbem.mail.read.incoming import Incoming, read_mail
from pbem.rules.registry import first_use, ruleset
from pbem.server.mailbox import token_in
from pbem.server.transact import attempt, transact
from pbem.store.inbox import Received
from pbem.store.tokens import TOKEN
from pbem.text.messages import joined, msg
from pbem.text.names import one_line
from pbem.text.times import DAY, HOUR, MINUTE

log = logging.getLogger(__name__)
MOST_CRASHES = 3
_RETRIES = (15 * MINUTE, HOUR, 6 * HOUR, DAY)  # Of a mail that was set aside after crashes.
_SMALLEST_BATCH, _LARGEST_BATCH = 4, 50
_LONGEST_BATCH = 1.0  # Seconds for which other processes may be kept waiting.
_DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS, errno.EMFILE)


def stop_if_machine_fault(error: Exception) -> None:
    """Raise the error again if the disk is at fault, so that the pass stops and blames no mail."""
    if isinstance(error, sqlite3.OperationalError) or getattr(error, "errno", 0) in _DISK_TROUBLE:
        raise error
    log.debug("The failure in full:", exc_info=error)


def bring_back_mail(app: App) -> None:
    """Give each mail that was set aside after crashes one more try, once its time has come."""
    inbox, now = app.store.inbox, app.clock()
    if due := [mail for mail in inbox.in_state("aside") if mail.retry_at and mail.retry_at <= now]:
        with app.store.work():
            for mail in due:
                inbox.bring_back(mail, attempts=MOST_CRASHES - 1)


def work_batch(app: App) -> None:
    """Answer the oldest mails in one commit. One that was in a crash is processed alone.

    Batches shrink with the backlog, as the answers to the last one leave with no work beside them.
    """
    store = app.store
    if not (waiting := store.inbox.count("new")):
        return
    with store.work():
        mails = store.inbox.in_state("new", min(max(_SMALLEST_BATCH, waiting // 8), _LARGEST_BATCH))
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
    """Load and draw everything once, and discard it, before a crash can count against a mail.

    A first mail takes twenty times as long as the next, so kills from outside would mostly land
    in it, and get an innocent mail set aside. A game whose warming up has crashed is left out.
    """

    def write_to_a_player(tx: Transaction, name: str) -> None:
        match = open_committed(tx, name)
        tx.tell(match.seats[match.to_move or 1].address or "", name)

    for name, rules in app.store.games.one_of_each_ruleset():
        if (mark := CrashMark(app.store.folder, f"warm-up.{name}")).crashes:
            continue
        with suppress(Exception), app.store.savepoint(keep=False):
            ruleset(rules)
            with mark, first_use(rules):
                attempt(app, partial(write_to_a_player, name=name))


def _work(app: App, mail: Received) -> Received:
    if mail.attempts >= MOST_CRASHES:
        return _set_aside_after_crashes(app, mail)
    try:
        raw, settings = app.store.inbox.raw(mail.id), app.settings
        incoming = read_mail(raw, settings.address, settings.authserv_id)
        subject = TOKEN.sub("...", incoming.subject)[:120]
        mail = mail._replace(sender=incoming.sender, subject=subject)
        mail = _answer(app, mail, incoming)
    except Exception as error:
        stop_if_machine_fault(error)
        return _set_aside(app, mail, one_line(f"{type(error).__name__}: {error}")[:300])
    app.store.alerts.clear(f"aside:{mail.id}")
    return mail


def _answer(app: App, mail: Received, incoming: Incoming) -> Received:
    def arrival(tx: Transaction) -> Arrival:
        return Arrival(tx, incoming, mail.arrived, mail.too_big)

    try:
        outcome = attempt(app, lambda tx: answer(arrival(tx)), salt=mail.key.hex())
    except Held as error:
        held = error
    else:
        return mail._replace(state="done", outcome=TOKEN.sub("...", one_line(outcome)))
    kept = mail._replace(state="held", game=held.name, outcome=f"waits for {held.name}")
    earlier = [mail, *app.store.inbox.in_state("held")]
    if not any((each.sender, each.outcome) == (kept.sender, kept.outcome) for each in earlier):
        attempt(app, lambda tx: _say_it_is_kept(arrival(tx), held))
    return kept


def _say_it_is_kept(arrival: Arrival, held: Held) -> None:
    tx, token = arrival.tx, arrival.token
    if token and is_live(tx, token):
        kept = msg("Your mail is kept, and is answered when the game goes on. It costs no time.")
        text = joined([held.for_players, kept])
        notice = Notice(token.address, held.name, text, msg("Your mail is kept"))
        tx.answer(token.address, [notice], arrival.mail.message_id)


def _set_aside_after_crashes(app: App, mail: Received) -> Received:
    """Set aside a mail that kept crashing the server.

    The kills may have come from outside, so it is tried again later, and its player's clock waits.
    """
    is_safe_to_look = mail.attempts == MOST_CRASHES  # One more, and even looking has crashed.
    if is_safe_to_look and (token := token_in(app, app.store.inbox.raw(mail.id))):
        mail = mail._replace(sender=token.address)
    why = f"the server crashed on it {MOST_CRASHES + mail.retries} times"
    if mail.retries < len(_RETRIES):
        mail = mail._replace(retry_at=app.clock() + _RETRIES[mail.retries])
    else:
        app.store.alerts.clear(f"aside:{mail.id}")  # The GM hears that no more tries will come.
    return _set_aside(app, mail, why)


def _set_aside(app: App, mail: Received, why: str) -> Received:
    text = msg(
        'Mail {key} from {sender} was set aside: {why}. "pbem retry" works it again, and '
        '"pbem dismiss" gives it up.',
        key=mail.key.hex()[:12],
        sender=mail.sender or msg("an unread sender"),
        why=why.rstrip("."),
    )
    later = msg("It is also tried again by itself.") if mail.retry_at else None
    attempt(app, partial(alert, key=f"aside:{mail.id}", text=joined([text, later])))
    return mail._replace(state="aside", outcome=f"set aside: {why}")


def work_game(
    app: App, name: str, job: Callable[[Transaction], object], is_step: bool = True
) -> bool:
    """Run a job on one game. If it fails, the GMs are told and the game's clock gains an hour.

    Killing the process three times in a row counts as failing. If the job `is_step`, its success
    ends the alert about an earlier failure. Returns whether it succeeded.
    """

    def run(tx: Transaction) -> None:
        job(tx)
        if is_step:
            tx.store.alerts.clear(f"failed:{name}")

    mark = CrashMark(app.store.folder, f"{'step' if is_step else 'look'}.{name}")
    if mark.crashes >= MOST_CRASHES:
        transact(app, partial(_postpone, name=name, cause="it kills the process"))
        mark.clear()
        return False
    try:
        with mark:
            transact(app, run)
    except Held:
        return False
    except Exception as error:
        stop_if_machine_fault(error)
        transact(app, partial(_postpone, name=name, cause=repr(error)))
        return False
    return True


def _postpone(tx: Transaction, name: str, cause: str) -> None:
    tx.store.games.put(tx.listing(name).with_clocks(lambda clock: clock.shifted(HOUR)))
    tx.store.games.think_later(name, tx.now + HOUR)
    text = msg(
        "The game {game} failed, and is tried again each hour: {cause}", game=name, cause=cause
    )
    alert(tx, f"failed:{name}", text)
