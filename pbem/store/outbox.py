"""Mail that is to go out, and what has gone lately."""

from enum import IntEnum
from typing import Literal, NamedTuple

from pbem.store.table import Table

OutboxState = Literal["queued", "failed", "sent"]
_BODY = b"\r\nContent-Type: "  # Where the headers end that do not depend on the body.


class Priority(IntEnum):
    """What goes first when a sending limit does not let everything go."""

    TURN = 0
    ANSWER = 1
    NEWS = 2
    OUTSIDER = 3  # Anything to someone who is no member, GM or seated player.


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
    bounces: int
    left_at: float | None  # In play time.


class Outbox(Table):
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
        self._db.execute("INSERT INTO texts VALUES (?, ?, ?)", (added, text, self.head_of(raw)))
        self._db.execute("INSERT INTO parcels VALUES (?, ?)", (added, raw))
        return added

    def _select(self, where: str, *values: object) -> list[Outgoing]:
        return [Outgoing(*row) for row in self._db.execute(f"SELECT * FROM outbox {where}", values)]

    def in_state(self, state: OutboxState) -> list[Outgoing]:
        return self._select("WHERE state != 'sent' AND state = ? ORDER BY id", state)

    def unsent(self) -> list[Outgoing]:
        return self._select("WHERE state != 'sent' ORDER BY id")

    def sent(self) -> list[Outgoing]:
        return self._select("WHERE state = 'sent' ORDER BY id")

    def knows(self, mail: Outgoing) -> bool:
        """Whether it has this mail of another database, in any state."""
        query = "SELECT 1 FROM outbox WHERE token = ? AND made = ? AND subject = ?"
        return self._has(query, mail.token, mail.made, mail.subject)

    def sent_to(self, address: str, most: int) -> list[Outgoing]:
        return self._select("WHERE recipient = ? ORDER BY id DESC LIMIT ?", address, most)

    def find(self, mail: int) -> Outgoing | None:
        return next(iter(self._select("WHERE id = ?", mail)), None)

    def made_at(self, now: float, address: str) -> list[Outgoing]:
        """The mails that were written to this address at exactly that moment."""
        return self._select("WHERE made = ? AND recipient = ?", now, address)

    def named_by(self, token: str, message_ids: list[str]) -> Outgoing | None:
        """The mail with this token and one of these ids, or else the last that left with the token.

        Some providers replace the Message-ID.
        """
        query = "SELECT id, head FROM outbox JOIN texts USING (id) WHERE token = ?"
        wanted = [f"message-id: <{each}>".lower().encode() for each in message_ids if token in each]
        for mail, head in self._db.execute(query, (token,)).fetchall():
            if head and any(field in head.lower() for field in wanted):
                return self.find(mail)
        where = "WHERE token = ? AND (state = 'sent' OR bounces) ORDER BY id DESC LIMIT 1"
        return next(iter(self._select(where, token)), None)

    def has_queued(self, address: str) -> bool:
        query = "SELECT 1 FROM outbox WHERE state != 'sent' AND state = 'queued' AND recipient = ?"
        return self._has(query, address)

    def refused_recipients(self) -> set[str]:
        """The addresses with a mail that has been tried and has not left."""
        query = "SELECT recipient FROM outbox WHERE state != 'sent' AND attempts"
        return set(self._column(query))

    def has_trouble(self, address: str, left_since: float) -> bool:
        """Whether mail to this address was refused and waits, or bounced and left again lately."""
        trouble = "state != 'sent' AND error IS NOT NULL OR bounces AND left_at > ?"
        return bool(self._select(f"WHERE recipient = ? AND ({trouble})", address, left_since))

    def raw(self, mail: int) -> bytes | None:
        """The whole mail, or None once it has been withdrawn, or has left without attachments."""
        row = self._db.execute("SELECT raw FROM parcels WHERE id = ?", (mail,)).fetchone()
        return row[0] if row else None

    def remains(self, mail: int) -> tuple[bytes | None, str]:
        """The headers and plain text, which are kept after sending. Format 1 kept no headers."""
        head, text = self._db.execute(
            "SELECT head, text FROM texts WHERE id = ?", (mail,)
        ).fetchone()
        return head, text

    def texts_with(self, token: str) -> list[str]:
        """The texts of the latest mails that carried this token."""
        query = "SELECT text FROM outbox JOIN texts USING (id) WHERE token = ? ORDER BY id DESC"
        return self._column(query + " LIMIT 50", token)

    def mark_sent(self, mail: int, play_time: float) -> None:
        """Record that the mail left, and drop its bytes.

        One with an attachment stays whole, as `remains` could not make it again.
        """
        query = "UPDATE outbox SET state = 'sent', error = NULL, left_at = ? WHERE id = ?"
        self._db.execute(query, (play_time, mail))
        query = "DELETE FROM parcels WHERE id = ? AND NOT instr(raw, ?)"
        self._db.execute(query, (mail, _BODY + b"multipart/mixed"))

    def mark_lost(self, mail: int, error: str) -> None:
        """Record that a sent mail bounced and will not be sent again."""
        self._db.execute("UPDATE outbox SET error = ? WHERE id = ?", (error, mail))

    def take_back(self, mail: int, raw: bytes) -> None:
        """Count a bounce, and store what is to be sent this time."""
        self._db.execute("UPDATE outbox SET bounces = bounces + 1 WHERE id = ?", (mail,))
        self._db.execute("REPLACE INTO parcels VALUES (?, ?)", (mail, raw))

    def mark_unsent(self, mail: int, state: OutboxState, error: str, due: float = 0) -> None:
        self._db.execute(
            "UPDATE outbox SET state = ?, error = ?, due = ?, attempts = attempts + 1 WHERE id = ?",
            (state, error, due, mail),
        )

    @staticmethod
    def head_of(raw: bytes) -> bytes:
        return raw[: raw.find(_BODY) + 2]

    def rewrite(self, mail: int, raw: bytes) -> None:
        """Change what is kept of the mail: its headers, and all of it unless it has left."""
        self._db.execute("UPDATE texts SET head = ? WHERE id = ?", (self.head_of(raw), mail))
        self._db.execute("UPDATE parcels SET raw = ? WHERE id = ?", (raw, mail))

    def redirect(self, mail: int, recipient: str) -> None:
        self._db.execute(
            "UPDATE outbox SET recipient = ?, state = 'queued', due = 0, attempts = 0, "
            "bounces = 0, error = NULL WHERE id = ?",
            (recipient, mail),
        )

    def withdraw(self, mail: int) -> None:
        self._db.execute("DELETE FROM outbox WHERE id = ?", (mail,))

    def retry_all(self) -> int:
        query = "UPDATE outbox SET state = 'queued', due = 0, attempts = 0 WHERE state != 'sent'"
        return self._db.execute(query).rowcount

    def prune(self, before: float) -> None:
        self._db.execute("DELETE FROM outbox WHERE state = 'sent' AND made < ?", (before,))
