"""The data folder, and the unit of work."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from pbem.disk import locked, private_folder, reserve_database
from pbem.errors import BadInput
from pbem.settings import Settings
from pbem.store import schema
from pbem.store.club import Alerts, Lobbies, People, Results, Tallies
from pbem.store.games import Games
from pbem.store.queues import Inbox, Outbox
from pbem.store.tokens import Tokens

T = TypeVar("T")
DATABASE = "pbem.sqlite"


class Store:
    def __init__(self, settings: Settings) -> None:
        self.folder = Path(settings.data_dir)
        for key in ("data_dir", "games_dir"):
            try:
                private_folder(Path(getattr(settings, key)))
            except (FileExistsError, NotADirectoryError, PermissionError) as error:
                raise BadInput(f"{key}: {error.filename}: {error.strerror}.") from None
        with self.work_lock():
            reserve_database(self.folder / DATABASE)
            self.db = db = sqlite3.connect(self.folder / DATABASE, timeout=60, isolation_level=None)
            db.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = OFF;"
                "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 16000000"
            )
            if schema.version_of(db) < schema.VERSION:
                schema.migrate(db)
        self.games = Games(db, Path(settings.games_dir), self.folder / "kept")
        self.inbox, self.outbox, self.tokens = Inbox(db), Outbox(db), Tokens(db)
        self.people, self.lobbies, self.results = People(db), Lobbies(db), Results(db)
        self.alerts, self.tallies = Alerts(db), Tallies(db)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def work_lock(self) -> Iterator[None]:
        with locked(self.folder / "work.lock"):
            yield

    @contextmanager
    def mail_lock(self, patience: float | None) -> Iterator[bool]:
        """Lets one process at a time fetch and send. Take it before the work lock."""
        with locked(self.folder / "mail.lock", patience) as held:
            yield held

    @contextmanager
    def work(self) -> Iterator[None]:
        """A unit of work. Its commit is the only commit point; never use the network in it."""
        with self.work_lock():
            self.flush()
            with self._transaction():
                yield
            self.flush()

    def flush(self) -> None:
        """Write out committed games. After a crash, this is the whole of recovery."""
        if written := self.games.write_unflushed():
            with self._transaction():
                self.games.mark_flushed(written)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.execute("COMMIT")
        finally:
            if self.db.in_transaction:
                self.db.execute("ROLLBACK")

    @contextmanager
    def step(self, keep: bool = True) -> Iterator[None]:
        """A part of a unit of work that is undone alone, if it raises or is not to be kept."""
        self.db.execute("SAVEPOINT step")
        undo = True
        try:
            yield
            undo = not keep
        finally:
            if self.db.in_transaction:  # A full disk makes SQLite roll everything back itself.
                if undo:
                    self.db.execute("ROLLBACK TO step")
                self.db.execute("RELEASE step")

    def recall(self, key: str, kind: type[T]) -> T | None:
        row = self.db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else None

    def remember(self, key: str, value: object) -> None:
        self.db.execute("REPLACE INTO meta VALUES (?, ?)", (key, msgspec.json.encode(value)))

    def prune(self, now: float, retention: float) -> None:
        """Forget old mail and spent tokens. The keys of old mail stay, so none is read twice."""
        self.inbox.prune(now - retention)
        self.outbox.prune(now - retention)
        self.tokens.prune(now - retention)
        self.tallies.prune(now)
