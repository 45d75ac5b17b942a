"""Mail that has come in, and mail that is to go out."""

import sqlite3
from enum import IntEnum
from typing import Literal, NamedTuple

InboxState = Literal["new", "held", "aside", "done"]
OutboxState = Literal["queued", "failed", "sent"]


class Received(NamedTuple):
    id: int
    key: bytes
    arrived: float
    too_big: bool
    state: InboxState
    suspect: bool  # It was in a batch that never committed, so it is now worked alone.
    attempts: int
    sender: str | None
    subject: str | None
    game: str | None
    outcome: str | None


class Inbox:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, key: bytes, raw: bytes, arrived: float, too_big: bool) -> bool:
        """False if this mail has come before."""
        if not self._db.execute("INSERT OR IGNORE INTO seen VALUES (?)", (key,)).rowcount:
            return False
        added = self._db.execute(
            "INSERT INTO inbox (key, arrived, too_big) VALUES (?, ?, ?)", (key, arrived, too_big)
        )
        self._db.execute("INSERT INTO bodies VALUES (?, ?)", (added.lastrowid, raw))
        return True

    def _select(self, where: str, *values: object) -> list[Received]:
        return [Received(*row) for row in self._db.execute(f"SELECT * FROM inbox {where}", values)]

    def in_state(self, state: InboxState, most: int = -1) -> list[Received]:
        return self._select("WHERE state != 'done' AND state = ? ORDER BY id LIMIT ?", state, most)

    def sent_by(self, address: str, most: int) -> list[Received]:
        return self._select("WHERE sender = ? ORDER BY id DESC LIMIT ?", address, most)

    def raw(self, mail: int) -> bytes:
        raw: bytes = self._db.execute("SELECT raw FROM bodies WHERE id = ?", (mail,)).fetchone()[0]
        return raw

    def count_attempt(self, mails: list[Received]) -> None:
        """A crash counts against a mail only if it was a suspect, and so was worked alone."""
        self._db.executemany(
            "UPDATE inbox SET suspect = 1, attempts = attempts + ? WHERE id = ?",
            [(mail.suspect, mail.id) for mail in mails],
        )

    def forgive(self, mails: list[Received]) -> None:
        self._db.executemany(
            "UPDATE inbox SET suspect = ?, attempts = ? WHERE id = ?",
            [(mail.suspect, mail.attempts, mail.id) for mail in mails],
        )

    def settle(self, mail: Received) -> None:
        self._db.execute(
            "UPDATE inbox SET state = ?, sender = ?, subject = ?, game = ?, outcome = ?, "
            "suspect = 0, attempts = 0 WHERE id = ?",
            (mail.state, mail.sender, mail.subject, mail.game, mail.outcome, mail.id),
        )

    def release(self, state: InboxState, game: str | None = None) -> int:
        return self._db.execute(
            "UPDATE inbox SET state = 'new' "
            "WHERE state != 'done' AND state = ? AND (? IS NULL OR game = ?)",
            (state, game, game),
        ).rowcount

    def give_up(self) -> None:
        self._db.execute(
            "UPDATE inbox SET state = 'done' WHERE state != 'done' AND state = 'aside'"
        )

    def prune(self, before: float) -> None:
        self._db.execute("DELETE FROM inbox WHERE state = 'done' AND arrived < ?", (before,))


class Priority(IntEnum):
    """What goes first when a sending limit does not let everything go."""

    TURN = 0
    ANSWER = 1
    NEWS = 2


class Outgoing(NamedTuple):
    id: int
    recipient: str
    game: str | None
    priority: int
    made: float
    state: OutboxState
    attempts: int
    due: float
    error: str | None
    subject: str
    token: str


class Outbox:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(
        self,
        *,
        recipient: str,
        game: str | None,
        priority: Priority,
        now: float,
        subject: str,
        token: str,
        text: str,
        raw: bytes,
    ) -> int:
        added = self._db.execute(
            "INSERT INTO outbox (recipient, game, priority, made, subject, token) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            (recipient, game, priority, now, subject, token),
        ).lastrowid
        assert added is not None
        self._db.execute("INSERT INTO texts VALUES (?, ?)", (added, text))
        self._db.execute("INSERT INTO parcels VALUES (?, ?)", (added, raw))
        return added

    def _select(self, where: str, *values: object) -> list[Outgoing]:
        return [Outgoing(*row) for row in self._db.execute(f"SELECT * FROM outbox {where}", values)]

    def in_state(self, state: OutboxState) -> list[Outgoing]:
        return self._select("WHERE state != 'sent' AND state = ? ORDER BY id", state)

    def sent_to(self, address: str, most: int) -> list[Outgoing]:
        return self._select("WHERE recipient = ? ORDER BY id DESC LIMIT ?", address, most)

    def raw(self, mail: int) -> bytes | None:
        """None once the mail has been sent or withdrawn."""
        row = self._db.execute("SELECT raw FROM parcels WHERE id = ?", (mail,)).fetchone()
        return row[0] if row else None

    def texts_with(self, token: str) -> list[str]:
        """The latest mails that carried this token."""
        query = "SELECT text FROM outbox JOIN texts USING (id) WHERE token = ? ORDER BY id DESC"
        return [text for (text,) in self._db.execute(query + " LIMIT 50", (token,))]

    def mark_sent(self, mail: int) -> None:
        self._db.execute("UPDATE outbox SET state = 'sent', error = NULL WHERE id = ?", (mail,))
        self._db.execute("DELETE FROM parcels WHERE id = ?", (mail,))

    def mark_unsent(self, mail: int, state: OutboxState, error: str, due: float = 0) -> None:
        self._db.execute(
            "UPDATE outbox SET state = ?, error = ?, due = ?, attempts = attempts + 1 WHERE id = ?",
            (state, error, due, mail),
        )

    def withdraw(self, mail: int) -> None:
        self._db.execute("DELETE FROM outbox WHERE id = ?", (mail,))

    def retry_all(self) -> int:
        query = "UPDATE outbox SET state = 'queued', due = 0, attempts = 0 WHERE state != 'sent'"
        return self._db.execute(query).rowcount

    def prune(self, before: float) -> None:
        self._db.execute("DELETE FROM outbox WHERE state = 'sent' AND made < ?", (before,))
