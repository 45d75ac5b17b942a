"""Moving a person to a new address, or merging them with who they are there."""

from msgspec.structs import replace

from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.members import unsent
from pbem.members.membership import check_reachable
from pbem.store.people import Person
from pbem.text.messages import msg


def check_move(tx: Transaction, old: str, new: str) -> None:
    """Refuse a person's own move to an address that is in use, without saying who uses it."""
    store, there = tx.store, tx.store.people.get(new)
    waits = any(feature.has_stake(tx, new) for feature in tx.features)
    is_taken = new in (old, tx.settings.address, *tx.settings.gms) or store.games.of(new) or waits
    if is_taken or there.stopped or there.is_gone:
        raise Refusal(msg("That address cannot be used: it is in use here, or takes no mail."))
    for feature in tx.features:
        feature.check_move(tx, old, new)


def check_merge(tx: Transaction, old: str, new: str) -> None:
    """Refuse a GM's move of a person if it cannot be made. The new address may be in use."""
    if old == new:
        raise Refusal(msg("The two addresses are the same."))
    person = tx.store.people.get(old)
    if person.forgotten or person == Person(old):
        raise Refusal(msg("Nobody here has the address {address}.", address=old))
    if person.banned:
        raise Refusal(msg("{name} is banned from this club.", name=old))
    check_reachable(tx, new)
    for feature in tx.features:
        feature.check_move(tx, old, new)


def move(tx: Transaction, old: str, new: str) -> None:
    """Move a person to a new address, and keep the old one as an alias. Raises `Held`."""
    people = tx.store.people
    person = _merged(people.get(old), people.get(new))
    people.remove(old)
    people.put(
        replace(person, aliases=people.get(new).aliases) if new in tx.settings.gms else person
    )
    unsent.move(tx, old, new)  # First, as mail that a feature writes must follow what waits.
    for feature in tx.features:
        feature.move(tx, old, new)


def _merged(old: Person, new: Person) -> Person:
    """Merge two records. Settings from the old address win, and the counts add up."""
    plain = Person("")
    chosen = {
        field: value
        for field in Person.__struct_fields__
        if (value := getattr(old, field)) != getattr(plain, field)
    }
    aliases = dict.fromkeys((*new.aliases, *old.aliases, old.address))
    return replace(
        replace(new, **chosen).called(old.name or new.name, before=new),
        address=new.address,
        aliases=tuple(alias for alias in aliases if alias != new.address),
        bounced=False,
        relayed=new.relayed,
        on_time=old.on_time + new.on_time,
        late=old.late + new.late,
    )
