"""Mail that is to go out, and what has gone lately."""

import sqlite3
from enum import IntEnum
from typing import Literal, NamedTuple

OutboxState = Literal["queued", "failed", "sent"]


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
