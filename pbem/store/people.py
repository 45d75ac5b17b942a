"""Everyone who has dealt with the server, and their settings."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pbem.settings import Volume
from pbem.store.table import Table


class Trip(NamedTuple):
    """A vacation that is booked ahead."""

    start: float
    end: float


class Timeout(NamedTuple):
    game: str
    turn: int  # How many had been played.
    at: float


class Person(msgspec.Struct, frozen=True, omit_defaults=True):
    address: str
    name: str | None = None
    known: bool = False  # Seated by a GM, or has answered a mail of ours.
    member: bool = False  # Seated or invited by a GM.
    invited: bool = False  # Has had an invitation.
    stopped: bool = False
    stop_is_unproved: bool = False  # They were a stranger, and their `stop` had no token.
    banned: bool = False
    forgotten: bool = False  # They are about to be erased, or this stands in for one who was.
    bounced: bool = False
    relayed: bool = False  # Their own mail bears a mailing list's marks.
    knows_say: bool = False  # They have used `say`, or had the hint about it.
    knows_digest: bool = False  # They have been offered it.
    confirms: bool = True  # False if an order that opens their mail is played, whatever follows.
    signatures: tuple[str, ...] = ()  # Hashes of the blocks that they have confirmed.
    aliases: tuple[str, ...] = ()
    earlier_names: tuple[str, ...] = ()  # Games still hold them, so `forget` must know them.
    zone: str | None = None
    language: str | None = None  # None for the server's.
    html: bool = True
    pictures: bool = True
    mail: Volume | None = None  # None for the club's default.
    hears_of_tables: bool = False  # They want a mail when a game opens.
    away_until: float = 0
    trips: tuple[Trip, ...] = ()  # In order. None has begun.
    vacation_year: int = 0
    vacation_used: float = 0
    on_time: int = 0
    late: int = 0
    timeouts: tuple[Timeout, ...] = ()  # Recent ones that cost a game, with no GM's word.

    def wants(self, default: Volume) -> Volume:
        return self.mail or default

    def postponed(self, deadline: float) -> float:
        """Where a deadline will stand once the vacations booked before it have moved it."""
        for start, end in self.trips:
            deadline += end - start if start < deadline else 0
        return deadline

    @property
    def is_gone(self) -> bool:
        return self.banned or self.forgotten

    def called(self, name: str | None, *others: str, before: "Person | None" = None) -> "Person":
        """A copy with this name.

        The present name, `others` and those of `before` are kept as earlier names.
        """
        more = (before.name, *before.earlier_names) if before else ()
        earlier = dict.fromkeys((*self.earlier_names, self.name, *others, *more))
        return replace(self, name=name, earlier_names=tuple(n for n in earlier if n and n != name))


class People(Table):
    _decoder = msgspec.json.Decoder(Person)

    def get(self, address: str) -> Person:
        """The person's record, or the defaults for someone who has none."""
        row = self._db.execute("SELECT record FROM people WHERE address = ?", (address,)).fetchone()
        return self._decoder.decode(row[0]) if row else Person(address)

    def members(self) -> list[Person]:
        """Those whom a GM has let in or banned, and those who sit in a game."""
        query = (
            "SELECT record, EXISTS (SELECT 1 FROM seats WHERE seats.address = people.address "
            "AND token IS NOT NULL) FROM people"
        )
        found = ((self._decoder.decode(record), sits) for record, sits in self._db.execute(query))
        return [p for p, sits in found if (sits or p.member or p.banned) and not p.forgotten]

    def addresses(self) -> list[str]:
        return self._column("SELECT address FROM people")

    def _holding(self, text: str) -> list[Person]:
        query = "SELECT record FROM people WHERE instr(CAST(record AS TEXT), ?)"
        return [self._decoder.decode(record) for (record,) in self._db.execute(query, (text,))]

    def banned(self) -> list[Person]:
        return [person for person in self._holding('"banned"') if person.banned]

    def with_alias(self, alias: str) -> str | None:
        return next((p.address for p in self._holding(f'"{alias}"') if alias in p.aliases), None)

    def beginning_with(self, letter: str) -> list[str]:
        query = "SELECT address FROM people WHERE address >= ? AND address < ?"
        return self._column(query, letter, f"{letter}\x7f")

    def hearing_of_tables(self) -> list[str]:
        query = "SELECT address FROM people WHERE json_extract(CAST(record AS TEXT), ?)"
        return self._column(query, "$.hears_of_tables")

    def put(self, person: Person) -> None:
        record = msgspec.json.encode(person)
        self._db.execute("REPLACE INTO people VALUES (?, ?)", (person.address, record))

    def update(self, address: str, **values: object) -> Person:
        self.put(person := replace(self.get(address), **values))
        return person

    def remove(self, address: str) -> None:
        self._db.execute("DELETE FROM people WHERE address = ?", (address,))
