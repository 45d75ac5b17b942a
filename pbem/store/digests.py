"""What waits for each person's next digest."""

from collections.abc import Callable, Iterable

import msgspec

from pbem.match.record import Words, as_words
from pbem.store.table import Table
from pbem.text.messages import mapped, unpack


class Bookmark(msgspec.Struct, frozen=True, tag=True):
    """Where a game's untold news begins. The words are made later, from the reader's view."""

    turns: int  # How many lines of the log, and how many acts, came before it.
    acts: int


class KeptNotice(msgspec.Struct, frozen=True, tag="Remark", omit_defaults=True):
    """The text and subject of a notice that waits for a digest."""

    text: Words
    subject: Words = ""
    is_chat: bool = False
    block: str = ""


class Kept(msgspec.Struct, frozen=True):
    id: int
    game: str | None
    content: Bookmark | KeptNotice


_CONTENT = msgspec.json.Decoder(Bookmark | KeptNotice)


class Digests(Table):
    def add(
        self,
        address: str,
        game: str | None,
        content: Bookmark | KeptNotice,
        author: str | None = None,
    ) -> None:
        self._insert([(address, game, author, msgspec.json.encode(content))])

    def _insert(self, rows: Iterable[tuple[str, str | None, str | None, bytes]]) -> None:
        query = "INSERT INTO digests (address, game, author, record) VALUES (?, ?, ?, ?)"
        self._db.executemany(query, rows)

    def of(self, address: str, game: str | None = None) -> list[Kept]:
        """All that waits for this person, or what is about this game. The oldest comes first."""
        rows = self._db.execute(
            "SELECT id, game, record FROM digests "
            "WHERE address = :address AND (:game IS NULL OR game = :game) ORDER BY id",
            {"address": address, "game": game},
        )
        return [Kept(number, name, _CONTENT.decode(record)) for number, name, record in rows]

    def remove(self, items: Iterable[Kept]) -> None:
        self._db.executemany("DELETE FROM digests WHERE id = ?", [(item.id,) for item in items])

    def rename(self, old: str, new: str) -> None:
        self._db.execute("UPDATE digests SET address = ? WHERE address = ?", (new, old))
        self._db.execute("UPDATE digests SET author = ? WHERE author = ?", (new, old))

    def erase(self, address: str) -> None:
        """Drop what waits for this person, and what they wrote to others."""
        self._db.execute("DELETE FROM digests WHERE ? IN (address, author)", (address,))

    def reword(self, change: Callable[[str], str]) -> None:
        """Apply `change` to every plain text in the notices, to take a name out."""
        for number, record in self._db.execute("SELECT id, record FROM digests").fetchall():
            if isinstance(old := _CONTENT.decode(record), KeptNotice):
                text, subject = (
                    as_words(mapped(unpack(w), change)) for w in (old.text, old.subject)
                )
                new = msgspec.json.encode(KeptNotice(text, subject, old.is_chat, change(old.block)))
                self._db.execute("UPDATE digests SET record = ? WHERE id = ?", (new, number))

    def take_over(self, other: "Digests", keeps_own: bool) -> None:
        if not keeps_own:
            self._db.execute("DELETE FROM digests")
        query = "SELECT address, game, author, record FROM digests ORDER BY id"
        self._insert(other._db.execute(query))
