"""Moving a person to a new address."""

from msgspec.structs import replace

from pbem.club import lobbies
from pbem.engine import backlog
from pbem.engine.changes import record
from pbem.engine.games import open_game
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.text.messages import msg


def check_move(tx: Transaction, old: str, new: str) -> None:
    store = tx.store
    waits = any(seat.address == new for lobby in store.lobbies.all() for seat in lobby.seats)
    is_taken = new in (old, tx.settings.address, *tx.settings.gms) or store.games.of(new) or waits
    if is_taken or store.people.get(new).stopped:
        raise Refusal(msg("That address cannot be used: it is in use here, or takes no mail."))


def move(tx: Transaction, old: str, new: str) -> None:
    """Move their seats, places as a spectator, results and settings. Raises `Held`."""
    store = tx.store
    for listing in store.games.of(old) + store.games.of(old, playing=False):
        if listing.status == "over":
            continue
        match = open_game(tx, listing.name)
        if seat := match.seat_of(old):
            match = match.with_seat(seat, address=new)
            tx.tell(new, match.name)
        watchers = (new if other == old else other for other in match.game.watchers)
        kept = (other for other in dict.fromkeys(watchers) if not match.seat_of(other))
        record(tx, match.changed(watchers=tuple(kept)))
    lobbies.readdress(tx, old, new)
    store.results.rename(old, new)
    backlog.move(store, old, new)
    person = store.people.get(old)
    aliases = tuple(alias for alias in (*person.aliases, old) if alias != new)
    store.people.remove(old)
    store.people.put(replace(person, address=new, aliases=aliases))
