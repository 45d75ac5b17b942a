"""Time banks. A seat stores its bank, and its clock counts what the running turn takes from it."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine.events import ClockStarted, Event, SeatHandedOver, TurnPlayed
from pbem.engine.transaction import Transaction
from pbem.match.match import Match
from pbem.text.messages import joined, msg
from pbem.text.times import seconds, span


def stored(match: Match, seat: int) -> int | None:
    """The bank as the seat's turn began. None for a bot, and in a game without banks."""
    full, own = match.game.timing.full_bank, match.seats[seat]
    return None if not full or own.bot else full if own.bank is None else own.bank


def left(tx: Transaction, match: Match) -> dict[int, int]:
    """What is in each seat's bank at this moment. Below zero, it is grace that has been used."""
    banks = {n: bank for n in match.seats if (bank := stored(match, n)) is not None}
    listing = tx.store.games.find(match.name) if banks else None
    for owed in listing.owed if listing else ():
        if owed.seat in banks and owed.clock.deadline is not None:
            # A vacation is put on the clock whole, when it begins.
            ahead = max(0, tx.store.people.get(owed.address or "").away_until - tx.now)
            now = owed.clock.reserve + owed.clock.left(tx.play_time) - ahead
            banks[owed.seat] = min(banks[owed.seat], round(now))
    return banks


def in_words(tx: Transaction, match: Match) -> str | None:
    banks = {} if match.over else left(tx, match)
    each = [joined([match.names[seat], span(bank)]) for seat, bank in banks.items()]
    return msg("Time left: {banks}", banks=each) if each else None


def charged(tx: Transaction, old: Match, new: Match, events: Sequence[Event]) -> Match:
    """The game with the time taken off for each clock that ends, and the increments added."""
    timing = new.game.timing
    if timing.full_bank != old.game.timing.full_bank:
        return new.changed(seats=tuple(replace(seat, bank=None) for seat in new.game.seats))
    for seat, bank in left(tx, old).items():
        own = [e.by for e in events if isinstance(e, TurnPlayed) and e.seat == seat]
        has_ended = seat in old.movers and (seat not in new.movers or ClockStarted(seat) in events)
        if SeatHandedOver(seat) in events or not (own or has_ended):
            continue
        is_settled = "timeout" in own or "excused" in own
        bank = max(bank, 0 if is_settled else -seconds(timing.grace))
        gain = seconds(timing.increment or "0") * sum(by != "forced" for by in own)
        new = new.with_seat(seat, bank=bank + gain)
    return new


def rewound(old: Match, new: Match) -> Match:
    """The game less the increments of the turns taken back, though no bank drops below a new one.

    The time spent on those turns is not known, and must not be lost together with their gain.
    """
    timing = new.game.timing
    for entry in old.game.log[new.turn :] if timing.full_bank else ():
        bank = new.seats[entry.seat].bank if entry.seat in new.seats else None
        if bank is not None and entry.by != "forced":
            least = min(bank, timing.full_bank or 0)
            new = new.with_seat(
                entry.seat, bank=max(least, bank - seconds(timing.increment or "0"))
            )
    return new
