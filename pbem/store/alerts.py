"""The standing alerts to the GMs. While an alert stands, they are not told of it again."""

from pbem.store.table import Table


class Alerts(Table):
    def add(self, key: str, text: str, now: float) -> bool:
        """Store the alert, and return False if it already stood."""
        query = "INSERT OR IGNORE INTO alerts VALUES (?, ?, ?)"
        return bool(self._db.execute(query, (key, text, now)).rowcount)

    def clear(self, key: str) -> None:
        self._db.execute("DELETE FROM alerts WHERE key = ?", (key,))

    def clear_kind(self, kind: str) -> None:
        self._db.execute("DELETE FROM alerts WHERE instr(key, ?) = 1", (f"{kind}:",))

    def get(self, key: str) -> str | None:
        row = self._db.execute("SELECT text FROM alerts WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def raised(self) -> dict[str, float]:
        """When each standing alert was raised."""
        return dict(self._db.execute("SELECT key, at FROM alerts ORDER BY at"))

    def all(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT key, text FROM alerts ORDER BY at"))
