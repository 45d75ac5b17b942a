"""Who is a member, who may join games or be written to, and finding a member by name."""

import re
from collections.abc import Sequence

from pbem.commands.context import Context
from pbem.engine.transaction import Feature, Transaction
from pbem.errors import BadInput, Refusal, Unwelcome
from pbem.match.options import clash, free_name, names_a_bot, read_seat
from pbem.match.record import Seat
from pbem.store.people import Person
from pbem.store.store import Store
from pbem.text.messages import joined, msg
from pbem.text.names import default_name, folded, one_line, person, places_of, usable_name
from pbem.text.spelling import not_one_of
from pbem.text.traces import NOBODY, STAND_IN


def may_join(tx: Transaction, address: str) -> bool:
    if tx.store.people.get(address).is_gone:
        return False
    admitted = {"anyone", address, "@" + address.rpartition("@")[2]} & set(tx.settings.open_to)
    return bool(admitted) or address in tx.settings.gms or tx.store.people.get(address).member


def check_may_join(tx: Transaction, address: str) -> None:
    if not may_join(tx, address):
        raise Unwelcome(msg("Only those whom a GM has invited can create or join games here."))


def check_reachable(tx: Transaction, address: str, known_as: str | None = None) -> None:
    """Refuse an address that takes no mail from us.

    `known_as` is the name to show to a caller who did not give the address.
    """
    local, _, domain = tx.settings.address.rpartition("@")
    if address.endswith(f"@{domain}") and f"{address.rpartition('@')[0]}+".startswith(f"{local}+"):
        raise BadInput(msg("{address} is the server's own mailbox.", address=address))
    if tx.store.people.get(address).banned:
        raise Refusal(msg("{name} is banned from this club.", name=known_as or address))
    if tx.store.people.get(address).forgotten:
        raise Refusal(msg("{name} has left the club.", name=known_as or address))
    if tx.store.people.get(address).stopped:
        raise Refusal(
            msg(
                '{name} has asked for no mail. They can write "start" to undo that.',
                name=known_as or address,
            )
        )


def enrol(tx: Transaction, seat: Seat) -> None:
    """Make a member of someone whom a GM has seated."""
    if seat.address and not seat.address.endswith(STAND_IN):
        known = tx.store.people.get(seat.address)
        tx.store.people.put(known.called(known.name or seat.name, seat.name))
        tx.store.people.update(seat.address, member=True, known=True)


def heard_from(tx: Transaction, address: str, sender_name: str) -> None:
    """Record that a person reads mail at this address, as their command with a token shows."""
    person = tx.store.people.get(address)
    if not person.known or person.bounced or person.stopped or not person.name:
        name = person.name or (None if _is_reserved(sender_name) else usable_name(sender_name))
        tx.store.people.update(address, known=True, bounced=False, stopped=False, name=name)
        forget_troubles(tx, address)


def forget_troubles(tx: Transaction, address: str) -> None:
    for kind in ("bounce", "stopped"):
        tx.store.alerts.clear(f"{kind}:{address}")


def name_of(person: Person) -> str:
    return person.name or default_name(person.address)


def members_in(store: Store, features: Sequence[Feature]) -> list[Person]:
    """Those whom a GM has invited or seated, and those who have a seat. Some may be banned."""
    found = {person.address: person for person in store.people.members()}
    for feature in features:
        found |= {address: store.people.get(address) for address in feature.members(store)}
    return list(found.values())


def roster(tx: Transaction, banned_too: bool = False) -> list[Person]:
    """The members, by name."""
    people = (each for each in members_in(tx.store, tx.features) if banned_too or not each.banned)
    return sorted(people, key=lambda person: (folded(name_of(person)), person.address))


def person_named(tx: Transaction, text: str, for_gm: bool = False) -> tuple[str, str]:
    """The name and address of whoever the text means.

    It is a member's name or first name, an address, or `Ann <ann@example.org>`. For a bare address
    the name is the one on record, or empty. Only `for_gm` may a refusal show an address.
    """
    if "@" in text:
        name, address = person(text)
        return name or tx.store.people.get(address).name or "", address
    people, wanted = roster(tx, banned_too=for_gm), one_line(text).strip("\"'")
    found = _called(wanted, people)
    if len(found) == 1:
        return name_of(found[0]), found[0].address
    if not found:
        choices = dict.fromkeys(map(name_of, people))
        advice = msg("It is not an address either. Someone new is 'Ann <ann@example.org>'.")
        raise BadInput(joined([not_one_of("member", wanted, choices), advice]))
    shown = [f"{name_of(p)} <{p.address}>" if for_gm else name_of(p) for p in found]
    if len(set(map(folded, shown))) < len(shown):
        raise BadInput(
            msg(
                'Several members are called "{name}". Give the address, or ask the GM.', name=wanted
            )
        )
    raise BadInput(
        msg(
            '"{name}" could be several members. Choose from: {choices}.', name=wanted, choices=shown
        )
    )


def split_name(tx: Transaction, word: str, text: str) -> tuple[str, str]:
    """Split a person's name from the text after it. `word` is the name's first word."""
    known = {folded(name_of(each)) for each in roster(tx, banned_too=True)}
    if "@" not in word and (
        found := re.fullmatch(r"(?s)((?:[^\s@]+ ){0,4}<\S[^\s@]*+@\S+>)\s+(.+)", text)
    ):
        return f"{word} {found[1]}", found[2]
    for size in () if "@" in word else range(4, 0, -1):
        *more, rest = text.split(maxsplit=size) or [""]
        if more and folded(name := " ".join([word, *more])) in known:
            return name, rest
    return word, text


def seat_named(tx: Transaction, text: str, others: Sequence[Seat]) -> Seat:
    """A seat for the player that a GM names: a bot, a member, or someone new."""
    if names_a_bot(text) or "<" in text:
        seat = read_seat(text, others)
    else:
        name, address = person_named(tx, text, for_gm=True)
        seat = Seat(free_name(name or default_name(address), others), address)
        if fault := clash([*others, seat]):
            raise BadInput(fault)
    check_reachable(tx, seat.address or "")
    return seat


def _is_reserved(name: str) -> bool:
    return (
        names_a_bot(folded(name))
        or folded(name) == folded(NOBODY)
        or "@" in name
        or name[:1] == "-"
    )


def check_name(name: str) -> None:
    if _is_reserved(name):
        raise BadInput(
            msg('A member cannot be called "{name}", which has a meaning of its own.', name=name)
        )


def check_name_is_free(tx: Transaction, address: str, name: str) -> None:
    """Refuse a name that now means another member, so that no one is seated in their place."""
    check_name(name)
    others = [each for each in roster(tx, banned_too=True) if each.address != address]
    if _called(name, others) and folded(name) != folded(name_of(tx.store.people.get(address))):
        raise Refusal(msg("Another member goes by that name. Add a surname or an initial."))


def _called(wanted: str, people: Sequence[Person]) -> list[Person]:
    return [people[index] for index in places_of(wanted, [name_of(each) for each in people])]


def seat_for(tx: Transaction, address: str, others: Sequence[Seat]) -> Seat:
    name = tx.store.people.get(address).name or default_name(address)
    return Seat(free_name(name, others), address)


def read_players(ctx: Context, players: Sequence[str]) -> list[Seat]:
    seats: list[Seat] = []
    for text in players:
        seats.append(seat_named(ctx.tx, text, seats))
    return seats
