"""The finished games that are retired. The database keeps them, and their files may go."""

from pbem.store.table import Table


class Archive(Table):
    def __contains__(self, name: str) -> bool:
        return self._has("SELECT 1 FROM archived WHERE name = ?", name)

    def names(self) -> set[str]:
        return set(self._column("SELECT name FROM archived"))

    def add(self, name: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO archived VALUES (?)", (name,))

    def remove(self, name: str) -> None:
        self._db.execute("DELETE FROM archived WHERE name = ?", (name,))
