"""The index of games, so that most questions need no game to be opened."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from pbem.match.clock import NEXT_DIGEST, Clock
from pbem.store.table import Table


class Owed(msgspec.Struct, frozen=True, omit_defaults=True):
    """A turn that a game waits for. With sealed orders, it can wait for several."""

    seat: int
    name: str
    address: str | None  # None for a bot that has yet to think.
    clock: Clock
    is_given: bool = False  # Its orders are in, and the round waits for its deadline.


# The unfinished games first, and then those whose results are the latest.
_LATEST = "ORDER BY status = 'over', (SELECT at FROM results WHERE game = name) DESC, name"
_OWED = msgspec.json.Decoder(tuple[Owed, ...])


class Listing(NamedTuple):
    name: str
    ruleset: str
    turn: int
    status: Literal["running", "paused", "over"]
    players: list[str]
    held: str | None
    owed: tuple[Owed, ...]

    @property
    def waiting(self) -> list[str]:
        return [each.name for each in self.owed if not each.is_given]

    def owed_by(self, address: str | None) -> Owed | None:
        return next((each for each in self.owed if address and each.address == address), None)

    def with_clocks(self, change: Callable[[Clock], Clock], seat: int | None = None) -> "Listing":
        """The listing with this seat's clock changed, or else with every one."""
        owed = (
            replace(o, clock=change(o.clock)) if seat in (None, o.seat) else o for o in self.owed
        )
        return self._replace(owed=tuple(owed))


class Games(Table):
    def _listings(self, where: str, *values: object) -> list[Listing]:
        columns = "name, ruleset, turn, status, players, held, owed"
        rows = self._db.execute(f"SELECT {columns} FROM games {where}", values)
        return [
            Listing(name, rules, turn, status, who.split("\n"), held, _OWED.decode(owed))
            for name, rules, turn, status, who, held, owed in rows
        ]

    def find(self, name: str) -> Listing | None:
        return next(iter(self._listings("WHERE name = ?", name)), None)

    def all(self) -> list[Listing]:
        return self._listings("ORDER BY name")

    def names(self) -> list[str]:
        return self._column("SELECT name FROM games ORDER BY name")

    def one_of_each_ruleset(self) -> list[tuple[str, str]]:
        """A running game's name for each ruleset, with that ruleset."""
        query = "SELECT min(name), ruleset FROM games WHERE status = 'running' GROUP BY ruleset"
        return self._db.execute(query).fetchall()

    def running(self, most: int) -> list[Listing]:
        return self._listings("WHERE status != 'over' ORDER BY name LIMIT ?", most)

    def page(self, skip: int, most: int) -> list[Listing]:
        """A part of the games that are not archived."""
        return self._listings(f"WHERE name NOT IN archived {_LATEST} LIMIT ? OFFSET ?", most, skip)

    def latest_of(self, address: str, most: int) -> list[Listing]:
        seats = "SELECT game FROM seats WHERE address = ? AND token IS NOT NULL"
        return self._listings(f"WHERE name IN ({seats}) {_LATEST} LIMIT ?", address, most)

    def held(self) -> list[Listing]:
        return self._listings("INDEXED BY games_held WHERE held IS NOT NULL")

    def waiting_for_digests(self) -> list[Listing]:
        return self._listings("WHERE instr(CAST(owed AS TEXT), ?)", f'"mail":{NEXT_DIGEST}')

    def awaiting_reports(self) -> list[Listing]:
        """The running games in which no seat owes a turn."""
        return self._listings("WHERE status = 'running' AND CAST(owed AS TEXT) = '[]'")

    def due(self, play_time: float, most: int) -> list[Listing]:
        return self._listings("WHERE due <= ? ORDER BY due LIMIT ?", play_time, most)

    def thinking(self, now: float) -> list[str]:
        """The games in which a bot has yet to think. Those that have waited longest come first."""
        query = "SELECT name FROM games WHERE think_at <= ? ORDER BY think_at, name"
        return self._column(query, now)

    def think_later(self, name: str, when: float) -> None:
        query = "UPDATE games SET think_at = ? WHERE name = ? AND think_at IS NOT NULL"
        self._db.execute(query, (when, name))

    def of(self, address: str, playing: bool = True) -> list[Listing]:
        """The games in which this address has a seat, or else those that it watches."""
        seats = "SELECT game FROM seats WHERE address = ? AND (token IS NOT NULL) = ?"
        return self._listings(f"WHERE name IN ({seats}) ORDER BY name", address, playing)

    def unfinished_of(self, address: str) -> list[Listing]:
        return [game for game in self.of(address) if game.status != "over"]

    def put(self, game: Listing) -> None:
        head = game.name, game.ruleset, game.turn, game.status, "\n".join(game.players), game.held
        due = min((o.clock.due for o in game.owed if o.clock.due is not None), default=None)
        is_live = game.status == "running" and not game.held
        think_at = 0 if is_live and any(each.address is None for each in game.owed) else None
        self._db.execute(
            "REPLACE INTO games (name, ruleset, turn, status, players, held, owed, due, think_at) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*head, msgspec.json.encode(game.owed), due, think_at),
        )
