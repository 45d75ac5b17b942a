"""What the classes share that each hold the queries of one table."""

import sqlite3
from typing import Any


class Table:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def _column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self._db.execute(query, values)]

    def _has(self, query: str, *values: object) -> bool:
        return self._db.execute(query, values).fetchone() is not None
