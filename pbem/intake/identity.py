"""Who a mail is from, and which game it is about. From can be forged, so it needs a token too."""

import re

from pbem.commands.caller import Caller, Proof
from pbem.engine.tokens import is_live
from pbem.engine.transaction import Transaction
from pbem.mail.read.incoming import Incoming
from pbem.store.store import Store
from pbem.store.tokens import Token


def token_of(store: Store, mail: Incoming) -> Token | None:
    """Quoted text is never searched, since anyone can paste it."""
    return store.tokens.first_in([*mail.tags, *mail.replies_to, mail.subject])


def speaks_for(store: Store, sender: str, token: Token) -> bool:
    """Whether the token is the sender's own, an alias's, or was mailed to them with a question."""
    asked = store.questions.find(token.question)
    if asked and sender == asked.question.also_from:
        return True
    return sender == token.address or sender in store.people.get(token.address).aliases


def game_of(tx: Transaction, address: str, subject: str, token: Token | None) -> str | None:
    """The game or lobby of the token, or the one that the subject names, or a player's only one."""
    store = tx.store
    if token and token.game:
        found = store.games.find(token.game) or store.lobbies.find(token.game)
        if found:
            return found.name
    games = store.games.of(address) + store.games.of(address, playing=False)
    words = set(re.findall(r"[\w-]+", subject.lower()))
    bracketed = [game for game in games if f"[{game.name.lower()}]" in subject.lower()]
    named = bracketed or [game for game in games if game.name.lower() in words]
    if not named and address not in tx.settings.gms:
        named = [game for game in games if game.status != "over"]
    return named[0].name if len(named) == 1 else None


def caller_of(tx: Transaction, sender: str, token: Token | None, arrived: float) -> Caller:
    """`token` is None unless the sender speaks for it."""
    address = token.address if token else sender
    is_gm = address in tx.settings.gms
    proof = Proof()
    if token:
        is_for_seat = token.seat_token or tx.store.lobbies.find(token.game or "")
        game = token.game.lower() if token.game and is_for_seat else None
        proof = Proof(has_token=True, game=game, live=is_live(tx, token))
    is_stranger = not (is_gm or token or tx.store.people.get(address).known)
    return Caller(address, sender, is_gm, is_stranger, proof, arrived)
