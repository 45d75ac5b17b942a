"""A copy of each tournament's record, kept in the games folder.

It outlives the database, as game files do. Those alone cannot show byes, withdrawals or whose
entry a seat was. It is read only when the database lacks its tournament.
"""

import sqlite3
from pathlib import Path

import msgspec

from pbem.disk import replace_file
from pbem.match.clock import Heartbeat
from pbem.store.files import Files
from pbem.store.meta import Meta

FORMAT = 1
SUFFIX = ".tournament"  # No game's name has a dot, so both can wait in `unflushed`.


class Bracket(msgspec.Struct):
    format: int
    as_of: float  # A backup with a later one is newer.
    record: msgspec.Raw


class Brackets:
    def __init__(self, db: sqlite3.Connection, files: Files) -> None:
        self._db, self._files = db, files

    def _path(self, name: str) -> Path:
        return self._files.folder / f".{name.lower()}{SUFFIX}"

    def _names(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT name FROM tournaments")]

    def as_of(self) -> float:
        """The database's age: its last pass, or its last restore, which sets that back."""
        meta = Meta(self._db)
        beat = meta.get("heartbeat", Heartbeat)
        return max(beat.wall if beat else 0, meta.get("restored", float) or 0)

    def mark_unflushed(self, name: str) -> None:
        self._files.mark_unflushed(name + SUFFIX)

    def mark_missing(self) -> None:
        """Have the next flush write the copies that an upgrade or a deletion has left out."""
        for name in self._names():
            if not self._path(name).exists():
                self.mark_unflushed(name)

    def write(self, name: str) -> None:
        """Make the copy agree with the database, which may no longer have the tournament."""
        query = "SELECT record FROM tournaments WHERE name = ?"
        if row := self._db.execute(query, (name,)).fetchone():
            bracket = Bracket(FORMAT, self.as_of(), msgspec.Raw(row[0]))
            replace_file(self._path(name), msgspec.json.encode(bracket))
        else:
            self._path(name).unlink(missing_ok=True)

    def orphans(self) -> list[Path]:
        """The copies of tournaments that the database lacks."""
        known = set(map(self._path, self._names()))
        return sorted(set(self._files.folder.glob(f".*{SUFFIX}")) - known)

    def read(self, path: Path) -> Bracket:
        bracket = msgspec.json.decode(path.read_bytes(), type=Bracket)
        if bracket.format > FORMAT:
            raise msgspec.DecodeError(f"Its format {bracket.format} is unknown here; upgrade pbem")
        return bracket
