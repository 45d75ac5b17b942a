"""The index of games, so that most questions need no game to be opened."""

import sqlite3
from typing import Literal, NamedTuple

import msgspec

from pbem.game.clock import Clock

_CLOCK = msgspec.json.Decoder(Clock)


class Listing(NamedTuple):
    name: str
    ruleset: str
    turn: int
    status: Literal["running", "paused", "over"]
    players: list[str]
    waiting: str | None
    held: str | None
    clock: Clock
    mover: str | None = None  # The address of the player whom `waiting` names.


class Games:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def _listings(self, where: str, *values: object) -> list[Listing]:
        columns = "name, ruleset, turn, status, players, waiting, held, clock, mover"
        rows = self._db.execute(f"SELECT {columns} FROM games {where}", values)
        return [
            Listing(name, rules, turn, status, who.split("\n"), waiting, held, _CLOCK.decode(c), to)
            for name, rules, turn, status, who, waiting, held, c, to in rows
        ]

    def find(self, name: str) -> Listing | None:
        return next(iter(self._listings("WHERE name = ?", name)), None)

    def all(self) -> list[Listing]:
        return self._listings("ORDER BY name")

    def names(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT name FROM games ORDER BY name")]

    def one_of_each_ruleset(self) -> list[str]:
        query = "SELECT min(name) FROM games WHERE status = 'running' GROUP BY ruleset"
        return [name for (name,) in self._db.execute(query)]

    def running(self, most: int) -> list[Listing]:
        return self._listings("WHERE status != 'over' ORDER BY name LIMIT ?", most)

    def page(self, skip: int, most: int) -> list[Listing]:
        """A part of the games that are not archived, the unfinished ones first."""
        where = "WHERE name NOT IN archived ORDER BY status = 'over', name LIMIT ? OFFSET ?"
        return self._listings(where, most, skip)

    def held(self) -> list[Listing]:
        return self._listings("INDEXED BY games_held WHERE held IS NOT NULL")

    def due(self, play_time: float, most: int) -> list[Listing]:
        return self._listings("WHERE due <= ? ORDER BY due LIMIT ?", play_time, most)

    def of(self, address: str, playing: bool = True) -> list[Listing]:
        """The games in which this address has a seat, or else those that it watches."""
        seats = "SELECT game FROM seats WHERE address = ? AND (token IS NOT NULL) = ?"
        return self._listings(f"WHERE name IN ({seats}) ORDER BY name", address, playing)

    def put(self, game: Listing) -> None:
        head = game.name, game.ruleset, game.turn, game.status, "\n".join(game.players)
        clock = msgspec.json.encode(game.clock), game.clock.due
        self._db.execute(
            "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*head, game.waiting, game.held, *clock, game.mover),
        )

    def set_clock(self, name: str, clock: Clock) -> None:
        query = "UPDATE games SET clock = ?, due = ? WHERE name = ?"
        self._db.execute(query, (msgspec.json.encode(clock), clock.due, name))
