"""What follows when mail does not reach someone."""

from pbem.engine.alerts import alert
from pbem.engine.transaction import Transaction
from pbem.mail.read.bounces import Bounce
from pbem.text.messages import msg


def take_report(tx: Transaction, report: Bounce) -> str | None:
    """Act on a bounce, and say what was done. None if it is about no mail of ours."""
    if not (token := tx.store.tokens.first_in(report.message_ids)):
        return None
    if (asked := tx.store.questions.find(token.question)) and asked.question.also_from:
        return None
    mark_bounced(tx, token.address, report.reason)
    return f"bounce for {token.address}"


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
