"""What becomes of a person's digest and agenda when they move or leave."""

from pbem.engine.transaction import Feature, Transaction
from pbem.match.clock import NEXT_DIGEST
from pbem.notify import digest_queue


class DigestFeature(Feature):
    def move(self, tx: Transaction, old: str, new: str) -> None:
        """Give a person's waiting items and errands to another address, which keeps its own."""
        tx.store.digests.rename(old, new)
        tx.store.agenda.rename(old, new)

    def leave(self, tx: Transaction, address: str) -> None:
        """Drop a person's waiting items and bookings, and their messages in others' digests."""
        tx.store.digests.erase(address)
        tx.store.agenda.erase(address)
        if tx.store.people.get(address).trips:
            tx.store.people.update(address, trips=())

    def tidy(self, tx: Transaction) -> None:
        """See that a digest is planned for each clock that waits for one, as after a restore."""
        for owed in (owed for game in tx.store.games.waiting_for_digests() for owed in game.owed):
            if owed.address and owed.clock.mail == NEXT_DIGEST:
                digest_queue.plan(tx, owed.address)
