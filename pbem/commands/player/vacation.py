"""Holding one person's deadlines, within a yearly allowance."""

from datetime import UTC, datetime

from pbem.commands.caller import Call
from pbem.engine.edits import open_game
from pbem.errors import Refusal
from pbem.text.times import seconds, span, time_limit


def vacation(call: Call, text: str) -> str:
    desk, person = call.desk, call.person
    year = datetime.fromtimestamp(desk.now, UTC).year
    booked = max(0, person.away_until - desk.now)
    used = person.vacation_used if person.vacation_year == year else booked
    available = seconds(desk.settings.vacation) - used + booked
    length = booked if not text else 0 if text == "off" else seconds(text)
    if text and length > available:
        raise Refusal(f"You have {span(available)} of vacation left this year.")
    if length != booked:
        _move_deadlines(call, length, length - booked)
        desk.update_person(
            person.address,
            away_until=desk.now + length,
            vacation_year=year,
            vacation_used=used - booked + length,
        )
    until = desk.when(desk.now + length, person.address)
    state = f"Your clocks stand still until {until}." if length else "You are not on vacation."
    return f"{state} You have {span(available - length)} of vacation left this year."


def _move_deadlines(call: Call, length: float, change: float) -> None:
    desk = call.desk
    for game in desk.store.games.of(call.person.address):
        if game.status == "over" or game.held:
            continue
        sitting = open_game(desk, game.name)
        match, clock = sitting.match, sitting.clock
        seat = match.seat_of(call.address)
        if seat is None or seat != match.to_move:
            continue
        if clock.deadline is not None and (limit := time_limit(match.game.timing.deadline)):
            # What was left of the turn is left on return. A late player gets a new grace period.
            now = clock.reading(desk.play_time)
            clock.set(max(clock.deadline + change, now + length), limit)
            desk.store.alerts.clear(f"waiting:{game.name}")
        state = f"is on vacation for {span(length)}" if length else "is back from vacation"
        desk.announce(sitting, f"{match.names[seat]} {state}.")
