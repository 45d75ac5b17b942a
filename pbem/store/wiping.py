"""Clearing deleted rows out of the database's files."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

_WAIT_FOR_READERS = 5000  # Milliseconds.


def overwriting(db: sqlite3.Connection) -> AbstractContextManager[None]:
    """Zero what the block deletes. For every turn, that would nearly double what is written."""
    return _pragma(db, "secure_delete", "ON")


def size_of(db: sqlite3.Connection) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(db.execute(query).fetchone()[0])


def has_room_to_vacuum(db: sqlite3.Connection, folder: Path) -> bool:
    """Whether the disk has room for a vacuum, whose draft and log each equal the database."""
    return shutil.disk_usage(folder).free > 2 * size_of(db)


def vacuum(db: sqlite3.Connection) -> None:
    """Write the database afresh from its rows, outside any transaction."""
    # In memory, the draft would need the size of the database.
    with _pragma(db, "temp_store", "FILE"), overwriting(db):
        try:
            db.execute("VACUUM")
        except sqlite3.OperationalError:
            empty_log(db)  # The unfinished copy in it may have taken the last of the disk.
            raise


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
