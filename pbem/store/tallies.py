"""How often something happened lately, for limits of up to a day."""

import sqlite3

from pbem.text.times import DAY


class Tallies:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, key: str, now: float) -> None:
        self._db.execute("INSERT INTO tallies VALUES (?, ?)", (key, now))

    def count(self, key: str, now: float, window: float) -> int:
        # The upper bound keeps a clock that was set back from blocking everything.
        query = "SELECT count(*) FROM tallies WHERE key = ? AND at > ? AND at <= ?"
        return int(self._db.execute(query, (key, now - window, now + window)).fetchone()[0])

    def allow(self, key: str, now: float, window: float, most: int) -> bool:
        """Count one more, unless there have been `most` in the window."""
        if allowed := self.count(key, now, window) < most:
            self.add(key, now)
        return allowed

    def prune(self, now: float) -> None:
        self._db.execute("DELETE FROM tallies WHERE at < ?", (now - DAY,))
