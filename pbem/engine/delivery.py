"""What follows when mail does not reach someone."""

from pbem.engine.alerts import alert
from pbem.engine.transaction import Transaction
from pbem.text.messages import msg


def mark_bounced(tx: Transaction, address: str, reason: str) -> None:
    person = tx.store.people.update(address, bounced=True)
    if person.known or address in tx.settings.gms:
        text = msg(
            "Mail to {address} cannot be delivered: {reason}. They now get only the mails that "
            'ask them to play. If the address is dead, "replace" gives their seat away.',
            address=address,
            reason=reason.rstrip("."),
        )
        alert(tx, f"bounce:{address}", text)
