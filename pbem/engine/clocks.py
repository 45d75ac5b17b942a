"""When a game's clock starts, stands and runs.

A clock runs only for someone who has been told. Whenever one starts, afresh or after a stop, it
waits until the mail that says so has left, and it waits again if that mail comes back.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pbem.engine import banks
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
from pbem.text.times import DAY, HOUR, seconds, time_limit

Turn = tuple[str, Owed]  # With its game's name.
REMINDER_GAP = 7 * DAY  # In a turn that a time bank lets last longer than this.


def must_restart(old: Match | None, new: Match, seat: int, events: Sequence[Event]) -> bool:
    """Whether this mover gets their whole time afresh."""
    if old is None or seat not in old.movers:
        return True
    if (old.timing, old.game.timing) != (new.timing, new.game.timing):
        return True
    if FileEdited() in events and old.seats[seat].address != new.seats[seat].address:
        return True
    return _is_new_turn(seat, events)


def _is_new_turn(seat: int, events: Sequence[Event]) -> bool:
    has_moved = any(isinstance(event, TurnPlayed) for event in events)
    return has_moved or PositionReplaced() in events or SeatHandedOver(seat) in events


def clocks_after(tx: Transaction, match: Match, events: Sequence[Event]) -> tuple[Owed, ...]:
    """The turns that the game waits for after these events, with their clocks."""
    listing = tx.store.games.find(match.name)
    before = {each.seat: each.clock for each in listing.owed} if listing else {}
    kept = {n: before[n] for n in match.movers if n in before and ClockStarted(n) not in events}
    end_waiting(tx, match.name, [n for n in before if n not in kept and before[n].is_with_gm])
    if not kept:
        tx.store.alerts.clear(f"failed:{match.name}")
    owed = []
    for number in match.movers:
        seat = match.seats[number]
        clock = kept.get(number) or _fresh(tx, match, number)
        if number in before and not (_is_new_turn(number, events) or FileEdited() in events):
            same_turn = before[number]  # It has a new timing, at most.
            clock = replace(clock, was_shown=same_turn.was_shown, doubt=same_turn.doubt)
        if PositionReplaced() in events:
            clock = _with_time_to_answer(tx, match, clock)
        if clock.stopped_since is not None and not match.game.paused:
            clock = _with_time_to_answer(tx, match, replace(clock, is_waived=False))
            tell_mover(tx, match.name, seat.address)
        clock = clock.running_if(not match.game.paused, tx.play_time)
        owed.append(Owed(number, seat.name, seat.address, clock, seat.sealed is not None))
    return tuple(owed)


def waiting_key(name: str, seat: int) -> str:
    """The key of the alert that the game waits for the GM's word on this late seat."""
    return f"waiting:{name}:{seat}"


def end_waiting(tx: Transaction, name: str, seats: Iterable[int]) -> None:
    """End the alerts that the game waits for these late seats."""
    for seat in seats:
        tx.store.alerts.clear(waiting_key(name, seat))


def _with_time_to_answer(tx: Transaction, match: Match, clock: Clock) -> Clock:
    """A game that is resumed or set back when its time is up must not be lost again at once."""
    if clock.deadline is None or clock.is_with_gm:
        return clock
    left = clock.left(tx.play_time) + grace_of(match, clock)
    return clock.shifted(HOUR - left) if left <= 0 else clock


def tell_mover(tx: Transaction, name: str, address: str | None, text: str | None = None) -> None:
    """Mail someone that their clock runs again. It stands until that mail has left."""
    if address:
        tx.notices.append(Notice(address, name, text, holds_clock=True))


def _fresh(tx: Transaction, match: Match, seat: int) -> Clock:
    address, bank = match.seats[seat].address, banks.stored(match, seat)
    limits = [each for each in (time_limit(match.game.timing.deadline), bank) if each is not None]
    if not (address and limits):
        return Clock()
    limit = max(0, min(limits))
    start = tx.play_time + max(0, tx.store.people.get(address).away_until - tx.now)
    clock = Clock().set(start + limit, limit)
    if bank is None:
        return clock
    return replace(clock, reserve=bank - limit, alarm=min(clock.alarm or 0, start + REMINDER_GAP))


def grace_of(match: Match, clock: Clock) -> float:
    """The grace period, less what earlier turns have used of it beyond their time bank."""
    return max(0, seconds(match.game.timing.grace) + min(0, clock.reserve))


def set_clock(tx: Transaction, name: str, seat: int, clock: Clock) -> None:
    tx.store.games.put(tx.listing(name).with_clocks(lambda _: clock, seat))


def extend(tx: Transaction, match: Match, extra: int) -> Match:
    """Add time to every turn now running, and to its bank. A late player is on time again."""
    limit = time_limit(match.game.timing.deadline) or extra

    def extended(clock: Clock) -> Clock:
        if clock.deadline is None:
            return clock
        return clock.set(max(clock.deadline, clock.reading(tx.play_time)) + extra, limit)

    tx.store.games.put(tx.listing(match.name).with_clocks(extended))
    end_waiting(tx, match.name, match.movers)
    for seat in match.movers:
        if (bank := banks.stored(match, seat)) is not None:
            match = match.with_seat(seat, bank=bank + extra)
    return match


def wait_for_mail(tx: Transaction, name: str, address: str, mail: int) -> None:
    """Hold this mover's clock until a mail has left that they need in order to play."""
    if (owed := tx.listing(name).owed_by(address)) and not owed.clock.is_waived:
        set_clock(tx, name, owed.seat, owed.clock.waiting_for(mail, tx.play_time))


def turns_in(tx: Transaction, mail: Outgoing) -> list[Turn]:
    """The turns that a mail may show. One about no single game may show any of its reader's."""
    games = [tx.store.games.find(mail.game)] if mail.game else tx.store.games.of(mail.recipient)
    return [(game.name, owed) for game in games if game for owed in game.owed]


def mail_left(tx: Transaction, mail: Outgoing) -> None:
    """Let the clocks run that waited for this mail. A later one about the game will do too."""
    for name, owed in turns_in(tx, mail):
        awaited = owed.clock.mail
        is_later = mail.game and 0 < (awaited or 0) < mail.id and mail.recipient == owed.address
        if awaited == mail.id or is_later:
            set_clock(tx, name, owed.seat, owed.clock.mail_left(tx.play_time, mail.id))


def release(tx: Transaction, turns: Iterable[Turn], is_waived: bool = False) -> None:
    """Let clocks run whose mail will never leave. A waived one runs for the rest of its turn."""
    for name, owed in turns:
        clock = owed.clock.mail_left(tx.play_time)
        set_clock(tx, name, owed.seat, replace(clock, is_waived=is_waived or clock.is_waived))


def withdraw(tx: Transaction, mail: Outgoing) -> None:
    """Drop a mail that has not left, so that no clock waits for it."""
    tx.store.outbox.withdraw(mail.id)
    release(tx, waiting_for(tx, mail))


def waiting_for(tx: Transaction, mail: Outgoing) -> list[Turn]:
    """The turns whose clocks stand until this mail has left."""
    return [(name, owed) for name, owed in turns_in(tx, mail) if owed.clock.mail == mail.id]


def started_by(tx: Transaction, mail: Outgoing) -> list[Turn]:
    """The turns whose clocks run because this mail left."""
    turns = turns_in(tx, mail)
    return [(n, o) for n, o in turns if (o.clock.started_by, o.clock.mail) == (mail.id, None)]


def wait_again(tx: Transaction, mail: Outgoing, is_trusted: bool) -> None:
    """Hold its clocks from the moment at which this mail left, since it never arrived."""
    for name, owed in started_by(tx, mail):
        clock = owed.clock.waiting_for(mail.id, mail.left_at or tx.play_time)
        if clock.is_with_gm or clock.is_confirmed:  # With the time back, they are no longer late.
            clock = replace(clock, is_confirmed=False).entering("reminded", clock.deadline)
            end_waiting(tx, name, [owed.seat])
        set_clock(tx, name, owed.seat, replace(clock, bounces=clock.bounces + (not is_trusted)))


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
    return tx.now + clock.left(tx.play_time)
