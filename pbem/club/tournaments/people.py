"""What becomes of a person's entries when they move, change their name, or must go."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.club.tournaments.entries import withdraw
from pbem.club.tournaments.follow import with_entrant
from pbem.engine.transaction import Transaction
from pbem.game.options import free_name
from pbem.store.tournaments import Tournament

FORGOTTEN = "Former player"


def _entries(tx: Transaction, address: str) -> Iterator[tuple[Tournament, int]]:
    """Each is read when its turn comes, so that the caller may store a change to the one before."""
    for name in tx.store.tournaments.names():
        index = 0
        while (cup := tx.store.tournaments.find(name)) and (
            found := [
                i for i, e in enumerate(cup.entrants) if i >= index and e.seat.address == address
            ]
        ):
            yield cup, found[0]
            index = found[0] + 1


def _change(tx: Transaction, cup: Tournament, index: int, name: str, address: str | None) -> None:
    entrant = cup.entrants[index]
    others = (other.seat for i, other in enumerate(cup.entrants) if i != index)
    seat = replace(entrant.seat, name=free_name(name, others), address=address)
    tx.store.tournaments.put(with_entrant(cup, index, replace(entrant, seat=seat)))


def readdress(tx: Transaction, old: str, new: str) -> None:
    """Where both addresses have an entry, the old one's is withdrawn: nobody plays themselves."""
    for cup in tx.store.tournaments.unfinished():
        if (index := cup.index_of(old)) is not None and cup.index_of(new) is not None:
            withdraw(tx, cup, index)
    for cup, index in _entries(tx, old):
        _change(tx, cup, index, cup.entrants[index].seat.name, new)


def rename(tx: Transaction, address: str, name: str) -> None:
    for cup, index in _entries(tx, address):
        _change(tx, cup, index, name, address)


def ban(tx: Transaction, address: str) -> None:
    """Withdraw them from every tournament that is not over."""
    for cup in tx.store.tournaments.unfinished():
        if (index := cup.index_of(address)) is not None:
            withdraw(tx, cup, index)


def forget(tx: Transaction, address: str) -> None:
    """Their results stay, under no name. The name goes first, since withdrawing can send mail."""
    rename(tx, address, FORGOTTEN)
    ban(tx, address)
    for cup, index in _entries(tx, address):
        _change(tx, cup, index, cup.entrants[index].seat.name, None)
