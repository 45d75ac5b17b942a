"""When a game's clock starts, stands and runs."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine.events import (
    ClockStarted,
    Event,
    FileEdited,
    PositionReplaced,
    SeatHandedOver,
    TurnPlayed,
)
from pbem.engine.transaction import Transaction
from pbem.game.clock import Clock
from pbem.game.match import Match
from pbem.store.games import Listing
from pbem.store.outbox import Outgoing
from pbem.text.times import time_limit


def must_restart(old: Match | None, new: Match, events: Sequence[Event]) -> bool:
    """Whether the turn now running gets its whole time afresh."""
    if old is None or new.over or old.over or old.game.timing != new.game.timing:
        return True
    if FileEdited() in events and old.mover and new.mover:
        return (
            PositionReplaced() in events or old.mover.address != new.mover.address or _moved(events)
        )
    return (
        PositionReplaced() in events or SeatHandedOver(new.to_move or 0) in events or _moved(events)
    )


def _moved(events: Sequence[Event]) -> bool:
    return any(isinstance(event, TurnPlayed) for event in events)


def wound(tx: Transaction, match: Match, events: Sequence[Event]) -> Clock:
    """The game's clock after these events."""
    listing = tx.store.games.find(match.name)
    clock = listing.clock if listing else Clock()
    if ClockStarted() in events:
        for kind in ("waiting", "failed"):
            tx.store.alerts.clear(f"{kind}:{match.name}")
        clock, address = Clock(), match.mover and match.mover.address
        if address and (limit := time_limit(match.game.timing.deadline)):
            vacation = max(0, tx.store.people.get(address).away_until - tx.now)
            clock = clock.set(tx.play_time + vacation + limit, limit)
    return clock.running_if(not match.game.paused, tx.play_time)


def move_deadline(tx: Transaction, match: Match, deadline: float) -> None:
    """Set the running turn's deadline, in play time. A late player is on time again."""
    limit = time_limit(match.game.timing.deadline) or 0
    tx.store.games.set_clock(match.name, tx.listing(match.name).clock.set(deadline, limit))
    tx.store.alerts.clear(f"waiting:{match.name}")


def wait_for_mail(tx: Transaction, name: str, mail: int, is_needed: bool) -> None:
    """Hold the clock until this mail to the mover has left, if they need it in order to play."""
    if is_needed:
        tx.store.games.set_clock(name, tx.listing(name).clock.waiting_for(mail, tx.play_time))


def mail_left(tx: Transaction, mail: Outgoing) -> None:
    """Let a clock run that waited for this mail. Any later one to the mover shows the turn too."""
    game = tx.store.games.find(mail.game) if mail.game else None
    if game is None or game.clock.mail is None:
        return
    if mail.id == game.clock.mail or (mail.id > game.clock.mail and mail.recipient == game.mover):
        tx.store.games.set_clock(game.name, game.clock.mail_left(tx.play_time, mail.id))


def release(tx: Transaction, name: str | None, mail: int) -> None:
    """Let a clock run that waited for this mail, which will never leave."""
    if name and (listing := tx.store.games.find(name)) and listing.clock.mail == mail:
        tx.store.games.set_clock(name, listing.clock.mail_left(tx.play_time))


def started_by(tx: Transaction, mail: Outgoing) -> Listing | None:
    """The game whose clock runs because this mail left."""
    game = tx.store.games.find(mail.game) if mail.game else None
    return game if game and (game.clock.started_by, game.clock.mail) == (mail.id, None) else None


def wait_again(tx: Transaction, game: Listing, mail: Outgoing, is_trusted: bool) -> None:
    """Hold the clock from the moment at which this mail left, since it never arrived."""
    clock = game.clock.waiting_for(mail.id, mail.left_at or tx.play_time)
    tx.store.games.set_clock(game.name, replace(clock, bounces=clock.bounces + (not is_trusted)))


def deadline_of(tx: Transaction, clock: Clock) -> float | None:
    """The deadline on the wall clock, if the game's clock runs from now on."""
    if clock.deadline is None:
        return None
    return tx.now + clock.deadline - clock.reading(tx.play_time)
