"""The secrets in our mails' reply addresses, which show that a reply comes from their reader."""

import base64
import os
import re
import sqlite3
from typing import NamedTuple

import msgspec

TOKEN = re.compile(r"\b[a-z2-7]{16}\b")


def new_token() -> str:
    """80 random bits, in letters and digits that survive a change of case."""
    return base64.b32encode(os.urandom(10)).decode().lower()


class Request(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a reply of yes or no carries out, as command lines."""

    yes: tuple[str, ...]
    no: tuple[str, ...] = ()
    also_from: str | None = None  # The other address that may give the answer.


class Token(NamedTuple):
    token: str
    address: str
    game: str | None
    seat_token: str | None  # It plays a turn for as long as this is the seat's live token.
    request: Request | None
    made: float


class Tokens:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, token: Token) -> None:
        request = token.request and msgspec.json.encode(token.request)
        self._db.execute(
            "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)", (*token[:4], request, token.made)
        )

    def find(self, text: str) -> Token | None:
        row = self._db.execute("SELECT * FROM tokens WHERE token = ?", (text,)).fetchone()
        if row is None:
            return None
        return Token(*row)._replace(request=row[4] and msgspec.json.decode(row[4], type=Request))

    def close_request(self, token: str) -> None:
        self._db.execute("UPDATE tokens SET request = NULL WHERE token = ?", (token,))

    def prune(self, before: float) -> None:
        self._db.execute(
            "DELETE FROM tokens WHERE made < ? AND NOT EXISTS (SELECT 1 FROM seats WHERE "
            "game = tokens.game AND address = tokens.address AND token = tokens.seat_token)",
            (before,),
        )
