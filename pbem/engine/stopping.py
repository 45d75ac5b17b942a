"""Whether a person's `stop` is in force. Without proof, it cannot end the mail of a game."""

from pbem.engine.transaction import Transaction


def has_a_stake(tx: Transaction, address: str) -> bool:
    """Whether the person is known here, or has a seat, an entry or an invitation to hear about."""
    store = tx.store
    return (
        store.people.get(address).known
        or not tx.is_outsider(address)
        or bool(store.games.of(address, playing=False))
        or any(feature.has_stake(tx, address) for feature in tx.features)
    )


def has_stopped(tx: Transaction, address: str) -> bool:
    """Whether they get no mail. A stranger's unproved `stop` lapses once they have a stake."""
    person = tx.store.people.get(address)
    return person.stopped and not (person.stop_is_unproved and has_a_stake(tx, address))
