"""How often something happened lately, for limits of up to a day."""

from pbem.store.rows import copy_all
from pbem.store.table import Table
from pbem.text.times import DAY


class Tallies(Table):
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

    def frees_at(self, key: str, now: float, window: float, most: int) -> float:
        """When the window will first hold fewer than `most`, which may be now."""
        query = "SELECT at FROM tallies WHERE key = ? AND at > ? AND at <= ? ORDER BY at DESC"
        values = key, now - window, now + window, most - 1
        row = self._db.execute(f"{query} LIMIT 1 OFFSET ?", values).fetchone()
        return float(row[0]) + window if row else now

    def prune(self, now: float) -> None:
        self._db.execute("DELETE FROM tallies WHERE at < ?", (now - DAY,))

    def take_over(self, live: "Tallies") -> None:
        self._db.execute("DELETE FROM tallies")
        copy_all(live._db, self._db, "tallies")
