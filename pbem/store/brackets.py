"""A copy of each tournament's record, kept in the games folder.

It outlives the database, as game files do. Those alone cannot show byes, withdrawals or whose
entry a seat was. Only a restore reads it.
"""

import sqlite3
from pathlib import Path

from pbem.disk import replace_file
from pbem.store.files import Files

SUFFIX = ".tournament"  # No game's name has a dot, so both can wait in `unflushed`.


class Brackets:
    def __init__(self, db: sqlite3.Connection, files: Files) -> None:
        self._db, self._files = db, files

    def _path(self, name: str) -> Path:
        return self._files.folder / f".{name.lower()}{SUFFIX}"

    def mark_unflushed(self, name: str) -> None:
        self._files.mark_unflushed(name + SUFFIX)

    def write(self, name: str) -> None:
        """Make the copy agree with the database, which may no longer have the tournament."""
        query = "SELECT record FROM tournaments WHERE name = ?"
        if row := self._db.execute(query, (name,)).fetchone():
            replace_file(self._path(name), row[0])
        else:
            self._path(name).unlink(missing_ok=True)

    def orphans(self) -> list[Path]:
        """The copies of tournaments that the database lacks."""
        known = {self._path(name) for (name,) in self._db.execute("SELECT name FROM tournaments")}
        return sorted(set(self._files.folder.glob(f".*{SUFFIX}")) - known)
