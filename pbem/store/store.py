"""The data folder: its database, its locks, and the one commit point."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from pbem.disk import locked, private_folder, reserve_database, sync
from pbem.errors import BadInput, PbemError
from pbem.settings import Settings
from pbem.store import migrations
from pbem.store.agenda import Agenda
from pbem.store.alerts import Alerts
from pbem.store.archive import Archive
from pbem.store.brackets import SUFFIX, Brackets
from pbem.store.digests import Digests
from pbem.store.erasures import Erasures
from pbem.store.files import Files
from pbem.store.games import Games
from pbem.store.inbox import Inbox
from pbem.store.meta import Meta
from pbem.store.outbox import Outbox, Outgoing
from pbem.store.people import People
from pbem.store.questions import QUESTION_LIFE, Questions
from pbem.store.results import Results
from pbem.store.roster import Roster
from pbem.store.seats import Seats
from pbem.store.tallies import Tallies
from pbem.store.tokens import Tokens
from pbem.store.wiping import empty_log, has_room_to_vacuum, overwriting, vacuum
from pbem.text.times import DAY

DATABASE = "pbem.sqlite"
_PRAGMAS = """
    PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 16000000
"""


class DatabaseLost(PbemError):
    """The database is missing or replaced.

    Nothing may go on, or mail would be consumed for games that the server has forgotten.
    """


class Store:
    def __init__(self, settings: Settings, db: sqlite3.Connection | None = None) -> None:
        """Open, create or upgrade the database, unless a connection is given."""
        self.folder = Path(settings.data_dir)
        self.path = self.folder / DATABASE
        self._cleanup = ExitStack()
        self._pruned: tuple[float, float] | None = None  # When, and by which retention.
        if db is None:
            db = self._open(settings)
        else:
            self._attach(settings, db)
        self.games, self.seats = Games(db), Seats(db)
        self.inbox, self.outbox = Inbox(db), Outbox(db)
        self.tokens, self.questions = Tokens(db), Questions(db)
        self.people, self.results = People(db), Results(db)
        self.alerts, self.tallies, self.meta = Alerts(db), Tallies(db), Meta(db)
        self.digests, self.agenda = Digests(db), Agenda(db)
        self.erasures = Erasures(db)
        self.flush_fault: str | None = None  # Why the last flush left a file unwritten.

    def _open(self, settings: Settings) -> sqlite3.Connection:
        if sqlite3.sqlite_version_info < (3, 34):
            raise BadInput(
                f"pbem needs SQLite 3.34 or later, and this Python has {sqlite3.sqlite_version}. "
                "Install pbem with a newer Python."
            )
        for key in ("data_dir", "games_dir"):
            try:
                private_folder(Path(getattr(settings, key)))
            except (FileExistsError, NotADirectoryError, PermissionError) as error:
                raise BadInput(f"{key}: {error.filename}: {error.strerror}.") from None
        with self.work_lock():
            self._cleanup.callback(reserve_database(self.path))
            db = sqlite3.connect(self.path, timeout=60, isolation_level=None)
            db.executescript(_PRAGMAS)
            self._attach(settings, db)
            if not migrations.version_of(db) and (self.folder / "mail.lock").exists():
                self.roster.rebuild()  # Passes have run here, and yet the database is new.
            migrations.migrate(db, keep_in=self.folder / "kept")
            self._opened = self.path.stat()
            self.orphans = self.roster.update()  # Those found when the database was opened.
        return db

    def _attach(self, settings: Settings, db: sqlite3.Connection) -> None:
        self.db = db
        self.archive = Archive(db)
        self.files = Files(db, Path(settings.games_dir), self.folder / "kept", self.archive)
        self.roster, self.brackets = Roster(self.files), Brackets(db, self.files)

    def close(self) -> None:
        self.db.close()
        self._cleanup.close()

    def loss(self) -> str | None:
        """A message, if the open database is no longer the one on disk. SQLite would write on."""
        with suppress(FileNotFoundError):
            if (found := self.path.stat()).st_size and os.path.samestat(found, self._opened):
                return None
        return (
            f"The database {self.path} was deleted or replaced while pbem ran, so it has stopped. "
            'Mail stays in the mailbox. Run "pbem status" for the way back.'
        )

    @contextmanager
    def work_lock(self) -> Iterator[None]:
        with locked(self.folder / "work.lock"):
            yield

    @contextmanager
    def mail_lock(self, patience: float | None) -> Iterator[bool]:
        """Let one process at a time fetch and send. Take it before the work lock."""
        with locked(self.folder / "mail.lock", patience) as held:
            yield held

    @contextmanager
    def work(self) -> Iterator[None]:
        """Hold the work lock, and commit at the end. Never use the network in it.

        If this raises, nothing was committed.
        """
        with self.work_lock():
            if loss := self.loss():
                raise DatabaseLost(loss)
            self.flush()
            with self.committing():
                yield
            self.flush()
            if self._pruned:
                self._scrub(*self._pruned)

    def flush(self) -> None:
        """Write out committed games. After a crash, this is the whole of recovery.

        The caller holds the work lock. A game that cannot be written is safe in the database and
        holds up no other, so this sets `flush_fault` and does not raise.
        """
        written: dict[str, bytes] = {}
        faults: list[Exception] = []
        # Tournaments come last. One can catch up with its games, but must not be ahead of them.
        for name in sorted(self.files.unflushed(), key=lambda each: each.endswith(SUFFIX)):
            try:
                if not name.endswith(SUFFIX):
                    written[name] = self.files.write(name)
                elif not faults:
                    self.brackets.write(name.removesuffix(SUFFIX))
                    written[name] = b""
            except OSError as error:
                faults.append(error)
        try:
            if written:
                if self.files.any_is_new():
                    self.roster.update()
                sync(self.files.folder)
                with self.committing():
                    self.files.mark_flushed(written)
        except (OSError, sqlite3.OperationalError) as error:
            faults.append(error)
        self.flush_fault = None
        if faults:
            self.flush_fault = (
                f"A game's file in {self.files.folder} could not be written ({faults[0]}). "
                "Nothing is lost: the database has the game, and each pass tries again."
            )

    @contextmanager
    def committing(self) -> Iterator[None]:
        """Commit the block, without the lock and the flush that `work` adds."""
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.execute("COMMIT")
        finally:
            if self.db.in_transaction:
                self.db.execute("ROLLBACK")

    @contextmanager
    def savepoint(self, keep: bool = True) -> Iterator[None]:
        """Undo the block's writes if it raises, or if `keep` is false."""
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

    def copy_to(self, path: Path) -> None:
        """Write the database to a new file, row by row, so that nothing deleted goes along."""
        self.db.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(path.absolute()),))
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA journal_mode = WAL")

    def prune(self, now: float, retention: float) -> None:
        """Forget old mail and spent tokens. The keys of old mail stay, so none is read twice.

        Call it inside `work`, which clears their bytes from the disk after its commit.
        """
        with overwriting(self.db):
            self.inbox.prune(now - retention)
            self.outbox.prune(now - retention)
            for mail in self.outbox.in_state("failed"):
                if mail.made < now - retention and not self._holds_a_clock(mail):
                    self.outbox.withdraw(mail.id)
            self.tokens.prune(now - retention)
            self.questions.prune(now - min(retention, QUESTION_LIFE))
            self.tallies.prune(now)
        self._pruned = now, retention

    def _holds_a_clock(self, mail: Outgoing) -> bool:
        games = self.games.of(mail.recipient)
        return any(owed.clock.mail == mail.id for game in games for owed in game.owed)

    def _scrub(self, now: float, retention: float) -> None:
        """Empty the log, which still has the pruned rows, and once a day write the file afresh.

        Pruning zeroes its own rows. But free pages also hold mail that has left, the copies that a
        row leaves when it moves, and all that earlier releases deleted.
        """
        self._pruned = None
        is_due = not 0 <= now - (self.meta.get("vacuumed", float) or 0) < min(DAY, retention)
        with suppress(sqlite3.OperationalError):  # On a full disk, the next pruning tries again.
            if is_due and has_room_to_vacuum(self.db, self.folder):
                vacuum(self.db)
                self.meta.put("vacuumed", now)
            empty_log(self.db)
