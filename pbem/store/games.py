"""Each game's last committed form, its row in the index, and its file."""

import hashlib
import sqlite3
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from pbem.disk import private_folder, refuse_database, replace_file, sync
from pbem.errors import BadInput
from pbem.game.clock import Clock

_CLOCK = msgspec.json.Decoder(Clock)


class Listing(NamedTuple):
    name: str
    ruleset: str
    turn: int
    status: Literal["running", "paused", "over"]
    players: list[str]
    waiting: str | None
    held: str | None
    clock: Clock


class Committed(NamedTuple):
    record: bytes  # The same game as `text`, in JSON, which loads a hundred times faster.
    text: str
    on_disk: bytes | None  # The digest of the file as it was last written or accepted.


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


class Games:
    def __init__(self, db: sqlite3.Connection, folder: Path, kept: Path) -> None:
        self._db, self.folder, self.kept = db, folder, kept

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.yaml"

    def _listings(self, where: str, *values: object) -> list[Listing]:
        columns = "name, ruleset, turn, status, players, waiting, held, clock"
        rows = self._db.execute(f"SELECT {columns} FROM games {where}", values)
        return [
            Listing(name, rules, turn, status, players.split("\n"), waiting, held, _CLOCK.decode(c))
            for name, rules, turn, status, players, waiting, held, c in rows
        ]

    def find(self, name: str) -> Listing | None:
        return next(iter(self._listings("WHERE name = ?", name)), None)

    def all(self) -> list[Listing]:
        return self._listings("ORDER BY name")

    def names(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT name FROM games ORDER BY name")]

    def one_of_each_ruleset(self) -> list[str]:
        query = "SELECT min(name) FROM games WHERE status = 'running' GROUP BY ruleset"
        return [name for (name,) in self._db.execute(query)]

    def running(self, most: int) -> list[Listing]:
        return self._listings("WHERE status != 'over' ORDER BY name LIMIT ?", most)

    def held(self) -> list[Listing]:
        return self._listings("INDEXED BY games_held WHERE held IS NOT NULL")

    def due(self, play_time: float, most: int) -> list[Listing]:
        return self._listings("WHERE due <= ? ORDER BY due LIMIT ?", play_time, most)

    def of(self, address: str, playing: bool = True) -> list[Listing]:
        """The games in which this address has a seat, or else those that it watches."""
        seats = "SELECT game FROM seats WHERE address = ? AND (token IS NOT NULL) = ?"
        return self._listings(f"WHERE name IN ({seats}) ORDER BY name", address, playing)

    def set_listing(self, game: Listing) -> None:
        head = game.name, game.ruleset, game.turn, game.status, "\n".join(game.players)
        self._db.execute(
            "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*head, game.waiting, game.held, msgspec.json.encode(game.clock), game.clock.due),
        )

    def seat_tokens(self, name: str) -> dict[str, str | None]:
        """Each player's live token, by address. A spectator has None."""
        return dict(self._db.execute("SELECT address, token FROM seats WHERE game = ?", (name,)))

    def set_seat_tokens(self, name: str, tokens: dict[str, str | None]) -> None:
        before = self.seat_tokens(name)
        self._db.executemany(
            "DELETE FROM seats WHERE game = ? AND address = ?",
            [(name, address) for address in before if address not in tokens],
        )
        self._db.executemany(
            "INSERT INTO seats VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET token = excluded.token",
            [(name, *pair) for pair in tokens.items() if pair not in before.items()],
        )

    def committed(self, name: str) -> Committed:
        query = "SELECT record, text, on_disk FROM files WHERE name = ?"
        return Committed(*self._db.execute(query, (name,)).fetchone())

    def commit(self, name: str, record: bytes, text: str) -> None:
        self._db.execute(
            "INSERT INTO files (name, record, text) VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET record = excluded.record, text = excluded.text",
            (name, record, text),
        )
        self.mark_unflushed(name)

    def mark_unflushed(self, name: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO unflushed VALUES (?)", (name,))

    def is_unflushed(self, name: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM unflushed WHERE name = ?", (name,)).fetchone())

    def read(self, name: str) -> bytes | None:
        try:
            refuse_database(self.path(name))
            return self.path(name).read_bytes()
        except (FileNotFoundError, BadInput):
            return None

    def changed_outside(self, name: str) -> bool:
        (on_disk,) = self._db.execute(
            "SELECT on_disk FROM files WHERE name = ?", (name,)
        ).fetchone()
        try:
            unchanged = digest(self.read(name) or b"") == on_disk
        except OSError:
            unchanged = False
        return not unchanged and not self.is_unflushed(name)

    def keep_copy(self, name: str, data: bytes) -> Path:
        path = private_folder(self.kept) / f"{name}.{digest(data).hex()[:12]}.yaml"
        replace_file(path, data)
        sync(self.kept)
        return path

    def write_unflushed(self) -> dict[str, bytes]:
        """Write the files, keeping a copy of any that we did not write. Returns their digests."""
        written = {}
        for (name,) in self._db.execute("SELECT name FROM unflushed").fetchall():
            _, text, on_disk = self.committed(name)
            old, new = self.read(name), text.encode()
            if old is not None and old != new and digest(old) != on_disk:
                self.keep_copy(name, old)
            replace_file(self.path(name), new)
            written[name] = digest(new)
        if written:
            sync(self.folder)
        return written

    def mark_flushed(self, written: dict[str, bytes]) -> None:
        for name, on_disk in written.items():
            self._db.execute("UPDATE files SET on_disk = ? WHERE name = ?", (on_disk, name))
            self._db.execute("DELETE FROM unflushed WHERE name = ?", (name,))
