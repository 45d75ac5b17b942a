"""The finished games that are retired. The database keeps them, and their files may go."""

import sqlite3


class Archive:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __contains__(self, name: str) -> bool:
        row = self._db.execute("SELECT 1 FROM archived WHERE name = ?", (name,)).fetchone()
        return row is not None

    def names(self) -> set[str]:
        return {name for (name,) in self._db.execute("SELECT name FROM archived")}

    def add(self, name: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO archived VALUES (?)", (name,))

    def remove(self, name: str) -> None:
        self._db.execute("DELETE FROM archived WHERE name = ?", (name,))
