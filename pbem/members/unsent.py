"""A person's mail, tokens, questions and alerts, when they move or leave."""

from pbem.engine import clocks
from pbem.engine.transaction import Transaction
from pbem.mail.compose import with_header
from pbem.store.outbox import Outgoing


def _unsent(tx: Transaction, address: str) -> list[Outgoing]:
    return [mail for mail in tx.store.outbox.unsent() if mail.recipient == address]


def _clear_alerts(tx: Transaction, address: str) -> None:
    for key in tx.store.alerts.all():
        if key.endswith(f":{address}"):
            tx.store.alerts.clear(key)


def move(tx: Transaction, old: str, new: str) -> None:
    """Redirect the person's unsent mail, and let them answer old mails from the new address."""
    store = tx.store
    for mail in _unsent(tx, old):
        if raw := store.outbox.raw(mail.id):
            store.outbox.rewrite(mail.id, with_header(raw, "To", new))
            store.outbox.redirect(mail.id, new)
    if new not in tx.settings.gms:  # No mail that went elsewhere may come to speak for a GM.
        store.tokens.move(old, new)
        store.questions.move(old, new)
    for key, text in store.alerts.all().items():
        if key.startswith("claim:") and key.endswith(f":{old}"):
            store.alerts.add(key.removesuffix(old) + new, text, tx.now)
    _clear_alerts(tx, old)


def leave(tx: Transaction, address: str) -> None:
    for mail in _unsent(tx, address):
        clocks.withdraw(tx, mail)
    for asked in tx.store.questions.put_to(address, tx.now):
        tx.store.questions.close(asked.id)
    tx.notices = [notice for notice in tx.notices if notice.address != address]
    _clear_alerts(tx, address)
