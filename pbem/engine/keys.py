"""The keys in links to a seat's web page. A key can only look, and ends with the turn.

No key is stored. Its first part is a one-way function of the seat's live token and the number
of turns played. It must never depend on the state: a player knows their token, and could try out
hidden cards until the key matched. A `Label` follows, and a checksum, which tells an old key from a
wrong one.

The page's Send carries a token of its own, derived likewise. It proves only what the page offers,
and like every token it counts only in a mail from the player's address.
"""

import base64
import hmac
import re
from typing import NamedTuple

from pbem.engine.transaction import Transaction
from pbem.match.match import Match
from pbem.store.tokens import Token

_SECRET, _CHECK = 16, 6  # Characters of five bits each.


def seat_link(tx: Transaction, match: Match, address: str) -> str | None:
    """The address of this player's page. None unless `web` is set and they may give orders."""
    web, seat = tx.settings.web, match.seat_of(address)
    if web is None or seat not in match.acting or match.game.paused or match.is_umpired:
        return None
    token = tx.store.seats.tokens(match.name).get(address)
    if not token:
        return None
    key = f"{_secret(token, match)}-{seat}-{match.turn}-{tx.language(address)}-"
    return f"{web.base}/games/{match.name}.html?key={_with_checksum(match.name, key)}"


def offer_link(tx: Transaction, match: Match, address: str) -> str | None:
    """Return `seat_link` for a mail, and store the token that the page's Send will carry."""
    if link := seat_link(tx, match, address):
        live = tx.store.seats.tokens(match.name)[address] or ""
        if not tx.store.tokens.find(token := send_token(live)):
            tx.store.tokens.add(Token(token, address, match.name, live, tx.now))
    return link


def send_token(seat_token: str) -> str:
    return digest(seat_token, "send")[: len(seat_token)]


def send_subject(tx: Transaction, match: Match, address: str) -> str:
    """The subject of the mail that Send opens."""
    live = tx.store.seats.tokens(match.name).get(address) or ""
    return f"[{match.name}] #{match.turn + 1} [{send_token(live)}]"


def was_issued(game: str, key: str) -> bool:
    """Whether the key has the checksum of this game's keys. That opens nothing but public pages."""
    return key == _with_checksum(game, key[:-_CHECK]) and len(key) >= _SECRET + _CHECK


class Label(NamedTuple):
    """What a key says that it was made for. That proves nothing, and outlasts its turn."""

    seat: int
    turn: int
    language: str


def label_of(key: str) -> Label | None:
    found = re.fullmatch(r"\w+-([0-9]{1,2})-([0-9]{1,6})-(\w+)-\w+", key)
    return Label(int(found[1]), int(found[2]), found[3]) if found else None


def seat_for(tx: Transaction, match: Match, key: str) -> int | None:
    """The seat that this key opens now."""
    for address, token in tx.store.seats.tokens(match.name).items():
        if token and hmac.compare_digest(key[:_SECRET].encode(), _secret(token, match).encode()):
            return match.seat_of(address)
    return None


def _secret(token: str, match: Match) -> str:
    return digest(token, f"look {match.turn}")[:_SECRET]


def _with_checksum(game: str, secret: str) -> str:
    return secret + digest(game.lower(), secret)[:_CHECK]


def digest(key: str, text: str) -> str:
    return base64.b32encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode().lower()
