"""Clearing deleted rows out of the database's files."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

_WAIT_FOR_READERS = 5000  # Milliseconds.


def overwriting(db: sqlite3.Connection) -> AbstractContextManager[None]:
    """Zero what the block deletes. For every turn, that would nearly double what is written."""
    return _pragma(db, "secure_delete", "ON")


def vacuum(db: sqlite3.Connection) -> None:
    """Write the database afresh from its rows, outside any transaction."""
    # In memory, the draft would need the size of the database.
    with _pragma(db, "temp_store", "FILE"), overwriting(db):
        db.execute("VACUUM")


def empty_log(db: sqlite3.Connection) -> bool:
    """Move the write-ahead log into the file and truncate it. False if a reader still uses it."""
    with _pragma(db, "busy_timeout", _WAIT_FOR_READERS):
        is_busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


@contextmanager
def _pragma(db: sqlite3.Connection, name: str, value: str | int) -> Iterator[None]:
    (before,) = db.execute(f"PRAGMA {name}").fetchone()
    db.execute(f"PRAGMA {name} = {value}")
    try:
        yield
    finally:
        db.execute(f"PRAGMA {name} = {before}")
