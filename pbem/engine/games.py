"""Opening and starting games, and giving a restored game the new seed that it is owed."""

from collections.abc import Sequence

import msgspec

from pbem.engine import edits, holds
from pbem.engine.changes import record, save
from pbem.engine.events import Announced, Began, ClockStarted, FileEdited
from pbem.engine.holds import Held
from pbem.engine.transaction import OpenGame, Transaction
from pbem.engine.welcome import welcome
from pbem.errors import Refusal
from pbem.match import file, play, replay
from pbem.match.match import Match
from pbem.match.record import Seat, Words, as_words
from pbem.store.store import Store
from pbem.text.messages import joined, msg, unpack


def open_game(tx: Transaction, name: str) -> Match:
    """Load a game, upgrading it if it is old and taking over any valid edit of its file.

    Raises `Held` if the game needs mending.
    """
    if opened := tx.games.get(name.lower()):
        return opened.match
    with tx.savepoint():
        match = open_committed(tx, name)
        if tx.store.files.changed_outside(match.name):
            match = edits.take_over(tx, match, _edited(tx, match))
        elif tx.games[name.lower()].text is None:
            save(tx, match)
        return with_owed_seed(tx, match)


def open_unless_held(tx: Transaction, name: str) -> Match | None:
    """Open a game, or else put it on hold, tell the GMs and return None."""
    try:
        return open_game(tx, name)
    except Held as held:
        holds.hold(tx, held)
        return None


def open_committed(tx: Transaction, name: str) -> Match:
    """Load the game as it was last committed, whatever its file now says, and end any hold."""
    listing = tx.listing(name)
    stored, text, _ = tx.store.files.committed(listing.name)
    try:
        match, is_old = file.decode(stored, listing.ruleset)
    except (Refusal, msgspec.ValidationError) as error:
        reason = msg(
            "Its ruleset cannot load it. {cause} It goes on once that package is mended.",
            cause=str(error).rstrip(".") + ".",
        )
        raise Held(listing.name, reason) from None
    holds.release(tx, listing)
    tx.games[name.lower()] = OpenGame(match, None if is_old else text)
    return match


def _edited(tx: Transaction, committed: Match) -> Match:
    try:
        edited = edits.read_game_file(tx, committed.name)
        edits.check_is_edit_of(committed, edited)
    except Refusal as error:
        fix = msg(
            'Mend the file, or run "pbem adopt {game}" to accept it, or "pbem revert {game}" to '
            "put back the server's version.",
            game=committed.name,
        )
        if committed.over and not tx.store.files.path(committed.name).exists():
            fix = msg(
                'The game is over. Run "pbem archive {game}" to retire it, or "pbem revert {game}" '
                "to put its file back.",
                game=committed.name,
            )
        raise Held(committed.name, joined([error.message, fix])) from None
    return edited


def running_games_of(tx: Transaction, address: str) -> list[tuple[Match, int]]:
    """This person's unfinished games with their seat in each, leaving out any that are on hold."""
    listings = tx.store.games.unfinished_of(address)
    matches = filter(None, (open_unless_held(tx, game.name) for game in listings))
    return [(match, seat) for match in matches if (seat := match.seat_of(address))]


def name_is_taken(tx: Transaction, name: str) -> bool:
    return bool(tx.store.games.find(name) or tx.named(name) or tx.store.files.path(name).exists())


def start_game(
    tx: Transaction,
    name: str,
    terms: play.Terms,
    seats: Sequence[Seat],
    why: str,
    seed: str | None = None,
    umpire: str | None = None,
) -> Match:
    """Start a game and welcome its players. `why` tells them how they come to sit there."""
    match = play.start(name, terms, seats, seed or play.new_seed(), tx.occasion.at)
    match = record(tx, match.changed(umpire=umpire), Began())
    tx.notices += [welcome(match, seat, why) for seat in match.game.seats if seat.address]
    return match


_KEY = "owed seeds"  # The games that are owed a new seed, each with the text for its players.


def _owed(store: Store) -> dict[str, Words]:
    return store.meta.get(_KEY, dict[str, Words]) or {}


def owe_seed(tx: Transaction, name: str, notice: str) -> None:
    """Have the game take a new seed when it is next opened, and then announce `notice`."""
    tx.store.meta.put(_KEY, _owed(tx.store) | {name: as_words(notice)})


def is_seed_owed(store: Store, name: str) -> bool:
    return name in _owed(store)


def with_owed_seed(tx: Transaction, match: Match) -> Match:
    """Give a game that has just been opened its new seed, if it is owed one."""
    if (notice := (owed := _owed(tx.store)).pop(match.name, None)) is None:
        return match
    tx.store.meta.put(_KEY, owed)
    if match.over:
        return match
    clocks = map(ClockStarted, match.movers)
    match = replay.with_fresh_secrets(match, None, tx.occasion.at)
    return record(tx, match, FileEdited(), Announced(unpack(notice)), *clocks)
