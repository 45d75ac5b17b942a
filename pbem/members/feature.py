"""The members' commands, and their seats and results when they move or leave."""

from pbem.engine.transaction import Feature, Transaction
from pbem.members import contact, invitations, profile, proxy, removal, seats, vacation
from pbem.store.erasures import Erasure


class MembersFeature(Feature):
    commands = contact, invitations, profile, proxy, removal, vacation

    def check_move(self, tx: Transaction, old: str, new: str) -> None:
        seats.check_move(tx, old, new)

    def move(self, tx: Transaction, old: str, new: str) -> None:
        tx.store.results.rename(old, new)
        seats.move(tx, old, new)

    def leave(self, tx: Transaction, address: str) -> None:
        seats.leave(tx, address)

    def forget(self, tx: Transaction, erasure: Erasure) -> None:
        """Move the results to the stand-in, so that no rating changes, and clean the games."""
        for address in erasure.addresses:
            tx.store.results.rename(address, erasure.stand_in)
        seats.forget(tx, erasure)
