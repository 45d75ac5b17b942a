"""What is to be done for a person at a set time. An idle pass asks this one index."""

from typing import Literal

from pbem.store.table import Table

Errand = Literal["digest", "vacation"]


class Agenda(Table):
    def add(self, address: str, errand: Errand, due: float) -> None:
        """Schedule the errand. A person has each one once, at the earliest time asked for."""
        self._db.execute(
            "INSERT INTO agenda VALUES (?, ?, ?) "
            "ON CONFLICT (address, errand) DO UPDATE SET due = min(due, excluded.due)",
            (address, errand, due),
        )

    def remove(self, address: str, errand: Errand) -> bool:
        """Cancel the errand, and return whether it was scheduled."""
        query = "DELETE FROM agenda WHERE address = ? AND errand = ?"
        return self._db.execute(query, (address, errand)).rowcount > 0

    def due_at(self, address: str, errand: Errand) -> float | None:
        query = "SELECT due FROM agenda WHERE address = ? AND errand = ?"
        return next(iter(self._column(query, address, errand)), None)

    def due(self, now: float) -> list[tuple[str, Errand]]:
        query = "SELECT address, errand FROM agenda WHERE due <= ? ORDER BY due"
        return self._db.execute(query, (now,)).fetchall()

    def rename(self, old: str, new: str) -> None:
        query = "SELECT errand, due FROM agenda WHERE address = ?"
        errands = self._db.execute(query, (old,)).fetchall()
        self.erase(old)
        for errand, due in errands:
            self.add(new, errand, due)

    def erase(self, address: str) -> None:
        self._db.execute("DELETE FROM agenda WHERE address = ?", (address,))

    def take_over(self, other: "Agenda", keeps_own: bool) -> None:
        if not keeps_own:
            self._db.execute("DELETE FROM agenda")
        for row in other._db.execute("SELECT * FROM agenda"):
            self.add(*row)
