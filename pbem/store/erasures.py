"""The people who are being forgotten, and taking what is left of them out of the database."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Iterable

import msgspec

from pbem.store.meta import Meta
from pbem.store.wiping import empty_log, vacuum
from pbem.text.traces import Traces

# The columns in which a name may stand. Addresses are swept from the other tables too.
_PROSE = {
    "alerts": ("text",),
    "inbox": ("subject", "outcome"),
    "outbox": ("subject", "error"),
    "texts": ("text",),
}
_NOT_TEXT = ("bodies", "files", "parcels", "seen")  # Not swept. `files` is rewritten game by game.
_OWN_ROWS = {"inbox": "sender", "outbox": "recipient", "people": "address", "tokens": "address"}


class Erasure(msgspec.Struct, frozen=True):
    """A person who is being forgotten.

    It is stored until their last mail has left, so a crash only delays the erasure.
    """

    addresses: tuple[str, ...]  # The registered one first.
    names: tuple[str, ...]
    stand_in: str  # An address that leads nowhere, under which their results stay.
    at: float
    games: tuple[str, ...] = ()  # Those that named them.


class Erasures:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._meta = db, Meta(db)

    def is_owed(self) -> bool:
        """Whether an erasure waits, or the file's unused bytes may still hold one's traces."""
        return bool(self._meta.get("erasing", bool))

    def pending(self) -> list[Erasure]:
        return self._meta.get("erasures", list[Erasure]) or []

    def add(self, erasure: Erasure) -> None:
        self._meta.put("erasures", [*self.pending(), erasure])
        self._meta.put("erasing", True)
        self.add_marks([self._mark(erasure.addresses[0], os.urandom(8).hex())])

    def remove(self, erasure: Erasure) -> None:
        self._meta.put("erasures", [other for other in self.pending() if other != erasure])

    def marks(self) -> list[str]:
        """A salted hash of each forgotten address, by which a restore knows it in a backup."""
        return self._meta.get("forgotten", list[str]) or []

    def add_marks(self, marks: Iterable[str]) -> None:
        self._meta.put("forgotten", sorted({*self.marks(), *marks}))

    def forgotten_among(self, addresses: Iterable[str]) -> list[str]:
        marks = self.marks()
        return [a for a in addresses if any(m == self._mark(a, m.partition(":")[0]) for m in marks)]

    @staticmethod
    def _mark(address: str, salt: str) -> str:
        return f"{salt}:{hashlib.sha256(f'{salt}{address}'.encode()).hexdigest()[:24]}"

    def senders(self) -> list[str]:
        query = "SELECT DISTINCT sender FROM inbox WHERE sender IS NOT NULL"
        return [sender for (sender,) in self._db.execute(query)]

    def drop_rows_of(self, address: str) -> None:
        for table, column in _OWN_ROWS.items():
            self._db.execute(f"DELETE FROM {table} WHERE {column} = ?", (address,))
        self._db.execute("DELETE FROM questions WHERE address = ?", (address,))

    def unworked_mail(self) -> list[tuple[int, bytes]]:
        query = "SELECT id, raw FROM inbox JOIN bodies USING (id) WHERE state != 'done'"
        return self._db.execute(query).fetchall()

    def replace_mail(self, mail: int, raw: bytes | None) -> None:
        """Give an incoming mail these bytes, or delete it."""
        if raw is None:
            self._db.execute("DELETE FROM inbox WHERE id = ?", (mail,))
        else:
            self._db.execute("UPDATE bodies SET raw = ? WHERE id = ?", (raw, mail))

    def mails_with(self, traces: Traces) -> list[int]:
        """The ids of the outgoing mails that name the person."""
        rows = self._db.execute("SELECT id, subject, text FROM outbox JOIN texts USING (id)")
        return [mail for mail, subject, text in rows if traces.are_in(f"{subject}\0{text}")]

    def sweep(self, traces: Traces) -> None:
        """Rewrite each cell that holds a trace, and drop what cannot be searched or changed."""
        db = self._db
        db.execute("UPDATE bodies SET raw = x'' WHERE id IN (SELECT id FROM inbox WHERE state = ?)",
                   ("done",))  # fmt: skip
        db.execute("DELETE FROM parcels WHERE id IN (SELECT id FROM outbox WHERE state = 'sent')")
        for (key,) in db.execute("SELECT key FROM alerts").fetchall():
            if traces.has_address(key):
                db.execute("DELETE FROM alerts WHERE key = ?", (key,))
        db.create_function("without_traces", 1, _on_cells(traces.removed))
        db.create_function("without_addresses", 1, _on_cells(traces.without_addresses))
        for table, column in self._columns():
            change = "without_traces" if column in _PROSE.get(table, ()) else "without_addresses"
            new = f"{change}({column})"
            is_other = "key != 'erasures'" if table == "meta" else "1"
            db.execute(
                f"UPDATE OR REPLACE {table} SET {column} = {new} "
                f"WHERE {is_other} AND {column} != {new}"
            )

    def _columns(self) -> list[tuple[str, str]]:
        query = (
            "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
            "WHERE t.type = 'table' AND c.type IN ('TEXT', 'BLOB')"
        )
        return [(table, name) for table, name in self._db.execute(query) if table not in _NOT_TEXT]

    def wipe(self) -> bool:
        """Rewrite the database file and empty its log.

        Returns False if a reader still uses the log.

        The caller holds the work lock, and no transaction is open.
        """
        vacuum(self._db)
        if is_done := empty_log(self._db):
            self._meta.put("erasing", False)
        return is_done


def _on_cells(change: Callable[[str], str]) -> Callable[[str | bytes | None], str | bytes | None]:
    def changed(cell: str | bytes | None) -> str | bytes | None:
        if isinstance(cell, bytes):
            return change(cell.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        return change(cell) if isinstance(cell, str) else cell

    return changed
