"""Beginning and ending a vacation, which moves a person's clocks by exactly its length."""

from collections.abc import Iterable
from datetime import datetime, tzinfo

from pbem.engine.changes import record
from pbem.engine.clocks import set_clock
from pbem.engine.events import Announced
from pbem.engine.games import open_unless_held
from pbem.engine.transaction import Transaction
from pbem.store.people import Person, Trip
from pbem.text.messages import msg
from pbem.text.times import span, zone_from


def zone_of(tx: Transaction, person: Person) -> tzinfo:
    return zone_from(person.zone or tx.settings.timezone)


def year_of(tx: Transaction, person: Person, moment: float) -> int:
    """The year whose allowance pays for a vacation that begins at this moment.

    It never goes back, so a change of time zone cannot reopen an old allowance.
    """
    return max(person.vacation_year, datetime.fromtimestamp(moment, zone_of(tx, person)).year)


def taken(tx: Transaction, person: Person, year: int) -> float:
    """The vacation time used in that year, counting a vacation that runs on into it."""
    if year == person.vacation_year:
        return person.vacation_used
    return max(0, person.away_until - tx.now) if year == year_of(tx, person, tx.now) else 0


def stay_away(tx: Transaction, address: str, until: float, missed: float = 0) -> None:
    """Set the end of the person's vacation, which may be now, and move their clocks to match.

    `missed` is the part of the vacation that the clocks have already counted.
    """
    person = tx.store.people.get(address)
    change = max(until, tx.now) - max(person.away_until, tx.now) + missed
    if not change:
        return
    year = year_of(tx, person, tx.now)
    used = taken(tx, person, year) + change
    tx.store.people.update(address, away_until=until, vacation_year=year, vacation_used=used)
    for game in tx.store.games.of(address):
        if not game.owed_by(address):
            continue
        match = open_unless_held(tx, game.name)
        owed = tx.listing(game.name).owed_by(address)
        if not owed or owed.is_given:  # An edit has moved it on, or the orders are in.
            continue
        # Every stage moves alike, so a vacation gains exactly the time that it costs.
        set_clock(tx, game.name, owed.seat, owed.clock.shifted(change))
        if match:
            away = msg(
                "{name} is on vacation for {time}.",
                name=owed.name,
                time=span(until - tx.now + missed),
            )
            back = msg("{name} is back from vacation.", name=owed.name)
            record(tx, match, Announced(away if until > tx.now else back, topic=msg("Vacation")))


def book(tx: Transaction, address: str, trips: Iterable[Trip]) -> None:
    """Replace the person's booked vacations, and put the first on the agenda."""
    person = tx.store.people.update(address, trips=tuple(sorted(trips)))
    tx.store.agenda.remove(address, "vacation")
    if person.trips:
        tx.store.agenda.add(address, "vacation", person.trips[0].start)


def begin_booked(tx: Transaction, address: str) -> None:
    """Begin the vacations whose day has come. What an outage has covered of one costs nothing."""
    trips = tx.store.people.get(address).trips
    book(tx, address, (trip for trip in trips if trip.start > tx.now))
    for start, end in (trip for trip in trips if trip.start <= tx.now):
        back = tx.store.people.get(address).away_until
        since = max(start, back)
        ran = tx.play_time - tx.app.play_time(max(since, tx.app.heartbeat.wall))
        stay_away(tx, address, max(end, back), missed=max(0, min(ran, end - since)))
