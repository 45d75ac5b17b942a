"""What people are told about a game that waits for players. It names nobody by address."""

from pbem.engine import welcome
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.lobbies.table import Lobby
from pbem.match.record import as_words, timing_in
from pbem.members.membership import may_join
from pbem.rules.registry import ruleset
from pbem.store.questions import Question
from pbem.text.messages import joined, msg, plural
from pbem.text.times import DAY

_MOST_NOTICES = 5  # Of open games, for one person in a day.


def terms(lobby: Lobby) -> str:
    lines = [
        welcome.terms(
            lobby.seats, timing_in(lobby.ruleset, lobby.timing), lobby.options, lobby.rated
        ),
        msg("The seats are drawn by lot at the start.") if lobby.shuffled else None,
    ]
    return joined(lines, "\n")


def overview(lobby: Lobby) -> str:
    """Who is there, who is missing, and the terms."""
    awaited = [seat.name for seat in lobby.seats if seat.address in lobby.invited]
    lines = [
        terms(lobby),
        msg("Invited, and yet to answer: {names}.", names=awaited) if awaited else None,
        msg("Free seats: {free} of {n}.", free=lobby.free, n=lobby.size),
    ]
    return joined(lines, "\n")


def described(lobby: Lobby) -> str:
    opening = msg(
        "The game {game} ({title}) waits for players.",
        game=lobby.name,
        title=ruleset(lobby.ruleset).title,
    )
    return joined([opening, overview(lobby)], "\n")


def tell_seated(tx: Transaction, lobby: Lobby, text: str, subject: str, but: str = "") -> None:
    """Write to those who have taken their seats."""
    for seat in lobby.present:
        if seat.address and seat.address != but:
            tx.tell(seat.address, lobby.name, text, subject)


def tell_host(tx: Transaction, lobby: Lobby, text: str, subject: str) -> None:
    for address in [lobby.creator] if lobby.creator else tx.settings.gms:
        tx.tell(address, lobby.name, text, subject)


def invite(tx: Transaction, lobby: Lobby, address: str, host: str | None) -> None:
    """Mail an invitation. `host` is None for the GM. A newcomer gets one until they answer."""
    person = tx.store.people.get(address)
    if person.invited and not person.known:
        return
    tx.store.people.update(address, invited=True)
    who = host or msg("The game master (GM)")
    opening = plural(
        "{host} invites you to play {title} by email, with {n} player.",
        "{host} invites you to play {title} by email, with {n} players.",
        lobby.size,
        host=who,
        title=ruleset(lobby.ruleset).title,
    )
    ask = msg(
        'Reply "yes" to take your seat, or "no" to decline. If you ignore this, you will hear no '
        "more of it."
    )
    offer = joined([opening, terms(lobby), ask], "\n")
    question = Question((f"join {lobby.name}",), (f"leave {lobby.name}",), text=as_words(offer))
    text = joined([offer, welcome.how_to_win(lobby.ruleset)], "\n\n")
    subject = msg("{host} invites you to a game", host=who)
    tx.notices.append(Notice(address, lobby.name, text, subject, question))


def tell_of_seat(tx: Transaction, lobby: Lobby, address: str) -> None:
    """Tell someone that the GM has given them a seat."""
    opening = msg(
        "The game master (GM) has given you a seat in a game of {title}, which starts when it is "
        "full.",
        title=ruleset(lobby.ruleset).title,
    )
    way_out = msg('If you do not want to play, reply "leave {game}".', game=lobby.name)
    text = joined([opening, overview(lobby), way_out], "\n")
    tx.tell(address, lobby.name, text, msg("Waiting for players"))


def advertise(tx: Transaction, lobby: Lobby) -> None:
    """Offer the free seats to the members who have asked to hear of open games."""
    title, seated = ruleset(lobby.ruleset).title, {seat.address for seat in lobby.seats}
    ask = msg('Reply "yes" to take a seat. "set tables off" ends these mails.')
    offer = joined([described(lobby), ask], "\n")
    question = Question((f"join {lobby.name}",), text=as_words(offer))
    subject = msg("An open game of {title}", title=title)
    for address in tx.store.people.hearing_of_tables():
        if address in seated or not may_join(tx, address):
            continue
        if tx.store.tallies.allow(f"tables:{address}", tx.now, DAY, _MOST_NOTICES):
            tx.notices.append(Notice(address, lobby.name, offer, subject, question))
