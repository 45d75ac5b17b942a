"""Who a mail is from, and which game it is about. From can be forged, so it needs a token too."""

import re
from collections.abc import Iterable

from pbem.commands.caller import Call
from pbem.engine.transaction import Desk
from pbem.mail.read.incoming import Incoming
from pbem.store.tokens import TOKEN, Token

_MOST_CANDIDATES = 20


def find_token(desk: Desk, places: Iterable[str]) -> Token | None:
    candidates = [text for place in places for text in TOKEN.findall(place.lower())]
    found = map(desk.store.tokens.find, candidates[:_MOST_CANDIDATES])
    return next(filter(None, found), None)


def token_of(desk: Desk, mail: Incoming) -> Token | None:
    """Quoted text is never searched, since anyone can paste it."""
    return find_token(desk, [*mail.tags, *mail.replies_to, mail.subject])


def speaks_for(desk: Desk, sender: str, token: Token) -> bool:
    if sender == token.address or (token.request and sender == token.request.also_from):
        return True
    return sender in desk.store.people.get(token.address).aliases


def call_for(desk: Desk, sender: str, subject: str, token: Token | None, arrived: float) -> Call:
    """`token` is None unless the sender speaks for it."""
    call = Call(desk, token.address if token else sender, sender, arrived=arrived)
    if token:
        call.proven, call.token_game = True, token.game
    if token and token.game and desk.store.games.find(token.game):
        call.open(token.game)  # An edit by hand that is adopted now spends the token.
        live = desk.store.games.seat_tokens(token.game).get(token.address)
        call.live = live is not None and live == token.seat_token and not call.open().new_tokens
    elif game := _guess_game(desk, call.person.address, subject, call.is_gm):
        call.open(game)
    return call


def _guess_game(desk: Desk, address: str, subject: str, is_gm: bool) -> str | None:
    """The game that the subject names, or else a player's only running one."""
    games = desk.store.games.of(address) + desk.store.games.of(address, playing=False)
    words = set(re.findall(r"[\w-]+", subject.lower()))
    bracketed = [game for game in games if f"[{game.name.lower()}]" in subject.lower()]
    named = bracketed or [game for game in games if game.name.lower() in words]
    if not named and not is_gm:
        named = [game for game in games if game.status != "over"]
    return named[0].name if len(named) == 1 else None
