"""A restore brings back nobody who was banned or forgotten after the backup was made."""

from pbem.club import leaving
from pbem.engine.holds import Held
from pbem.engine.transaction import Transaction
from pbem.store.store import Store
from pbem.text.spelling import count


def keep_out(tx: Transaction, live: Store) -> list[str]:
    store, lines = tx.store, []
    store.erasures.add_marks(live.erasures.marks())
    has_left = [
        address
        for address in store.people.addresses()
        if (person := live.people.get(address)).forgotten or not person.known
    ]
    forgotten = live.erasures.forgotten_among(has_left)
    steps = [(leaving.ban, person.address) for person in store.people.banned()]
    for step, address in [*steps, *((leaving.forget, address) for address in forgotten)]:
        try:
            with tx.savepoint():
                step(tx, address)
        except Held as held:
            lines.append(f"{address} had left, but is back in {held.name}, which is on hold.")
    if forgotten:
        lines.append(f"The next pass erases {count(len(forgotten), 'person', 'people')} again.")
    return lines
