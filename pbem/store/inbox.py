"""Mail that has come in."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pbem.store.rows import copy_all, copy_row
from pbem.store.table import Table

InboxState = Literal["new", "held", "aside", "done"]
_LARGEST_KEPT = 100_000


class Received(NamedTuple):
    id: int
    key: bytes
    arrived: float
    too_big: bool
    state: InboxState
    suspect: bool  # It was in a batch that never committed, so it is now processed alone.
    attempts: int
    sender: str | None
    subject: str | None
    game: str | None
    outcome: str | None
    retries: int  # How often it has come back by itself after being set aside.
    retry_at: float | None  # When it next does.


class Inbox(Table):
    def add(self, key: bytes, raw: bytes, arrived: float, too_big: bool) -> bool:
        """Store a mail, and return False if it has come before."""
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

    def count(self, state: InboxState) -> int:
        query = "SELECT count(*) FROM inbox WHERE state != 'done' AND state = ?"
        return int(self._db.execute(query, (state,)).fetchone()[0])

    def sent_by(self, address: str, most: int) -> list[Received]:
        return self._select("WHERE sender = ? ORDER BY id DESC LIMIT ?", address, most)

    def raw(self, mail: int) -> bytes:
        raw: bytes = self._db.execute("SELECT raw FROM bodies WHERE id = ?", (mail,)).fetchone()[0]
        return raw

    def count_attempt(self, mails: list[Received]) -> None:
        """Mark these mails as suspects before they are processed, in case that crashes.

        An attempt counts only against a mail that was a suspect already, and so is processed alone.
        """
        self._db.executemany(
            "UPDATE inbox SET suspect = 1, attempts = attempts + ? WHERE id = ?",
            [(mail.suspect, mail.id) for mail in mails],
        )

    def forgive(self, mails: list[Received]) -> None:
        """Undo `count_attempt`."""
        self._db.executemany(
            "UPDATE inbox SET suspect = ?, attempts = ? WHERE id = ?",
            [(mail.suspect, mail.attempts, mail.id) for mail in mails],
        )

    def settle(self, mail: Received) -> None:
        """Store what became of the mail. A large one that is done with is not kept."""
        self._db.execute(
            "UPDATE inbox SET state = ?, sender = ?, subject = ?, game = ?, outcome = ?, "
            "retry_at = ?, suspect = 0, attempts = 0 WHERE id = ?",
            (
                mail.state,
                mail.sender,
                mail.subject,
                mail.game,
                mail.outcome,
                mail.retry_at,
                mail.id,
            ),
        )
        if mail.state == "done":
            query = "UPDATE bodies SET raw = x'' WHERE id = ? AND length(raw) > ?"
            self._db.execute(query, (mail.id, _LARGEST_KEPT))

    def bring_back(self, mail: Received, attempts: int) -> None:
        """Queue a mail that was set aside, as a suspect with that many crashes against it."""
        self._db.execute(
            "UPDATE inbox SET state = 'new', suspect = 1, attempts = ?, retries = retries + 1, "
            "retry_at = NULL WHERE id = ? AND state = 'aside'",
            (attempts, mail.id),
        )

    def release(self, state: InboxState, game: str | None = None) -> int:
        return self._db.execute(
            "UPDATE inbox SET state = 'new', retry_at = NULL "
            "WHERE state != 'done' AND state = ? AND (? IS NULL OR game = ?)",
            (state, game, game),
        ).rowcount

    def give_up(self) -> None:
        self._db.execute(
            "UPDATE inbox SET state = 'done' WHERE state != 'done' AND state = 'aside'"
        )

    def note_filed(self, proofs: Iterable[tuple[str, bytes]], now: float) -> None:
        """Record the place and the mark of each mail that we moved to the processed folder."""
        rows = [(*proof, now) for proof in proofs]
        self._db.executemany("REPLACE INTO filed VALUES (?, ?, ?)", rows)

    def filed(self, before: float) -> list[tuple[str, bytes]]:
        return self._db.execute("SELECT place, mark FROM filed WHERE at < ?", (before,)).fetchall()

    def forget_filed(self, before: float) -> None:
        self._db.execute("DELETE FROM filed WHERE at < ?", (before,))

    def prune(self, before: float) -> None:
        self._db.execute("DELETE FROM inbox WHERE state = 'done' AND arrived < ?", (before,))

    def take_over(self, live: "Inbox") -> list[int]:
        """Copy the mail that waits in the live database, which has dealt with all else that it saw.

        Returns the ids of the mails that were dropped here for that reason.
        """
        query = "SELECT key, id FROM inbox WHERE state != 'done' ORDER BY id"
        waiting = self._db.execute(query).fetchall()
        done = [mail for key, mail in waiting if live._has("SELECT 1 FROM seen WHERE key = ?", key)]
        self._db.executemany("DELETE FROM inbox WHERE id = ?", [(mail,) for mail in done])
        for _, mail in live._db.execute(query).fetchall():
            copy_row(live._db, self._db, "inbox", mail, state="new")
        for table in ("seen", "filed"):
            copy_all(live._db, self._db, table)
        return done
