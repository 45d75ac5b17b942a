"""What the creator of a game, or the GM, can change while it waits for players."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.lobbies import lifecycle, words
from pbem.lobbies.table import Lobbies, Lobby
from pbem.match.match import place_among
from pbem.match.record import Seat, Timing
from pbem.rules.registry import ruleset
from pbem.text.messages import joined, msg, plural
from pbem.text.names import places_of


def with_guests(lobby: Lobby, guests: Sequence[Seat]) -> Lobby:
    """The lobby with these bots seated, and these people invited."""
    if len(guests) > lobby.free:
        free = plural(
            "{game} has {n} free seat.", "{game} has {n} free seats.", lobby.free, game=lobby.name
        )
        way = msg('"uninvite NAME" frees the seat of someone who has not answered.')
        raise Refusal(joined([free, way if lobby.invited else None]))
    invited = (*lobby.invited, *(seat.address for seat in guests if seat.address))
    return replace(lobby, seats=(*lobby.seats, *guests), invited=invited)


def add(tx: Transaction, lobby: Lobby, guests: Sequence[Seat], host: str | None) -> Lobby:
    lobby = with_guests(lobby, guests)
    for guest in guests:
        if guest.address:
            words.invite(tx, lobby, guest.address, host)
    return lifecycle.start_if_full(tx, lobby)


def removable(lobby: Lobby, name: str) -> Seat:
    """The seat of this bot, or of this guest who has not answered."""
    choices = [seat for seat in lobby.seats if seat.bot or seat.address in lobby.invited]
    meant = [lobby.seats[i] for i in places_of(name, [seat.name for seat in lobby.seats])]
    if len(meant) == 1 and meant[0] not in choices:
        raise Refusal(
            msg("{name} has taken their seat, and only they can leave it.", name=meant[0].name)
        )
    return choices[place_among(name, choices)]


def uninvite(tx: Transaction, lobby: Lobby, seat: Seat) -> Lobby:
    Lobbies(tx.store).put(lobby := lobby.without(seat))
    return lobby


def shuffle(tx: Transaction, lobby: Lobby) -> Lobby:
    """The lot is drawn at the start, so that nobody can try again until it suits them."""
    Lobbies(tx.store).put(lobby := replace(lobby, shuffled=True))
    return lobby


def retime(tx: Transaction, lobby: Lobby, timing: Timing, text: str) -> None:
    Lobbies(tx.store).put(lobby := replace(lobby, timing=timing))
    words.tell_seated(tx, lobby, text, msg("From the GM"))


def begin(tx: Transaction, lobby: Lobby, setup: object) -> Lobby:
    """Start with those who are there. `setup` was made for their number."""
    smaller = replace(
        lobby,
        size=len(lobby.present),
        seats=lobby.present,
        invited=(),
        setup=msgspec.Raw(msgspec.json.encode(setup)),
        rules_version=ruleset(lobby.ruleset).version,
    )
    return lifecycle.start_if_full(tx, smaller)
