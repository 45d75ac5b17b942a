"""Finding a member by name, so that nobody needs another's address."""

from pbem.club.members import may_join
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.text.messages import msg
from pbem.text.names import default_name
from pbem.text.spelling import not_one_of


def names_of_members(tx: Transaction) -> dict[str, str]:
    """By address."""
    people = (p for p in tx.store.people.all() if p.known and may_join(tx, p.address))
    return {person.address: person.name or default_name(person.address) for person in people}


def member_among(members: dict[str, str], name: str) -> str:
    """The address of the one member with this name."""
    found = [address for address, own in members.items() if own.casefold() == name.casefold()]
    if len(found) > 1:
        raise Refusal(
            msg('Several members are called "{name}". One of them can "set name".', name=name)
        )
    if not found:
        raise Refusal(not_one_of("player", name, sorted(set(members.values()))))
    return found[0]
