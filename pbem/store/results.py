"""Each person's place in each finished game, and the ratings that follow from those."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from pbem.store.table import Table

_BY_ADDRESS = msgspec.json.Decoder(dict[str, int])


class Placing(NamedTuple):
    """How one game came out for its people. Bots are left out."""

    places: dict[str, int]  # By address.
    sides: dict[str, int]  # For those who are rated: a number that partners share.
    is_draw: bool = False


class Rating(NamedTuple):
    address: str
    value: float
    games: int = 0
    wins: int = 0
    draws: int = 0


class Results(Table):
    """The results and ratings.

    A ruleset's stored ratings are complete or absent: any change to a past result drops them.
    """

    def _placings(self, where: str, *values: object) -> dict[str, Placing]:
        query = f"SELECT game, places, sides, is_draw FROM results {where} ORDER BY at, rowid"
        return {game: _placing(*row) for game, *row in self._db.execute(query, values)}

    def find(self, game: str) -> Placing | None:
        return next(iter(self._placings("WHERE game = ?", game).values()), None)

    def of(self, ruleset: str) -> list[Placing]:
        """The ruleset's results, earliest first."""
        return list(self._placings("WHERE ruleset = ?", ruleset).values())

    def moments(self, ruleset: str) -> list[float]:
        """When each of the ruleset's results came, earliest first."""
        query = "SELECT at FROM results WHERE ruleset = ? ORDER BY at, rowid"
        return [at for (at,) in self._db.execute(query, (ruleset,))]

    def of_person(self, address: str) -> dict[str, Placing]:
        """The person's results by game, earliest first."""
        # An address has no character that JSON escapes, so it is always one whole key.
        return self._placings("WHERE instr(CAST(places AS TEXT), ?)", f'"{address}"')

    def add(self, game: str, ruleset: str, at: float, placing: Placing) -> None:
        """Store a result as the latest, even if the clock was set back.

        The caller updates the ratings.
        """
        query = "SELECT max(at) FROM results WHERE ruleset = ?"
        at = max(at, self._db.execute(query, (ruleset,)).fetchone()[0] or at)
        self._db.execute(
            "INSERT INTO results (game, ruleset, at, places, sides, is_draw) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            (game, ruleset, at, *_columns(placing)),
        )

    def change(self, game: str, placing: Placing | None) -> None:
        """Correct a result, or take it back."""
        query = "DELETE FROM ratings WHERE ruleset = (SELECT ruleset FROM results WHERE game = ?)"
        self._db.execute(query, (game,))
        if placing is None:
            self._db.execute("DELETE FROM results WHERE game = ?", (game,))
            return
        query = "UPDATE results SET places = ?, sides = ?, is_draw = ? WHERE game = ?"
        self._db.execute(query, (*_columns(placing), game))

    def rename(self, old: str, new: str) -> None:
        """Move results to a new address. A game that both played in is rated for neither."""

        def renamed(values: dict[str, int]) -> dict[str, int]:
            return {new if address == old else address: n for address, n in values.items()}

        for game, placing in self.of_person(old).items():
            sides = renamed(placing.sides)
            if new in placing.places:
                sides.pop(new, None)
            self.change(game, Placing(renamed(placing.places), sides, placing.is_draw))

    def ratings(self, ruleset: str, addresses: Iterable[str] | None = None) -> list[Rating]:
        query = "SELECT address, value, games, wins, draws FROM ratings WHERE ruleset = ?"
        values = [ruleset, *(addresses or ())]
        if addresses is not None:
            query += f" AND address IN ({', '.join('?' * (len(values) - 1))})"
        return [Rating(*row) for row in self._db.execute(query, values)]

    def has_ratings(self, ruleset: str) -> bool:
        query = "SELECT 1 FROM ratings WHERE ruleset = ? LIMIT 1"
        return self._has(query, ruleset)

    def put_ratings(self, ruleset: str, ratings: Iterable[Rating]) -> None:
        rows = ((ruleset, *rating) for rating in ratings)
        self._db.executemany("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", rows)


def _placing(stored: bytes, sides: bytes | None, is_draw: int) -> Placing:
    """Decode a row. One of format 2 has no sides, so each of its people is a side."""
    places = _BY_ADDRESS.decode(stored)
    if sides is None:
        return Placing(places, {address: n for n, address in enumerate(places, 1)})
    return Placing(places, _BY_ADDRESS.decode(sides), bool(is_draw))


def _columns(placing: Placing) -> tuple[bytes, bytes, bool]:
    return msgspec.json.encode(placing.places), msgspec.json.encode(placing.sides), placing.is_draw
