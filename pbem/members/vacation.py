"""Holding one person's deadlines, now or on days ahead, within a yearly allowance."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from pbem.commands.command import Checked, Group, Need, Role, player_command
from pbem.commands.context import Context
from pbem.engine import vacations
from pbem.errors import Refusal
from pbem.store.people import Trip
from pbem.text.dates import day_named
from pbem.text.messages import joined, msg
from pbem.text.times import seconds, span

MOST_TRIPS = 10
_FURTHEST = timedelta(days=400)
_DATED = re.compile(r"(?s)(?:(?:from )?(.+?) )??(?:until|till|to|through|-) (.+)")


class Plan(NamedTuple):
    """A person's vacations, as a command would leave them."""

    until: float  # The end of the running one, or now.
    trips: tuple[Trip, ...]


def _booking(ctx: Context, text: str) -> Plan:
    now, person = ctx.tx.now, ctx.person
    plan = Plan(max(now, person.away_until), person.trips)
    if not text:
        return plan
    if text == "off" or text.startswith("cancel"):
        return _without(ctx, plan, text)
    start, end = _asked_for(ctx, text)
    others = tuple(trip for trip in plan.trips if trip.end <= start or end <= trip.start)
    if start > plan.until:
        wanted = Plan(plan.until, tuple(sorted([*others, Trip(start, end)])))
    else:  # One that begins during the running vacation can only lengthen it.
        start, wanted = now, Plan(end if start == now else max(end, plan.until), others)
    if len(wanted.trips) > MOST_TRIPS:
        raise Refusal(msg("You can book {n} vacations ahead.", n=MOST_TRIPS))
    year = vacations.year_of(ctx.tx, person, start)
    if _left(ctx, wanted, year) < min(0, _left(ctx, plan, year)):
        cost = msg("That would take {time}.", time=span(end - start))
        rest = Plan(now if start == now else plan.until, others)
        raise Refusal(joined([cost, _allowance(ctx, rest, year)]))
    return wanted


def _without(ctx: Context, plan: Plan, text: str) -> Plan:
    """The plan after `off` or `cancel`.

    If there is both a running vacation and one ahead, `off` ends the first and `cancel` the second.
    """
    if typed := text.partition(" ")[2].removeprefix("from "):
        day = _day(ctx, typed)
        start, end = _midnight(ctx, day), _midnight(ctx, day + timedelta(1))
        kept = tuple(trip for trip in plan.trips if trip.end <= start or end <= trip.start)
        if kept == plan.trips:
            raise Refusal(msg("You have booked no vacation for {date}.", date=day.isoformat()))
        return plan._replace(trips=kept)
    is_running = plan.until > ctx.tx.now
    if is_running and (text == "off" or not plan.trips):
        return plan._replace(until=ctx.tx.now)
    return plan._replace(trips=())


def _asked_for(ctx: Context, text: str) -> Trip:
    """Read a duration or a range of days as a trip. The first and last days are included."""
    now = ctx.tx.now
    if not (found := _DATED.fullmatch(text)):
        if text[0].isdigit() and not re.search(r"\d[-/]\d|\d\.\d+\.", text):
            return Trip(now, now + seconds(text))
        raise Refusal(msg('Give the last day too, as in "vacation from DATE until DATE".'))
    first, last = _day(ctx, found[1]) if found[1] else None, _day(ctx, found[2])
    if first and last < first:
        raise Refusal(msg("The last day comes before the first."))
    start = max(now, _midnight(ctx, first)) if first else now
    return Trip(start, _midnight(ctx, last + timedelta(1)))


def _day(ctx: Context, text: str) -> date:
    today = datetime.fromtimestamp(ctx.tx.now, vacations.zone_of(ctx.tx, ctx.person)).date()
    day = day_named(text, today)
    facts = {"date": day.isoformat(), "today": today.isoformat()}
    if day < today:
        raise Refusal(msg("{date} is in the past. Today is {today}.", **facts))
    if day - today > _FURTHEST:
        raise Refusal(msg("{date} is too far ahead. Today is {today}.", **facts))
    return day


def _midnight(ctx: Context, day: date) -> float:
    return datetime.combine(day, time(), vacations.zone_of(ctx.tx, ctx.person)).timestamp()


def _left(ctx: Context, plan: Plan, year: int) -> float:
    """What the plan leaves of that year's allowance."""
    tx, person = ctx.tx, ctx.person
    used = vacations.taken(tx, person, year)
    if year == vacations.year_of(tx, person, tx.now):
        used += plan.until - max(tx.now, person.away_until)
    ahead = (trip for trip in plan.trips if vacations.year_of(tx, person, trip.start) == year)
    return round(seconds(tx.settings.vacation) - used - sum(end - start for start, end in ahead))


def _allowance(ctx: Context, plan: Plan, year: int) -> str:
    left = span(_left(ctx, plan, year))
    if year == vacations.year_of(ctx.tx, ctx.person, ctx.tx.now):
        return msg("You have {time} of vacation left this year.", time=left)
    return msg("You have {time} of vacation left for {year}.", time=left, year=year)


@player_command(
    "vacation",
    msg(
        'Hold your deadlines, as in "vacation 7d", "vacation until DATE" or "vacation from DATE '
        'until DATE". "vacation off" ends it early.'
    ),
    Group.YOU,
    Role.MEMBER,
    Need.TOKEN,
    is_reversible=True,
    by_proxy=True,
    arguments=msg("DURATION"),
    pattern=r"(?:off|cancel(?: .{1,30})?|(?:from|until|till|through) .{1,60}|\d.{0,50})?",
    topic=msg("Vacation"),
)
def vacation(ctx: Context, text: str) -> Checked[str]:
    tx, plan, before = ctx.tx, _booking(ctx, text), ctx.person.trips
    yield None
    vacations.book(tx, ctx.address, plan.trips)
    vacations.stay_away(tx, ctx.address, plan.until)
    state = msg("Your clocks stand still until {when}.", when=_last_moment(ctx, plan.until))
    starts = [tx.now, *(trip.start for trip in plan.trips)]
    years = sorted({vacations.year_of(tx, ctx.person, start) for start in starts})
    summary: list[str] = [state if plan.until > tx.now else msg("You are not on vacation.")]
    summary += [_allowance(ctx, plan, year) for year in years]
    lines = [
        *(msg("Cancelled: {days}.", days=_days(ctx, t)) for t in before if t not in plan.trips),
        *(msg("Booked: {days}.", days=_days(ctx, trip)) for trip in plan.trips),
        joined(summary),
        msg('"vacation cancel" takes back what is booked.') if plan.trips else None,
    ]
    return joined(lines, "\n")


def _days(ctx: Context, trip: Trip) -> str:
    return msg(
        "from {start} until {end}", start=ctx.when(trip.start), end=_last_moment(ctx, trip.end)
    )


def _last_moment(ctx: Context, end: float) -> str:
    """Format a vacation's end. One at midnight is shown on the day that its owner named."""
    local = datetime.fromtimestamp(end, vacations.zone_of(ctx.tx, ctx.person))
    return ctx.when(end - (local.time() == time()))
