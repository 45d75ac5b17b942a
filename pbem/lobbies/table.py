"""The record of an open game, and the table that stores it."""

import msgspec

from pbem.match.record import Seat, Timing
from pbem.store.store import Store
from pbem.store.table import Table


class Lobby(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    ruleset: str
    rules_version: int
    size: int
    seats: tuple[Seat, ...]
    invited: tuple[str, ...]  # Addresses in `seats` that have not answered.
    creator: str  # Empty if a GM opened it for others.
    options: dict[str, str]
    setup: msgspec.Raw
    timing: Timing
    made: float
    rematch_of: str | None = None
    rated: bool = True
    shuffled: bool = False  # The seats are drawn by lot at the start.

    @property
    def free(self) -> int:
        """The seats that anyone may take."""
        return self.size - len(self.seats)

    @property
    def present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.address not in self.invited)

    def without(self, seat: Seat) -> "Lobby":
        return msgspec.structs.replace(
            self,
            seats=tuple(other for other in self.seats if other != seat),
            invited=tuple(other for other in self.invited if other != seat.address),
        )


class Lobbies(Table):
    def __init__(self, store: Store) -> None:
        super().__init__(store.db)

    def _select(self, where: str, *values: object) -> list[Lobby]:
        rows = self._db.execute(f"SELECT record FROM lobbies {where}", values)
        return [msgspec.json.decode(record, type=Lobby) for (record,) in rows]

    def all(self) -> list[Lobby]:
        return self._select("ORDER BY name")

    def of(self, address: str) -> list[Lobby]:
        """Those in which this person has a seat or an invitation."""
        return [each for each in self.all() if any(seat.address == address for seat in each.seats)]

    def find(self, name: str) -> Lobby | None:
        return next(iter(self._select("WHERE name = ?", name)), None)

    def put(self, lobby: Lobby) -> None:
        record = msgspec.json.encode(lobby)
        self._db.execute("REPLACE INTO lobbies VALUES (?, ?)", (lobby.name, record))

    def remove(self, name: str) -> None:
        self._db.execute("DELETE FROM lobbies WHERE name = ?", (name,))
