"""Holding one person's deadlines, within a yearly allowance."""

from datetime import UTC, datetime
from typing import NamedTuple

from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.clocks import set_clock
from pbem.engine.events import Announced
from pbem.engine.games import running_games_of
from pbem.errors import Refusal
from pbem.text.messages import joined, msg
from pbem.text.times import seconds, span


class Booking(NamedTuple):
    length: float  # From now on.
    booked: float  # What is left of the vacation that it replaces.
    available: float
    year: int


def booking(ctx: Context, text: str) -> Booking:
    tx, person = ctx.tx, ctx.person
    year = datetime.fromtimestamp(tx.now, UTC).year
    booked = max(0, person.away_until - tx.now)
    used = person.vacation_used if person.vacation_year == year else booked
    available = seconds(tx.settings.vacation) - used + booked
    length = booked if not text else 0 if text == "off" else seconds(text)
    if text and length > max(0, available):
        raise Refusal(_left(available))
    return Booking(length, booked, available, year)


def vacation(ctx: Context, text: str) -> str:
    tx, (length, booked, available, year) = ctx.tx, booking(ctx, text)
    if length != booked:
        _move_deadlines(ctx, length, length - booked)
        used = seconds(tx.settings.vacation) - available + length
        tx.store.people.update(
            ctx.address, away_until=tx.now + length, vacation_year=year, vacation_used=used
        )
    state = msg("Your clocks stand still until {when}.", when=ctx.when(tx.now + length))
    return joined([state if length else msg("You are not on vacation."), _left(available - length)])


def _left(allowance: float) -> str:
    return msg("You have {time} of vacation left this year.", time=span(allowance))


def _move_deadlines(ctx: Context, length: float, change: float) -> None:
    tx = ctx.tx
    for match, seat in running_games_of(tx, ctx.address):
        if not (owed := tx.listing(match.name).owed_by(ctx.address)):
            continue
        name = match.names[seat]
        # Every stage moves alike, so a vacation gains exactly the time that it costs.
        set_clock(tx, match.name, seat, owed.clock.shifted(change))
        away = msg("{name} is on vacation for {time}.", name=name, time=span(length))
        back = msg("{name} is back from vacation.", name=name)
        record(tx, match, Announced(away if length else back, topic=msg("Vacation")))
