"""What the server knows beyond single games: people, open games, results, alerts and counts."""

import sqlite3

import msgspec
from msgspec import Struct

from pbem.game.record import Seat, Timing
from pbem.text.times import DAY


class Person(Struct, omit_defaults=True):
    address: str
    name: str | None = None
    known: bool = False  # Seated by a GM, or has answered a mail of ours.
    member: bool = False  # Seated or invited by a GM.
    invited: bool = False  # Has had an invitation.
    stopped: bool = False
    bounced: bool = False
    aliases: list[str] = []
    zone: str | None = None
    html: bool = True
    pictures: bool = True
    every_move: bool = True
    away_until: float = 0
    vacation_year: int = 0
    vacation_used: float = 0
    on_time: int = 0
    late: int = 0


class People:
    _decoder = msgspec.json.Decoder(Person)

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, address: str) -> Person:
        row = self._db.execute("SELECT record FROM people WHERE address = ?", (address,)).fetchone()
        return self._decoder.decode(row[0]) if row else Person(address)

    def put(self, person: Person) -> None:
        record = msgspec.json.encode(person)
        self._db.execute("REPLACE INTO people VALUES (?, ?)", (person.address, record))

    def remove(self, address: str) -> None:
        self._db.execute("DELETE FROM people WHERE address = ?", (address,))


class Lobby(Struct):
    """A game that waits for players."""

    name: str
    ruleset: str
    size: int
    seats: list[Seat]
    invited: list[str]  # Addresses in `seats` that have not answered.
    creator: str
    options: dict[str, str]
    setup: msgspec.Raw
    timing: Timing
    made: float
    rematch_of: str | None = None


class Lobbies:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def _select(self, where: str, *values: object) -> list[Lobby]:
        rows = self._db.execute(f"SELECT record FROM lobbies {where}", values)
        return [msgspec.json.decode(record, type=Lobby) for (record,) in rows]

    def all(self) -> list[Lobby]:
        return self._select("ORDER BY name")

    def find(self, name: str) -> Lobby | None:
        return next(iter(self._select("WHERE name = ?", name)), None)

    def put(self, lobby: Lobby) -> None:
        record = msgspec.json.encode(lobby)
        self._db.execute("REPLACE INTO lobbies VALUES (?, ?)", (lobby.name, record))

    def remove(self, name: str) -> None:
        self._db.execute("DELETE FROM lobbies WHERE name = ?", (name,))


class Results:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def put(self, game: str, ruleset: str, at: float, places: dict[str, int]) -> None:
        """Record each person's place, by address. Without any, take the result back."""
        if not places:
            self._db.execute("DELETE FROM results WHERE game = ?", (game,))
            return
        self._db.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET places = excluded.places",
            (game, ruleset, at, msgspec.json.encode(places)),
        )

    def rename(self, old: str, new: str) -> None:
        # An address has no character that JSON escapes, so it is always one whole key.
        query = "UPDATE results SET places = CAST(replace(places, ?, ?) AS BLOB)"
        self._db.execute(query, (f'"{old}"', f'"{new}"'))

    def of(self, ruleset: str) -> list[dict[str, int]]:
        query = "SELECT places FROM results WHERE ruleset = ? ORDER BY at, rowid"
        rows = self._db.execute(query, (ruleset,))
        return [msgspec.json.decode(places, type=dict[str, int]) for (places,) in rows]


class Alerts:
    """What needs a person. While an alert stands, the GM is not told of it again."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, key: str, text: str, now: float) -> bool:
        """False if the alert already stood."""
        query = "INSERT OR IGNORE INTO alerts VALUES (?, ?, ?)"
        return bool(self._db.execute(query, (key, text, now)).rowcount)

    def clear(self, key: str) -> None:
        self._db.execute("DELETE FROM alerts WHERE key = ?", (key,))

    def clear_kind(self, kind: str) -> None:
        self._db.execute("DELETE FROM alerts WHERE key LIKE ?", (f"{kind}:%",))

    def all(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT key, text FROM alerts ORDER BY at"))


class Tallies:
    """How often something happened lately, for limits of up to a day."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, key: str, now: float) -> None:
        self._db.execute("INSERT INTO tallies VALUES (?, ?)", (key, now))

    def count(self, key: str, now: float, window: float) -> int:
        # The upper bound keeps a clock that was set back from blocking everything.
        query = "SELECT count(*) FROM tallies WHERE key = ? AND at > ? AND at <= ?"
        return int(self._db.execute(query, (key, now - window, now + window)).fetchone()[0])

    def prune(self, now: float) -> None:
        self._db.execute("DELETE FROM tallies WHERE at < ?", (now - DAY,))
