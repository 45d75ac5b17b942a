"""A person's seats and places as a spectator, when they move, leave or are forgotten."""

import msgspec
from msgspec.structs import replace

from pbem.engine.changes import record
from pbem.engine.events import Announced, SeatHandedOver
from pbem.engine.games import open_game
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.match import play
from pbem.match.match import Match
from pbem.match.options import free_name, read_seat
from pbem.match.record import Former, Seat, Words, as_words
from pbem.store.erasures import Erasure
from pbem.text.messages import mapped, msg, unpack
from pbem.text.traces import NOBODY, Traces


class _Act(msgspec.Struct):
    text: Words


class _People(msgspec.Struct):
    """The parts of a game's record that can name someone. The log has only seat numbers."""

    seats: tuple[Seat, ...]
    acts: tuple[_Act, ...]
    watchers: tuple[str, ...] = ()
    umpire: str | None = None


def _games_of(tx: Transaction, address: str) -> list[Match]:
    """Open the games that the person plays or watches, finished ones too. Raises `Held`."""
    games = tx.store.games
    return [open_game(tx, game.name) for game in games.of(address) + games.of(address, False)]


def check_move(tx: Transaction, old: str, new: str) -> None:
    theirs = {game.name for game in tx.store.games.unfinished_of(new)}
    if both := [game.name for game in tx.store.games.of(old) if game.name in theirs]:
        raise Refusal(
            msg(
                'Both addresses have a seat in: {games}. First give one away with "replace".',
                games=both,
            )
        )


def move(tx: Transaction, old: str, new: str) -> None:
    """Move the person's seats and places as a spectator to a new address.

    A finished game in which both addresses sat keeps both, as nobody may have two seats.
    """
    for match in _games_of(tx, old):
        if (seat := match.seat_of(old)) and not match.seat_of(new):
            match = match.with_seat(seat, address=new)
            tx.store.seats.move(match.name, old, new)
            if seat in match.movers:
                tx.notices.append(Notice(new, match.name, holds_clock=True))
        if match.game.umpire == old:
            match = match.changed(umpire=new)
        watchers = dict.fromkeys(new if other == old else other for other in match.game.watchers)
        record(tx, match.changed(watchers=tuple(w for w in watchers if not match.seat_of(w))))


def leave(tx: Transaction, address: str) -> None:
    """Give the person's seats to the bot, except in finished games and where they resigned."""
    store = tx.store
    running = store.games.unfinished_of(address)
    for listing in running + store.games.of(address, playing=False):
        match = open_game(tx, listing.name)
        match = match.changed(watchers=tuple(w for w in match.game.watchers if w != address))
        if match.game.umpire == address:
            news = Announced(msg("The umpire has left the club. The GM takes over."))
            match = record(tx, match.changed(umpire=None), *[news] * (not match.over))
            for gm in () if match.over else tx.settings.gms:
                tx.tell(gm, match.name, news.text)
        seat = match.seat_of(address)
        if seat is None or match.seats[seat].resigned is not None:
            record(tx, match)
            continue
        text = msg(
            "{name} has left the club. The bot takes seat {seat}.",
            name=match.names[seat],
            seat=seat,
        )
        record(tx, _to_the_bot(match, seat), SeatHandedOver(seat), Announced(text))


def _to_the_bot(match: Match, seat: int) -> Match:
    return play.substitute(match, seat, read_seat("bot", match.game.seats))


def without_the_gone(tx: Transaction, match: Match) -> Match:
    """A game that goes on again, with the bot in the seats of those who have left the club."""
    for number, seat in match.seats.items():
        if seat.address and tx.store.people.get(seat.address).is_gone:
            match = _to_the_bot(match, number)
    return match


def names_of(tx: Transaction, address: str) -> set[str]:
    """What they are called in their games."""
    seats = (seat for game in tx.store.games.of(address) for seat in _people(tx, game.name).seats)
    return {seat.name for seat in seats if seat.address == address}


def _people(tx: Transaction, game: str) -> _People:
    return msgspec.json.decode(tx.store.files.committed(game).record, type=_People)


def games_naming(tx: Transaction, erasure: Erasure, traces: Traces) -> list[str]:
    """The games in which they sit, sat or are spoken of. It opens none of them."""

    def names_them(game: _People) -> bool:
        addresses = {*game.watchers, game.umpire, *(seat.address for seat in game.seats)}
        former = {held.name for seat in game.seats for held in seat.former if not held.bot}
        if addresses & {*erasure.addresses} or former & {*erasure.names}:
            return True
        return any(_reworded(act.text, traces) != act.text for act in game.acts)

    return [name for name in tx.store.games.names() if names_them(_people(tx, name))]


def forget(tx: Transaction, erasure: Erasure) -> None:
    """Take the person out of each game that names them.

    Orders, dice and state are left alone, so the game still verifies.
    """
    for name in erasure.games:
        record(tx, _anonymous(open_game(tx, name), erasure))


def _anonymous(match: Match, erasure: Erasure) -> Match:
    def former(held: Former) -> Former:
        return replace(held, name=NOBODY) if held.name in erasure.names and not held.bot else held

    others = [seat.name for seat in match.game.seats if seat.address not in erasure.addresses]
    stand_in = erasure.stand_in
    for number, seat in match.seats.items():
        match = match.with_seat(number, former=tuple(map(former, seat.former)))
        if seat.address in erasure.addresses:
            name = free_name(NOBODY, match.game.seats)
            if match.seat_of(stand_in):  # They sat here twice, before two addresses were merged.
                match = match.with_seat(
                    number, name=name, address=None, bot=True, queue=(), conditions=()
                )
            else:
                match = match.with_seat(
                    number, name=name, address=stand_in, queue=(), conditions=()
                )
    traces = Traces(erasure.addresses, erasure.names, stand_in, spared=others)
    return match.changed(
        acts=tuple(replace(act, text=_reworded(act.text, traces)) for act in match.game.acts),
        watchers=tuple(w for w in match.game.watchers if w not in erasure.addresses),
    )


def _reworded(words: Words, traces: Traces) -> Words:
    return as_words(mapped(unpack(words), traces.removed))
