"""What becomes of a person's entries when they move, change their name, or must go."""

from msgspec.structs import replace

from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.match.options import free_name
from pbem.store.erasures import Erasure
from pbem.text.messages import msg
from pbem.text.traces import NOBODY
from pbem.tournaments.entries import withdraw
from pbem.tournaments.follow import with_entrant


def _rewrite(tx: Transaction, address: str, new_address: str, name: str | None) -> None:
    for cup in tx.store.tournaments.all():
        for index, entrant in enumerate(cup.entrants):
            if entrant.seat.address == address:
                others = (other.seat for i, other in enumerate(cup.entrants) if i != index)
                called = free_name(name or entrant.seat.name, others)
                seat = replace(entrant.seat, name=called, address=new_address)
                cup = with_entrant(cup, index, replace(entrant, seat=seat))
                tx.store.tournaments.put(cup)


def check_move(tx: Transaction, old: str, new: str) -> None:
    for cup in tx.store.tournaments.unfinished():
        if cup.index_of(old) is not None and cup.index_of(new) is not None:
            raise Refusal(
                msg("Both addresses are entered in {name}. Withdraw one first.", name=cup.name)
            )


def move(tx: Transaction, old: str, new: str) -> None:
    _rewrite(tx, old, new, None)


def rename(tx: Transaction, address: str, name: str) -> None:
    _rewrite(tx, address, address, name)


def leave(tx: Transaction, address: str) -> None:
    """Withdraw them. That can mail a table, so the name of one who is forgotten goes first."""
    if tx.store.people.get(address).forgotten:
        rename(tx, address, NOBODY)
    for cup in tx.store.tournaments.unfinished():
        if (index := cup.index_of(address)) is not None:
            withdraw(tx, cup, index)


def forget(tx: Transaction, erasure: Erasure) -> None:
    """Their results stay, so that nobody else's place changes."""
    for address in erasure.addresses:
        _rewrite(tx, address, erasure.stand_in, NOBODY)
