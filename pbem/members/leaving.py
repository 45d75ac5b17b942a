"""Putting someone out of the club: by a ban, or by forgetting them."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pbem.engine.transaction import Feature, Transaction
from pbem.errors import Refusal
from pbem.mail.addresses import same_person
from pbem.members import seats, unsent
from pbem.members.membership import members_in, name_of
from pbem.store.erasures import Erasure
from pbem.store.people import Person
from pbem.store.store import Store
from pbem.text.messages import joined, msg
from pbem.text.traces import NOBODY, STAND_IN, Traces


def check_no_gm(tx: Transaction, address: str) -> None:
    if address in tx.settings.gms:
        raise Refusal(
            msg('{address} is a GM. First take it out of "gms" in the settings.', address=address)
        )


class RunningGames(NamedTuple):
    """The running games of someone who is to leave."""

    to_the_bot: list[str]
    resigned: list[str]  # Those that they play as a tournament's entrant.

    @property
    def ahead(self) -> str:
        bot = msg("The bot would take the seat in: {games}.", games=self.to_the_bot)
        lost = msg("These tournament games would be resigned: {games}.", games=self.resigned)
        return joined([bot if self.to_the_bot else None, lost if self.resigned else None])

    @property
    def done(self) -> str:
        bot = msg("The bot has taken the seat in: {games}.", games=self.to_the_bot)
        lost = msg("These tournament games are resigned: {games}.", games=self.resigned)
        return joined([bot if self.to_the_bot else None, lost if self.resigned else None])


def running_games(tx: Transaction, address: str) -> RunningGames:
    running = [game.name for game in tx.store.games.unfinished_of(address)]
    as_entrant = {g for feature in tx.features for g in feature.resigned_on_leaving(tx, address)}
    return RunningGames(
        [game for game in running if game not in as_entrant],
        [game for game in running if game in as_entrant],
    )


def ban(tx: Transaction, address: str) -> None:
    """Ban a person, and take them out of all games. Raises `Held`."""
    tx.store.people.update(address, banned=True)
    _leave(tx, address)


def _leave(tx: Transaction, address: str) -> None:
    for feature in tx.features:
        feature.leave(tx, address)
    unsent.leave(tx, address)  # Last, as it drops what the features have written to them.


def is_shut_out(store: Store, address: str) -> bool:
    """Whether they have left, or this is an alias or another spelling of someone who is banned."""
    if (person := store.people.get(address)).is_gone or person.known:
        return person.is_gone
    theirs = (each for one in store.people.banned() for each in (one.address, *one.aliases))
    return any(same_person(address, each) for each in theirs)


def forget(tx: Transaction, address: str) -> None:
    """Take them out of all games now. `server/erase.py` does the rest. Raises `Held`."""
    stand_in = os.urandom(5).hex() + STAND_IN
    begin_erasure(tx, Erasure((address,), (), stand_in, tx.now))


def begin_erasure(tx: Transaction, erasure: Erasure) -> Erasure:
    """Forget them in this database, which may be a copy. Returns all that it knew of them."""
    store, person = tx.store, tx.store.people.get(erasure.addresses[0])
    addresses = tuple(dict.fromkeys((*erasure.addresses, *_addresses(tx, person))))
    names: set[str | None] = {*erasure.names}
    for each in map(store.people.get, addresses):
        names |= {each.name, *each.earlier_names, *seats.names_of(tx, each.address)}
    erasure = replace(erasure, addresses=addresses, names=tuple(sorted(filter(None, names))))
    # Until the last mail has left, this record keeps the address from being used again.
    going = Person(person.address, known=True, member=person.member, language=person.language)
    store.people.put(replace(going, stopped=True, forgotten=True))
    store.people.put(Person(erasure.stand_in, NOBODY, stopped=True, forgotten=True))
    for address in addresses:
        _leave(tx, address)
    games = seats.games_naming(tx, erasure, traces_of(store, tx.features, erasure))
    erasure = replace(erasure, games=tuple(games))
    for feature in tx.features:
        feature.forget(tx, erasure)
    store.erasures.add(erasure)
    return erasure


def _addresses(tx: Transaction, person: Person) -> tuple[str, ...]:
    """The person's addresses, with aliases and other spellings.

    Anyone can claim an alias, so one that is somebody else's is left out.
    """
    people, settings = tx.store.people, tx.settings
    spellings = (each for each in tx.store.erasures.senders() if same_person(each, person.address))
    others = (
        each
        for each in (*person.aliases, *spellings)
        if not (people.get(each).known or people.get(each).invited or people.get(each).banned)
        and not people.get(each).stopped
        and people.with_alias(each) in (None, person.address)
        and each not in (settings.address, *settings.gms)
    )
    return tuple(dict.fromkeys((person.address, *others)))


def traces_of(store: Store, features: Sequence[Feature], erasure: Erasure) -> Traces:
    """What to search for when erasing a person. A name that another member shares is left out."""
    return Traces(erasure.addresses, erasure.names, erasure.stand_in, names_in_use(store, features))


def names_in_use(store: Store, features: Sequence[Feature]) -> set[str]:
    return {name_of(person) for person in members_in(store, features)}
