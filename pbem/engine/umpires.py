"""Who umpires a game."""

from pbem.engine.transaction import Transaction
from pbem.mail.addresses import same_person
from pbem.match.match import Match
from pbem.rules import umpired


def umpires_of(tx: Transaction, match: Match) -> list[str]:
    """The addresses that get the game's orders: its umpire's, or those of the GMs with no seat."""
    if not match.is_umpired or match.game.umpire:
        return [match.game.umpire] if match.game.umpire else []
    seated = [seat.address for seat in match.game.seats if seat.address]
    seated += [alias for address in seated for alias in tx.store.people.get(address).aliases]
    return [gm for gm in tx.settings.gms if not any(same_person(gm, each) for each in seated)]


def may_be_umpire(tx: Transaction, address: str) -> bool:
    """Whether a GM's commands are looked for in this person's mail. It opens no game."""
    followed = tx.store.games.of(address, playing=False)
    return any(game.ruleset == umpired.NAME for game in followed)
