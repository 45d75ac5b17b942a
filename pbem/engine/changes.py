"""The one way in which a game changes, and everything that follows from it."""

from pbem.engine import banks, clocks, tokens
from pbem.engine.events import (
    Announced,
    Began,
    ClockStarted,
    Event,
    FileEdited,
    OrdersSealed,
    PositionReplaced,
    TurnPlayed,
)
from pbem.engine.results import store_result
from pbem.engine.transaction import OpenGame, Transaction
from pbem.errors import Refusal
from pbem.match import file, play
from pbem.match.match import Match
from pbem.store.games import Listing, Owed
from pbem.text.messages import msg


def record(tx: Transaction, match: Match, *happened: Event) -> Match:
    """Store the changed game, and return it after the bot, forced and queued turns that follow.

    Its acts, tokens, clocks, index row and result are derived from the events. So is who hears of
    it, when the transaction ends.
    """
    if match.seat_of(match.game.umpire):
        raise Refusal(msg("The umpire of {game} can have no seat in it.", game=match.name))
    before, events = tx.games.get(match.name.lower()), list(happened)
    rewritten = any(isinstance(event, Began | PositionReplaced | FileEdited) for event in events)
    kept = match.turn if before is None or rewritten else before.match.turn
    old = before.match if before else None
    if old and match.game.later_seeds[len(old.game.later_seeds) :]:
        events += [Announced(act.message) for act in match.game.acts[-1:]]  # The new seed's own.
    if old and PositionReplaced() in events:
        match = banks.rewound(old, match)
    for event in happened:
        if isinstance(event, Announced):
            match = match.with_act(tx.occasion.at, event.text, event.state)
    match = _play_on(tx, match)
    events += [TurnPlayed(entry.seat, entry.by) for entry in match.game.log[kept:]]
    _tell_of_lapses(tx, old, match, kept)
    events += [OrdersSealed(seat) for seat in match.acting if _is_newly_sealed(old, match, seat)]
    events += [ClockStarted(n) for n in match.movers if clocks.must_restart(old, match, n, events)]

    if old and not rewritten:
        match = banks.charged(tx, old, match, events)
    match = match.changed(revision=match.game.revision + 1)
    earlier = before.text if before and not rewritten else None
    save(tx, match, file.Written(earlier, kept) if earlier else None)
    tokens.renew(tx, match, events)
    tx.store.games.put(_listing(match, clocks.clocks_after(tx, match, events)))
    is_decided = match.over and not (old and old.over and old.game.ruling == match.game.ruling)
    if is_decided or rewritten:  # A rewind or an edit may take a result back.
        store_result(tx, old, match)
    if rewritten and not match.over:
        tx.store.archive.remove(match.name)
    tx.events += [(match.name, event) for event in events]
    return match


def save(tx: Transaction, match: Match, earlier: file.Written | None = None) -> None:
    """Store the game as it is. A file in an older format is copied before it is overwritten."""
    before, text = tx.games.get(match.name.lower()), file.dump(match.game, earlier)
    tx.store.files.commit(match.name, file.encode(match.game), text)
    if before and before.text is None:
        tx.store.files.disown(match.name)
    tx.games[match.name.lower()] = OpenGame(match, text)


def _play_on(tx: Transaction, match: Match) -> Match:
    match, bot_turns, dropped = play.play_on(match, tx.occasion, tx.bot_turns_left)
    tx.bot_turns_left -= bot_turns
    for seat in dropped:
        if address := match.seats[seat].address:
            text = msg("No alternative of your queued turn was legal, so your queue is now empty.")
            if not match.over and match.rules.must_be_seen(match.game.state):
                text = msg("This position needs your own answer, so your queue is now empty.")
            tx.tell(address, match.name, text)
    return match


def _tell_of_lapses(tx: Transaction, old: Match | None, new: Match, kept: int) -> None:
    """Tell whoever has lost their conditional turns, with none of them played."""
    answered = {entry.seat for entry in new.game.log[kept:] if entry.by == "queue"}
    has_changed = old and (old.turn, old.game.state) != (new.turn, new.game.state)
    for number, was in old.seats.items() if old and has_changed and not new.over else ():
        is_lost = was.conditions and not new.seats.get(number, was).conditions
        if is_lost and was.address and number not in answered:
            tx.tell(was.address, new.name, msg("Your conditional turns have lapsed."))


def _is_newly_sealed(old: Match | None, new: Match, seat: int) -> bool:
    before = old.seats.get(seat) if old else None
    return new.seats[seat].sealed not in (None, before and before.sealed)


def _listing(match: Match, owed: tuple[Owed, ...]) -> Listing:
    return Listing(
        name=match.name,
        ruleset=match.game.ruleset,
        turn=match.turn,
        status="over" if match.over else "paused" if match.game.paused else "running",
        players=list(match.names.values()),
        held=None,
        owed=owed,
    )
