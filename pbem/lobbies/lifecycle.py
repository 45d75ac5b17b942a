"""Opening, filling, changing, starting and closing a game that waits for players."""

from collections.abc import Sequence
from itertools import count

import msgspec
from msgspec.structs import replace

from pbem.engine.alerts import alert
from pbem.engine.games import name_is_taken, start_game
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal, Unwelcome
from pbem.lobbies import words
from pbem.lobbies.table import Lobbies, Lobby
from pbem.match.match import place_among
from pbem.match.play import Terms, new_seed
from pbem.match.record import Seat, Timing
from pbem.match.upgrade import NotUpgraded, read_setup
from pbem.members.membership import check_reachable, may_join, seat_for
from pbem.rules import Dice, umpired
from pbem.rules.registry import Unavailable, ruleset
from pbem.text.messages import joined, msg, plural
from pbem.text.names import places_of
from pbem.text.spelling import not_one_of
from pbem.text.times import DAY
from pbem.tournaments.table import Tournaments

LOBBY_LIFE = 14 * DAY
MOST_LOBBIES = 5  # That one person has opened and that have not started.
MOST_CREATED = 10  # By one person in a day.


def find(tx: Transaction, name: str) -> Lobby:
    if lobby := Lobbies(tx.store).find(name):
        return lobby
    if tx.store.games.find(name):
        raise Unwelcome(msg("That game has already started."))
    names = [lobby.name for lobby in Lobbies(tx.store).all()]
    names += [tournament.name for tournament in Tournaments(tx.store).unfinished()]
    raise Refusal(not_one_of("open game", name, names))


def guest(tx: Transaction, address: str, others: Sequence[Seat], typed: str | None = None) -> Seat:
    """A seat for someone who takes mail. A refusal shows their address only if it was typed."""
    shown = typed or seat_for(tx, address, ()).name
    if any(seat.address == address for seat in others):
        raise Refusal(msg("{name} has a seat or an invitation already.", name=shown))
    check_reachable(tx, address, shown)
    return seat_for(tx, address, others)


def check_invitable(tx: Transaction, address: str, shown: str) -> None:
    check_reachable(tx, address, shown)
    if not may_join(tx, address):
        raise Refusal(msg("{name} cannot play here yet. Ask the GM to invite them.", name=shown))


def unused_name(tx: Transaction, stem: str) -> str:
    candidates = (f"{stem[:33]}-{n}" for n in count(2 if name_is_taken(tx, stem) else 1))
    return next(name for name in candidates if not name_is_taken(tx, name))


def missing(lobby: Lobby) -> int:
    return lobby.free + len(lobby.invited)


def check_may_open(tx: Transaction, name: str, creator: str) -> None:
    if name_is_taken(tx, name):
        raise Refusal(msg("There already is a game called {game}.", game=name))
    if sum(other.creator == creator for other in Lobbies(tx.store).all()) >= MOST_LOBBIES:
        raise Refusal(
            msg('You have {n} open games already. "leave NAME" closes one.', n=MOST_LOBBIES)
        )
    if tx.store.tallies.count(f"created:{creator}", tx.now, DAY) >= MOST_CREATED:
        raise Refusal(msg("You can create {n} games a day.", n=MOST_CREATED))


def new_lobby(
    tx: Transaction,
    name: str,
    creator: str,
    terms: Terms,
    seats: Sequence[Seat],
    size: int,
    shuffled: bool = False,
) -> Lobby:
    """Make a lobby. A creator's guests must accept, but those whom a GM names are seated."""
    if creator and creator not in tx.settings.gms and terms.ruleset.lower() == umpired.NAME:
        raise Refusal(msg('Only a GM can start an umpired game. Ask with "gm" and your message.'))
    guests = (seat.address for seat in seats if creator and seat.address != creator)
    return Lobby(
        name=name,
        ruleset=terms.ruleset.lower(),
        rules_version=ruleset(terms.ruleset).version,
        size=size,
        seats=tuple(seats),
        invited=tuple(filter(None, guests)),
        creator=creator,
        options=terms.options,
        setup=msgspec.Raw(msgspec.json.encode(terms.setup)),
        timing=terms.timing,
        made=tx.now,
        rated=terms.rated,
        shuffled=shuffled,
    )


def open_lobby(tx: Transaction, lobby: Lobby) -> Lobby:
    if lobby.creator:
        tx.store.tallies.add(f"created:{lobby.creator}", tx.now)
    for address in lobby.invited:
        words.invite(tx, lobby, address, host_of(lobby))
    if lobby.free:
        words.advertise(tx, lobby)
    return start_if_full(tx, lobby)


def host_of(lobby: Lobby) -> str | None:
    """The creator's name, unless a GM opened the game."""
    return seat_of(lobby, lobby.creator).name if lobby.creator else None


def with_player(tx: Transaction, lobby: Lobby, address: str) -> Lobby:
    """The lobby as it would be if this person joined."""
    others = [seat for seat in lobby.seats if seat.address != address]
    mine = seat_for(tx, address, others)
    if address in lobby.invited:
        return replace(
            lobby,
            seats=tuple(seat if seat in others else mine for seat in lobby.seats),
            invited=tuple(other for other in lobby.invited if other != address),
        )
    if len(others) < len(lobby.seats):
        raise Refusal(msg("You already have a seat in {game}.", game=lobby.name))
    if not lobby.free:
        raise Unwelcome(msg("The remaining seats are kept for invited players."))
    return replace(lobby, seats=(*lobby.seats, mine))


def join(tx: Transaction, lobby: Lobby, address: str) -> Lobby:
    return start_if_full(tx, with_player(tx, lobby, address))


def start_if_full(tx: Transaction, lobby: Lobby) -> Lobby:
    if missing(lobby):
        Lobbies(tx.store).put(lobby)
        return lobby
    try:
        setup = read_setup(bytes(lobby.setup), lobby.rules_version, ruleset(lobby.ruleset))
    except (NotUpgraded, Unavailable) as error:
        Lobbies(tx.store).put(lobby)
        text = msg(
            "The game {game} is full, but cannot start. {cause} It is tried again each hour.",
            game=lobby.name,
            cause=error.message,
        )
        alert(tx, f"unstarted:{lobby.name}", text)
        return lobby
    Lobbies(tx.store).remove(lobby.name)
    tx.store.alerts.clear(f"unstarted:{lobby.name}")
    terms, seed = Terms(lobby.ruleset, lobby.options, setup, lobby.timing, lobby.rated), new_seed()
    seats = Dice(seed, "seats").shuffled(lobby.seats) if lobby.shuffled else lobby.seats
    title, host = ruleset(lobby.ruleset).title, host_of(lobby)
    why = msg("The open game of {title} has begun.", title=title)
    if host:
        why = msg("The game of {title} that {host} opened has begun.", title=title, host=host)
    start_game(tx, lobby.name, terms, seats, why, seed)
    return lobby


def seat_of(lobby: Lobby, address: str) -> Seat:
    for seat in lobby.seats:
        if seat.address == address:
            return seat
    raise Refusal(msg("You have no seat in {game}.", game=lobby.name))


def leave(tx: Transaction, lobby: Lobby, address: str) -> None:
    mine = seat_of(lobby, address)
    lobby = lobby.without(mine)
    if address == lobby.creator:
        close(tx, lobby, msg("The game will not start: {name} has called it off.", name=mine.name))
        return
    Lobbies(tx.store).put(lobby)
    text = msg(
        "{name} will not play in {game}. The seat is open to others.",
        name=mine.name,
        game=lobby.name,
    )
    words.tell_host(tx, lobby, text, msg("A seat is open"))


def close(tx: Transaction, lobby: Lobby, why: str) -> None:
    Lobbies(tx.store).remove(lobby.name)
    tx.store.alerts.clear(f"unstarted:{lobby.name}")
    words.tell_seated(tx, lobby, why, msg("Called off"))


def close_stale(tx: Transaction) -> None:
    why = msg("The game will not start: it did not fill in {n} days.", n=LOBBY_LIFE // DAY)
    for lobby in Lobbies(tx.store).all():
        if not missing(lobby):  # Its ruleset may have been mended.
            start_if_full(tx, lobby)
        elif lobby.made < tx.now - LOBBY_LIFE:
            close(tx, lobby, why)
            if not lobby.creator:
                seated = {seat.address for seat in lobby.present}
                for gm in sorted(set(tx.settings.gms) - seated):
                    tx.tell(gm, lobby.name, why, msg("Called off"))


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
    return start_if_full(tx, lobby)


def removable(lobby: Lobby, name: str) -> Seat:
    """The seat of this bot, or of this guest who has not answered."""
    choices = [seat for seat in lobby.seats if seat.bot or seat.address in lobby.invited]
    meant = [lobby.seats[i] for i in places_of(name, [seat.name for seat in lobby.seats])]
    if len(meant) == 1 and meant[0] not in choices:
        raise Refusal(
            msg("{name} has taken their seat, and only they can leave it.", name=meant[0].name)
        )
    return choices[place_among(name, choices)]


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
    return start_if_full(tx, smaller)
