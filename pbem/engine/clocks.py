"""When a game's clock starts, stands and runs."""

from collections.abc import Sequence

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
        if clock.stage == "waiting":
            tx.store.alerts.clear(f"waiting:{match.name}")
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
    """Hold the clock until this mail to the mover has left, if they need it or still await one."""
    clock = tx.listing(name).clock
    if clock.deadline is not None and (is_needed or clock.mail is not None):
        tx.store.games.set_clock(name, clock.waiting_for(mail, tx.play_time))


def release(tx: Transaction, name: str | None, mail: int) -> None:
    """Let a clock run that waited for this mail, which has left or never will."""
    if name and (listing := tx.store.games.find(name)) and listing.clock.mail == mail:
        tx.store.games.set_clock(name, listing.clock.mail_left(tx.play_time))


def deadline_of(tx: Transaction, clock: Clock) -> float | None:
    """The deadline on the wall clock, if the game's clock runs from now on."""
    if clock.deadline is None:
        return None
    return tx.now + clock.deadline - clock.reading(tx.play_time)
