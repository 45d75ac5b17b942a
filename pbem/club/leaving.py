"""Putting someone out of the club: by a ban, or by forgetting them."""

import os

from msgspec.structs import replace

from pbem.club import seats
from pbem.club.areas import AREAS
from pbem.club.members import name_of, roster
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.mail.addresses import same_person
from pbem.store.erasures import Erasure
from pbem.store.people import Person
from pbem.store.store import Store
from pbem.text.messages import msg
from pbem.text.traces import NOBODY, Traces


def check_no_gm(tx: Transaction, address: str) -> None:
    if address in tx.settings.gms:
        raise Refusal(
            msg('{address} is a GM. First take it out of "gms" in the settings.', address=address)
        )


def ban(tx: Transaction, address: str) -> None:
    """Raises `Held`."""
    tx.store.people.update(address, banned=True)
    for area in AREAS:
        area.leave(tx, address)


def is_shut_out(store: Store, address: str) -> bool:
    """Whether they have left, or this is an alias or another spelling of someone who is banned."""
    if (person := store.people.get(address)).is_gone or person.known:
        return person.is_gone
    theirs = (each for one in store.people.banned() for each in (one.address, *one.aliases))
    return any(same_person(address, each) for each in theirs)


def forget(tx: Transaction, address: str) -> None:
    """Take them out of all games now. `server/erase.py` does the rest. Raises `Held`."""
    store, person = tx.store, tx.store.people.get(address)
    addresses = _addresses(tx, person)
    names = {person.name, *person.earlier_names}.union(*(seats.names_of(tx, a) for a in addresses))
    stand_in = f"{os.urandom(5).hex()}@forgotten.invalid"
    erasure = Erasure(addresses, tuple(sorted(filter(None, names))), stand_in, tx.now)
    # Until the last mail has left, this record keeps the address from being used again.
    going = Person(address, known=True, member=person.member, language=person.language)
    store.people.put(replace(going, stopped=True, forgotten=True))
    store.people.put(Person(stand_in, NOBODY, stopped=True, forgotten=True))
    for each in addresses:
        for area in AREAS:
            area.leave(tx, each)
    games = seats.games_naming(tx, erasure, traces_of(store, erasure))
    erasure = replace(erasure, games=tuple(games))
    for area in AREAS:
        area.forget(tx, erasure)
    store.erasures.add(erasure)


def _addresses(tx: Transaction, person: Person) -> tuple[str, ...]:
    """With aliases and other spellings. Anyone can claim an alias, so another's is left out."""
    people, settings = tx.store.people, tx.settings
    spellings = (each for each in tx.store.erasures.senders() if same_person(each, person.address))
    others = (
        each
        for each in (*person.aliases, *spellings)
        if not (people.get(each).known or people.get(each).invited or people.get(each).banned)
        and not people.get(each).stopped
        and each not in (settings.address, *settings.gms)
    )
    return tuple(dict.fromkeys((person.address, *others)))


def traces_of(store: Store, erasure: Erasure) -> Traces:
    """A name that another member has too is no trace, outside the games of the forgotten."""
    spared = {name_of(person) for person in roster(store, banned_too=True)}
    return Traces(erasure.addresses, erasure.names, erasure.stand_in, spared)
