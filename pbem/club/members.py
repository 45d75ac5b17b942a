"""Who may create and join games, and who may be written to."""

from pbem.engine.transaction import Transaction
from pbem.errors import BadInput, Refusal, Unwelcome
from pbem.game.record import Seat
from pbem.text.messages import msg
from pbem.text.names import usable_name


def may_join(tx: Transaction, address: str) -> bool:
    admitted = {"anyone", address, "@" + address.rpartition("@")[2]} & set(tx.settings.open_to)
    return bool(admitted) or address in tx.settings.gms or tx.store.people.get(address).member


def check_may_join(tx: Transaction, address: str) -> None:
    if not may_join(tx, address):
        raise Unwelcome(msg("Only those whom a GM has invited can create or join games here."))


def check_reachable(tx: Transaction, address: str, known_as: str | None = None) -> None:
    """`known_as` is the name to show to a caller who did not give the address."""
    local, _, domain = tx.settings.address.rpartition("@")
    if address.endswith(f"@{domain}") and f"{address.rpartition('@')[0]}+".startswith(f"{local}+"):
        raise BadInput(msg("{address} is the server's own mailbox.", address=address))
    if tx.store.people.get(address).stopped:
        raise Refusal(
            msg(
                '{name} has asked for no mail. They can write "start" to undo that.',
                name=known_as or address,
            )
        )


def enrol(tx: Transaction, seat: Seat) -> None:
    """Whom a GM seats may also create and join games."""
    if seat.address:
        name = tx.store.people.get(seat.address).name or seat.name
        tx.store.people.update(seat.address, member=True, known=True, name=name)


def heard_from(tx: Transaction, address: str, sender_name: str) -> None:
    """A command with a token shows that a person reads mail at this address."""
    person = tx.store.people.get(address)
    if not person.known or person.bounced or person.stopped or not person.name:
        name = person.name or usable_name(sender_name)
        tx.store.people.update(address, known=True, bounced=False, stopped=False, name=name)
        forget_troubles(tx, address)


def forget_troubles(tx: Transaction, address: str) -> None:
    for kind in ("bounce", "stopped"):
        tx.store.alerts.clear(f"{kind}:{address}")
