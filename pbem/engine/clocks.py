"""When a game's clock starts, stands and runs.

A clock runs only for someone who has been told. Whenever one starts, afresh or after a stop, it
waits until the mail that says so has left, and it waits again if that mail comes back.
"""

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
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.match.clock import Clock
from pbem.match.match import Match
from pbem.store.games import Listing, Owed
from pbem.store.outbox import Outgoing
from pbem.text.times import time_limit


def must_restart(old: Match | None, new: Match, seat: int, events: Sequence[Event]) -> bool:
    """Whether this mover gets their whole time afresh."""
    if old is None or seat not in old.movers or old.timing != new.timing:
        return True
    if FileEdited() in events and old.seats[seat].address != new.seats[seat].address:
        return True
    has_moved = any(isinstance(event, TurnPlayed) for event in events)
    return has_moved or PositionReplaced() in events or SeatHandedOver(seat) in events


def clocks_after(tx: Transaction, match: Match, events: Sequence[Event]) -> tuple[Owed, ...]:
    """The turns that the game waits for after these events, with their clocks."""
    listing = tx.store.games.find(match.name)
    before = {each.seat: each.clock for each in listing.owed} if listing else {}
    kept = {n: before[n] for n in match.movers if n in before and ClockStarted(n) not in events}
    if kept != before and all(clock.stage != "waiting" for clock in kept.values()):
        tx.store.alerts.clear(f"waiting:{match.name}")
    if not kept:
        tx.store.alerts.clear(f"failed:{match.name}")
    owed = []
    for number in match.movers:
        seat = match.seats[number]
        clock = kept.get(number) or _fresh(tx, match, seat.address)
        if clock.stopped_since is not None and not match.game.paused:
            clock = replace(clock, is_waived=False)
            tell_mover(tx, match.name, seat.address)
        clock = clock.running_if(not match.game.paused, tx.play_time)
        owed.append(Owed(number, seat.name, seat.address, clock))
    return tuple(owed)


def tell_mover(tx: Transaction, name: str, address: str | None, text: str | None = None) -> None:
    """Mail someone that their clock runs again. It stands until that mail has left."""
    if address:
        tx.notices.append(Notice(address, name, text, holds_clock=True))


def _fresh(tx: Transaction, match: Match, address: str | None) -> Clock:
    if not (address and (limit := time_limit(match.game.timing.deadline))):
        return Clock()
    vacation = max(0, tx.store.people.get(address).away_until - tx.now)
    return Clock().set(tx.play_time + vacation + limit, limit)


def set_clock(tx: Transaction, name: str, seat: int, clock: Clock) -> None:
    tx.store.games.put(tx.listing(name).with_clocks(lambda _: clock, seat))


def extend(tx: Transaction, match: Match, extra: float) -> None:
    """Add time to every turn now running. A late player is on time again."""
    limit = time_limit(match.game.timing.deadline) or 0

    def extended(clock: Clock) -> Clock:
        if clock.deadline is None:
            return clock
        return clock.set(max(clock.deadline, clock.reading(tx.play_time)) + extra, limit)

    tx.store.games.put(tx.listing(match.name).with_clocks(extended))
    tx.store.alerts.clear(f"waiting:{match.name}")


def wait_for_mail(tx: Transaction, name: str, address: str, mail: int) -> None:
    """Hold this mover's clock until a mail has left that they need in order to play."""
    if (owed := tx.listing(name).owed_by(address)) and not owed.clock.is_waived:
        set_clock(tx, name, owed.seat, owed.clock.waiting_for(mail, tx.play_time))


def _owed_in(tx: Transaction, name: str | None) -> tuple[Owed, ...]:
    game = tx.store.games.find(name) if name else None
    return game.owed if game else ()


def mail_left(tx: Transaction, mail: Outgoing) -> None:
    """Let a clock run that waited for this mail. Any later one to the mover shows the turn too."""
    for owed in _owed_in(tx, mail.game):
        awaited = owed.clock.mail
        if awaited == mail.id or (awaited and awaited < mail.id and mail.recipient == owed.address):
            set_clock(tx, mail.game or "", owed.seat, owed.clock.mail_left(tx.play_time, mail.id))


def release(tx: Transaction, name: str | None, mail: int) -> None:
    """Let a clock run that waited for this mail, which will never leave."""
    for owed in _owed_in(tx, name):
        if owed.clock.mail == mail:
            set_clock(tx, name or "", owed.seat, owed.clock.mail_left(tx.play_time))


def waiting_for(tx: Transaction, mail: Outgoing) -> Owed | None:
    """The turn whose clock stands until this mail has left."""
    return next((owed for owed in _owed_in(tx, mail.game) if owed.clock.mail == mail.id), None)


def waive(tx: Transaction, mail: Outgoing) -> Owed | None:
    """Let a clock that waits for this mail run for the rest of its turn, as a GM has decided."""
    if owed := waiting_for(tx, mail):
        clock = replace(owed.clock.mail_left(tx.play_time), is_waived=True)
        set_clock(tx, mail.game or "", owed.seat, clock)
    return owed


def started_by(tx: Transaction, mail: Outgoing) -> Owed | None:
    """The turn whose clock runs because this mail left."""
    owed = _owed_in(tx, mail.game)
    return next((o for o in owed if (o.clock.started_by, o.clock.mail) == (mail.id, None)), None)


def wait_again(tx: Transaction, owed: Owed, mail: Outgoing, is_trusted: bool) -> None:
    """Hold the clock from the moment at which this mail left, since it never arrived."""
    clock = owed.clock.waiting_for(mail.id, mail.left_at or tx.play_time)
    clock = replace(clock, bounces=clock.bounces + (not is_trusted))
    set_clock(tx, mail.game or "", owed.seat, clock)


def deadline_for(tx: Transaction, game: Listing, address: str | None = None) -> float | None:
    """This person's deadline if they owe a turn, and otherwise the last one of those who do."""
    own = game.owed_by(address)
    deadlines = (deadline_in_view(tx, each) for each in ([own] if own else game.owed))
    return max(filter(None, deadlines), default=None)


def deadline_in_view(tx: Transaction, owed: Owed) -> float | None:
    """The deadline as its player's booked vacations will leave it."""
    deadline = deadline_of(tx, owed.clock)
    return deadline and tx.store.people.get(owed.address or "").postponed(deadline)


def deadline_of(tx: Transaction, clock: Clock) -> float | None:
    """The deadline on the wall clock, if the game's clock runs from now on."""
    if clock.deadline is None:
        return None
    return tx.now + clock.deadline - clock.reading(tx.play_time)
