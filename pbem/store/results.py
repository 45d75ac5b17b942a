"""Each person's place in each finished game."""

import sqlite3

import msgspec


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
