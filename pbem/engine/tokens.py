"""Which token is live for each seat, and which one a mail carries."""

from collections.abc import Sequence

from pbem.engine.events import Event, PositionReplaced, SeatHandedOver, TurnPlayed
from pbem.engine.keys import digest
from pbem.engine.transaction import Transaction
from pbem.match.match import Match
from pbem.store.tokens import Token, new_token


def renew(tx: Transaction, match: Match, events: Sequence[Event]) -> None:
    """Spend a seat's token when it moves, changes hands or has something new to answer.

    A replaced position spends them all.
    """
    old = {} if PositionReplaced() in events else tx.store.seats.tokens(match.name)
    spent = {event.seat for event in events if isinstance(event, TurnPlayed | SeatHandedOver)}
    has_moved = any(isinstance(event, TurnPlayed) for event in events)
    if has_moved and not match.over and match.rules.must_be_seen(match.game.state):
        spent |= set(match.acting)
    tokens: dict[str, str | None] = dict.fromkeys(match.onlookers)
    for number, seat in match.seats.items():
        if seat.address:
            kept = None if number in spent else old.get(seat.address)
            tokens[seat.address] = kept or new_token()
    tx.store.seats.set_tokens(match.name, tokens)


def is_live(tx: Transaction, token: Token) -> bool:
    """Whether the token may play a turn: its seat has not moved since it was mailed."""
    live = tx.store.seats.tokens(token.game).get(token.address) if token.game else None
    return live is not None and live == token.seat_token


def issue(tx: Transaction, address: str, game: str | None, question: int | None) -> str:
    """Store and return the token for a new mail.

    A seat's mails share its live token, but a question has its own.
    """
    live = tx.store.seats.tokens(game).get(address) if game else None
    token = live if live and question is None else new_token()
    if token != live or not tx.store.tokens.find(token):
        tx.store.tokens.add(Token(token, address, game, live, tx.now, question))
    return token


def issue_for_games(tx: Transaction, address: str, token: str) -> None:
    """Let a mail about several games play in each, as a mail of that game would."""
    for game in tx.store.games.unfinished_of(address):
        live = tx.store.seats.tokens(game.name).get(address)
        if not tx.store.tokens.find(own := _for_game(token, game.name)):
            tx.store.tokens.add(Token(own, address, game.name, live, tx.now))


def for_game(tx: Transaction, token: Token, game: str) -> Token | None:
    """What the token of a mail about several games stands for in this one."""
    return tx.store.tokens.find(_for_game(token.token, game))


def _for_game(token: str, game: str) -> str:
    return digest(token, f"game {game.lower()}")[: len(token)]
