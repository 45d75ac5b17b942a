"""Who a mail is from, and which game it is about. From can be forged, so it needs a token too."""

import re

from pbem.commands.context import Proof
from pbem.engine.keys import send_token
from pbem.engine.tokens import is_live
from pbem.engine.transaction import Transaction
from pbem.engine.umpires import umpired_by
from pbem.lobbies.table import Lobbies
from pbem.mail.addresses import same_person
from pbem.mail.read.incoming import Incoming
from pbem.store.store import Store
from pbem.store.tokens import Token


def token_of(store: Store, mail: Incoming) -> Token | None:
    """The token in the mail's headers. Its text is never searched, as anyone can paste that."""
    return store.tokens.first_in([*mail.tags, *mail.replies_to, mail.subject, *mail.references])


def speaks_for(store: Store, sender: str, token: Token) -> bool:
    """Whether the token is the sender's own, an alias's, or was mailed to them with a question."""
    asked = store.questions.find(token.question)
    if asked and sender == asked.question.also_from:
        return True
    theirs = (token.address, *store.people.get(token.address).aliases)
    return any(same_person(sender, address) for address in theirs)


def registered_address(tx: Transaction, sender: str) -> str:
    """The spelling under which we know this mailbox, to which answers then go."""
    people = tx.store.people
    if sender in tx.settings.gms or people.get(sender).known:
        return sender
    same = [other for other in people.beginning_with(sender[:1]) if same_person(sender, other)]
    known = {other for other in same if people.get(other).known}
    known |= {gm for gm in tx.settings.gms if same_person(sender, gm)}
    return known.pop() if len(known) == 1 else sender


def game_of(tx: Transaction, address: str, subject: str, token: Token | None) -> str | None:
    """The game or lobby of the token, or the one that the subject names, or a player's only one."""
    store = tx.store
    if token and token.game:
        found = store.games.find(token.game) or Lobbies(store).find(token.game)
        if found:
            return found.name
    games = store.games.of(address) + store.games.of(address, playing=False)
    words = set(re.findall(r"[\w-]+", subject.lower()))
    bracketed = [game for game in games if f"[{game.name.lower()}]" in subject.lower()]
    named = bracketed or [game for game in games if game.name.lower() in words]
    # A mail about a game that was called off, or that they have left, means none of their others.
    tags = re.findall(r"\[([\w-]++)\]", subject)
    is_elsewhere = (token and token.game) or any(map(store.games.find, tags))
    if not (named or is_elsewhere or address in tx.settings.gms):
        named = [game for game in games if game.status != "over"]
    return named[0].name if len(named) == 1 else None


def proof_of(tx: Transaction, token: Token | None) -> Proof:
    if token is None:
        return Proof()
    is_for_seat = token.seat_token or Lobbies(tx.store).find(token.game or "")
    is_for_chair = not is_for_seat and (token.game or "").lower() in umpired_by(tx, token.address)
    game = token.game.lower() if token.game and (is_for_seat or is_for_chair) else None
    is_from_page = token.seat_token and token.token == send_token(token.seat_token)
    return Proof(has_token=not is_from_page, game=game, live=is_live(tx, token))
