"""What happens when a game's clock reaches its next stage, and to seats that are given up."""

from pbem.engine.alerts import alert
from pbem.engine.changes import record
from pbem.engine.clocks import set_clock
from pbem.engine.events import Announced
from pbem.engine.games import open_game
from pbem.engine.notes import Note
from pbem.engine.transaction import Transaction
from pbem.engine.waiting import set_aside_from
from pbem.game import play
from pbem.game.bots import late_turn
from pbem.game.clock import Clock
from pbem.game.match import Match
from pbem.game.record import Policy
from pbem.text.messages import joined, msg
from pbem.text.times import HOUR, seconds, span

MISSES_UNTIL_AWAY = 3
_AFTER_GRACE: dict[Policy, str] = {
    "bot": msg("After that, the bot plays the turn for you."),
    "forfeit": msg("After that, you forfeit the game."),
    "wait": msg("After that, the GM is told."),
}


def enforce(tx: Transaction, name: str, as_of: float) -> None:
    """Remind, warn or time out. `as_of` is the play time up to which all mail has been read."""
    turn = open_game(tx, name).turn
    for seat in [] if tx.events else [each.seat for each in tx.listing(name).owed]:
        match = open_game(tx, name)
        owed = next((each for each in tx.listing(name).owed if each.seat == seat), None)
        if owed and match.turn == turn:
            _next_stage(tx, match, seat, owed.clock, as_of)


def _next_stage(tx: Transaction, match: Match, seat: int, clock: Clock, as_of: float) -> None:
    if clock.due is None or clock.due > as_of or clock.deadline is None:
        return
    name, timing = match.name, match.game.timing
    address, grace = match.seats[seat].address or "", seconds(timing.grace)
    if set_aside_from(tx, address):
        set_clock(tx, name, seat, clock.shifted(tx.play_time - clock.due + HOUR))
    elif as_of < clock.deadline:
        set_clock(tx, name, seat, clock.entering("reminded", clock.deadline))
        left = span(clock.deadline - tx.play_time)
        note = msg("A reminder: you have {time} left for your turn.", time=left)
        tx.tell(address, name, note, msg("Reminder: your turn"))
    elif clock.stage != "overdue" and grace:
        set_clock(tx, name, seat, clock.entering("overdue", tx.play_time + grace))
        until = tx.when(tx.store.people.get(address).postponed(tx.now + grace), address)
        note = msg("Your deadline has passed. You can still play until {when}.", when=until)
        text = joined([note, _AFTER_GRACE[timing.on_timeout]])
        tx.notes.append(Note(address, name, text, msg("Overdue: your turn"), holds_clock=True))
    elif timing.on_timeout == "wait":
        set_clock(tx, name, seat, clock.entering("waiting", None))
        note = msg(
            "The game {game} waits for {name} ({address}), whose time is up. "
            'You can use "extend", "move", "replace" or "end".',
            game=name,
            name=match.names[seat],
            address=address,
        )
        alert(tx, f"waiting:{name}", note)
    else:
        _time_out(tx, match, seat, address)


def _time_out(tx: Transaction, match: Match, number: int, address: str) -> None:
    seat, people = match.seats[number], tx.store.people
    people.update(address, late=people.get(address).late + 1)
    tx.tell(address, match.name)
    if match.game.timing.on_timeout == "forfeit":
        give_up(tx, match, number, msg("{name} ran out of time and forfeited.", name=seat.name))
        return
    missed = seat.missed + 1
    match = play.play_for(match, number, late_turn(match, number), "timeout", tx.occasion)
    match = match.with_seat(number, missed=missed)
    if missed < MISSES_UNTIL_AWAY or seat.away:
        record(tx, match)
        return
    tx.tell(address, match.name, msg('To take your seat back, reply "board" at any time.'))
    text = msg("{name} missed {n} turns running. The bot stands in.", name=seat.name, n=missed)
    record(tx, match.with_seat(number, away=True), Announced(text))


def take_seat_back(tx: Transaction, match: Match, address: str) -> None:
    """End the bot's standing in, if it does so for this person."""
    number = match.seat_of(address)
    if number and match.seats[number].away and not match.over:
        text = msg("{name} is back, and takes over from the bot.", name=match.names[number])
        record(tx, match.with_seat(number, away=False, missed=0), Announced(text))


def give_up(tx: Transaction, match: Match, seat: int, how: str) -> None:
    match = play.resign(match, seat)
    rest = None if match.over else msg("The bot takes the seat, and cannot win.")
    record(tx, match, Announced(joined([how, rest])))
