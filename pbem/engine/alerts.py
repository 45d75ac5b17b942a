"""Telling the GMs that something needs a person."""

import logging

from pbem.engine.transaction import Transaction
from pbem.text.messages import msg

log = logging.getLogger(__name__)


def alert(tx: Transaction, key: str, text: str) -> None:
    """Mail the GMs, unless an alert with this key already stands. `status` shows it meanwhile."""
    if tx.store.alerts.add(key, text, tx.now):
        log.warning("%s", text)
        tx.tell_gms(text, msg("Something needs the GM"))


def alert_while(tx: Transaction, key: str, text: str | None) -> None:
    """Raise the alert if there is a text, and otherwise end it."""
    if text:
        alert(tx, key, text)
    else:
        tx.store.alerts.clear(key)
