"""Repeating in a restored database the bans, erasures and moves made since the backup."""

from pbem.engine.holds import Held
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.members import addresses, leaving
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
    for old in has_left:
        if old not in forgotten and (new := live.people.with_alias(old)):
            lines.append(_move_again(tx, live, old, new))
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


def _move_again(tx: Transaction, live: Store, old: str, new: str) -> str:
    """Repeat a move, or a hand would be mailed to an address that may now be someone else's."""
    try:
        with tx.savepoint():
            addresses.check_merge(tx, old, new)
            addresses.move(tx, old, new)
    except (Refusal, Held) as error:
        return f'{old} had moved to {new}. Run "pbem readdress" again. {error}'
    tx.store.people.put(live.people.get(new))  # The move has added up two records of one person.
    return f"{old} has moved to {new} again."
