"""Games that wait for a person to mend something. Their mail waits and their clocks stop."""

from pbem.engine.alerts import alert
from pbem.engine.clocks import tell_mover
from pbem.engine.transaction import Transaction
from pbem.errors import PbemError
from pbem.store.games import Listing
from pbem.text.messages import joined, msg


class Held(PbemError):
    """A game cannot be opened until someone mends its file or its ruleset."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(joined([msg("The game {game} is on hold.", game=name), reason]))
        self.name = name

    @property
    def for_players(self) -> str:
        """The message without its cause, which can quote secrets from the game's file."""
        return msg("The game {game} is on hold until the GM has mended it.", game=self.name)


def hold(tx: Transaction, held: Held) -> None:
    listing = tx.listing(held.name).with_clocks(lambda clock: clock.running_if(False, tx.play_time))
    tx.store.games.put(listing._replace(held=str(held)))
    alert(tx, f"held:{held.name}", held.message)


def release(tx: Transaction, listing: Listing) -> None:
    """End the game's hold, if it has one, and tell the movers whose mail was kept waiting."""
    if listing.held:
        runs = listing.status != "paused"
        listing = listing.with_clocks(lambda clock: clock.running_if(runs, tx.play_time))
        tx.store.games.put(listing._replace(held=None))
        kept = {
            mail.sender for mail in tx.store.inbox.in_state("held") if mail.game == listing.name
        }
        for owed in listing.owed if runs else ():
            if owed.address in kept:
                text = msg("The game is no longer on hold. Your mail is answered next.")
                tell_mover(tx, listing.name, owed.address, text)
        tx.store.inbox.release("held", listing.name)
        tx.store.alerts.clear(f"held:{listing.name}")
