"""Single values that the server remembers between passes."""

from typing import TypeVar

import msgspec

from pbem.store.table import Table

T = TypeVar("T")


class Meta(Table):
    def get(self, key: str, kind: type[T]) -> T | None:
        row = self._db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else None

    def put(self, key: str, value: object) -> None:
        plain = str(value) if isinstance(value, str) else value
        self._db.execute("REPLACE INTO meta VALUES (?, ?)", (key, msgspec.json.encode(plain)))
