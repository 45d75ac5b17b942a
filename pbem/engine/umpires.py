"""Who umpires a game."""

from pbem.engine.transaction import Transaction
from pbem.mail.addresses import same_person
from pbem.match.match import Match
from pbem.match.options import free_name
from pbem.match.record import Seat
from pbem.rules import umpired


def umpires_of(tx: Transaction, match: Match) -> list[str]:
    """The addresses that get the game's orders: its umpire's, or those of the GMs with no seat."""
    if not match.is_umpired or match.game.umpire:
        return [match.game.umpire] if match.game.umpire else []
    seated = [seat.address for seat in match.game.seats if seat.address]
    seated += [alias for address in seated for alias in tx.store.people.get(address).aliases]
    return [gm for gm in tx.settings.gms if not any(same_person(gm, each) for each in seated)]


def umpired_by(tx: Transaction, address: str) -> set[str]:
    """The games, in lower case, that name this person as their umpire. It opens none of them."""
    followed = (g for g in tx.store.games.of(address, playing=False) if g.ruleset == umpired.NAME)
    return {game.name.lower() for game in followed if tx.store.files.umpire(game.name) == address}


def umpires_chair(tx: Transaction, match: Match) -> list[Seat]:
    """The umpire as someone at the table, who can write to players and be written to."""
    name = free_name("Umpire", match.game.seats)
    return [Seat(name, address) for address in umpires_of(tx, match)[:1]]
