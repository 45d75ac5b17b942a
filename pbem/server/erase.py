"""The second half of `forget`: stored mail, kept copies, and the database's unused bytes.

It follows the command's commit, once the last mail has left. Each step can be done twice, and the
erasure stays on record until all are done, so the next pass finishes what a crash began.
"""

from email import message_from_bytes, policy
from functools import partial

from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.features import FEATURES
from pbem.mail.compose import plain_copy, with_header
from pbem.members.leaving import traces_of
from pbem.server.copies import erase_from_copies
from pbem.server.transact import attempt, transact
from pbem.store.erasures import Erasure
from pbem.store.store import Store
from pbem.text.messages import mapped, msg
from pbem.text.times import DAY
from pbem.text.traces import Traces

_LONGEST_WAIT = DAY  # For the last mail to leave.


def finish_erasures(app: App) -> bool:
    """Finish the erasures that are ready, and return whether none is left.

    If the disk is in the way, the GMs are told.
    """
    store = app.store
    try:
        for erasure in store.erasures.pending():
            with store.work():
                if erasure in store.erasures.pending() and _is_ripe(app, erasure):
                    _erase(app, erasure)
    except OSError as error:
        text = msg(
            "Someone who was forgotten is still in a file: {cause} Each pass tries again.",
            cause=f"{error.filename}: {error.strerror}.",
        )
        transact(app, partial(alert, key="erasure", text=text))
        return False
    with store.work_lock():
        return not store.erasures.pending() and store.erasures.wipe()


def _is_ripe(app: App, erasure: Erasure) -> bool:
    """Whether the erasure can be finished now.

    It waits for the last mail to leave, for unread mail, which may be theirs, and for game files,
    whose writing may keep a copy of the old one.
    """
    store = app.store
    is_fresh = abs(app.clock() - erasure.at) < _LONGEST_WAIT
    awaits_mail = is_fresh and store.outbox.has_queued(erasure.addresses[0])
    return not (awaits_mail or store.inbox.in_state("new", 1) or store.files.unflushed())


def _erase(app: App, erasure: Erasure) -> None:
    left = erase_from_copies(app, erasure, _erase_rows)
    traces = traces_of(app.store, FEATURES, erasure)
    _erase_rows(app.store, erasure)
    for path, cause in left.items():
        text = msg(
            "Someone who was forgotten may still be in the file {path}, which is left as it is. "
            '{cause} Edit or delete it, and then run "pbem dismiss".',
            path=traces.without_addresses(str(path)),
            cause=mapped(cause, traces.removed),
        )
        key = f"unerased:{traces.without_addresses(str(path))}"
        attempt(app, partial(alert, key=key, text=text))


def _erase_rows(store: Store, erasure: Erasure) -> None:
    traces = traces_of(store, FEATURES, erasure)
    for address in erasure.addresses:
        store.erasures.drop_rows_of(address)
    for mail in store.erasures.mails_with(traces):
        _reword_mail(store, mail, traces)
    store.digests.reword(traces.removed)
    store.questions.reword(traces.removed)
    store.erasures.remove(erasure)
    store.erasures.sweep(traces)
    store.alerts.clear("erasure")


def _reword_mail(store: Store, number: int, traces: Traces) -> None:
    """Take the person out of a mail to someone else. If it has yet to leave, it goes as text."""
    if (mail := store.outbox.find(number)) and mail.state == "sent" and not mail.game:
        store.outbox.withdraw(number)  # Such mails pass on people's own words.
        return
    raw, (head, text) = store.outbox.raw(number), store.outbox.remains(number)
    if head := store.outbox.head_of(raw) if raw else head:
        head = with_header(head, "Subject", _subject(head, traces))
        store.outbox.rewrite(number, plain_copy(head, traces.removed(text)))


def _subject(head: bytes, traces: Traces) -> str:
    return traces.removed(str(message_from_bytes(head, policy=policy.default)["Subject"]))
