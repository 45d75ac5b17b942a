"""Mail that has come in."""

import sqlite3
from typing import Literal, NamedTuple

InboxState = Literal["new", "held", "aside", "done"]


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
