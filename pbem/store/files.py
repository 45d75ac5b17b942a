"""Each game's committed text, and the file that is written from it."""

import hashlib
import sqlite3
from pathlib import Path
from typing import NamedTuple, cast

from pbem.disk import private_folder, refuse_database, replace_file, sync
from pbem.errors import BadInput
from pbem.store.archive import Archive
from pbem.text.names import GAME_NAME


class Committed(NamedTuple):
    record: bytes  # The same game as `text`, in JSON, which loads a hundred times faster.
    text: str
    on_disk: bytes | None  # The digest of the file as it was last written or accepted.


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


class Files:
    def __init__(self, db: sqlite3.Connection, folder: Path, kept: Path, archive: Archive) -> None:
        self._db, self.folder, self.kept, self._archive = db, folder, kept, archive

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.yaml"

    def names(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT name FROM files")]

    def stems(self) -> list[str]:
        """The files in the folder that are named as a game's would be."""
        paths = filter(Path.is_file, self.folder.glob("*.yaml"))
        return sorted(path.stem for path in paths if GAME_NAME.fullmatch(path.stem))

    def committed(self, name: str) -> Committed:
        query = "SELECT record, text, on_disk FROM files WHERE name = ?"
        return Committed(*self._db.execute(query, (name,)).fetchone())

    def umpire(self, name: str) -> str | None:
        query = "SELECT json_extract(CAST(record AS TEXT), '$.umpire') FROM files WHERE name = ?"
        return cast(str | None, self._db.execute(query, (name,)).fetchone()[0])

    def commit(self, name: str, record: bytes, text: str) -> None:
        self._db.execute(
            "INSERT INTO files (name, record, text) VALUES (?, ?, ?) "
            "ON CONFLICT (name) DO UPDATE SET record = excluded.record, text = excluded.text",
            (name, record, text),
        )
        self.mark_unflushed(name)

    def disown(self, name: str) -> None:
        """Treat the file on disk as not ours, so that the next flush keeps a copy of it."""
        self._db.execute("UPDATE files SET on_disk = NULL WHERE name = ?", (name,))

    def mark_unflushed(self, name: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO unflushed VALUES (?)", (name,))

    def unflushed(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT name FROM unflushed")]

    def any_is_new(self) -> bool:
        """Whether a game that waits to be flushed has no file of ours yet."""
        query = "SELECT 1 FROM unflushed CROSS JOIN files USING (name) WHERE on_disk IS NULL"
        return self._db.execute(query).fetchone() is not None

    def read(self, name: str) -> bytes | None:
        try:
            refuse_database(self.path(name))
            return self.path(name).read_bytes()
        except (FileNotFoundError, BadInput):
            return None

    def changed_outside(self, name: str) -> bool:
        """Whether someone else changed the game's file. An archived game's file is not read."""
        if name in self._archive:
            return False
        query = "SELECT on_disk, name IN unflushed FROM files WHERE name = ?"
        on_disk, is_unflushed = self._db.execute(query, (name,)).fetchone()
        try:
            return not is_unflushed and digest(self.read(name) or b"") != on_disk
        except OSError:
            return True

    def keep_copy(self, name: str, data: bytes) -> Path:
        path = private_folder(self.kept) / f"{name}.{digest(data).hex()[:12]}.yaml"
        replace_file(path, data)
        sync(self.kept)
        return path

    def write(self, name: str) -> bytes:
        """Write the file, keeping a copy of one that we did not write. Returns its digest."""
        _, text, on_disk = self.committed(name)
        old, new = self.read(name), text.encode()
        if old is None and name in self._archive:  # It was moved away, and stays away.
            return digest(new)
        if old is not None and old != new and digest(old) != on_disk:
            self.keep_copy(name, old)
        replace_file(self.path(name), new)
        return digest(new)

    def mark_flushed(self, written: dict[str, bytes]) -> None:
        for name, on_disk in written.items():
            self._db.execute("UPDATE files SET on_disk = ? WHERE name = ?", (on_disk, name))
            self._db.execute("DELETE FROM unflushed WHERE name = ?", (name,))
