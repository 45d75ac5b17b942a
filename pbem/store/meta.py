"""Single values that the server remembers between passes."""

import sqlite3
from typing import TypeVar

import msgspec

T = TypeVar("T")


class Meta:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, key: str, kind: type[T]) -> T | None:
        row = self._db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else None

    def put(self, key: str, value: object) -> None:
        plain = str(value) if isinstance(value, str) else value
        self._db.execute("REPLACE INTO meta VALUES (?, ?)", (key, msgspec.json.encode(plain)))
