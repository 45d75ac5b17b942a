"""The secrets in our mails' reply addresses, which show that a reply comes from their reader."""

import base64
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from pbem.store.table import Table

TOKEN = re.compile(r"\b[a-z2-7]{16}\b")
_MOST_CANDIDATES = 20


def new_token() -> str:
    """80 random bits, in letters and digits that survive a change of case."""
    return base64.b32encode(os.urandom(10)).decode().lower()


class Token(NamedTuple):
    token: str
    address: str
    game: str | None
    seat_token: str | None  # It plays a turn for as long as this is the seat's live token.
    made: float
    question: int | None = None  # The question that a reply can answer.


class Tokens(Table):
    def add(self, token: Token) -> None:
        self._db.execute("INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)", token)

    def all(self) -> list[Token]:
        return [Token(*row) for row in self._db.execute("SELECT * FROM tokens")]

    def find(self, text: str) -> Token | None:
        row = self._db.execute("SELECT * FROM tokens WHERE token = ?", (text,)).fetchone()
        return Token(*row) if row else None

    def first_in(self, places: Iterable[str]) -> Token | None:
        """The first known token that stands in these texts."""
        candidates = [text for place in places for text in TOKEN.findall(place.lower())]
        return next(filter(None, map(self.find, candidates[:_MOST_CANDIDATES])), None)

    def move(self, old: str, new: str) -> None:
        self._db.execute("UPDATE tokens SET address = ? WHERE address = ?", (new, old))

    def prune(self, before: float) -> None:
        """Delete old tokens, unless they are live, or a mail that may yet bounce carries them."""
        self._db.execute(
            "DELETE FROM tokens WHERE made < ? AND NOT EXISTS (SELECT 1 FROM seats WHERE "
            "game = tokens.game AND address = tokens.address AND token = tokens.seat_token) "
            "AND NOT EXISTS (SELECT 1 FROM outbox WHERE token = tokens.token)",
            (before,),
        )
