"""What happens when a game's clock reaches its next stage, and to seats that are given up."""

from dataclasses import replace
from typing import Literal

from pbem.engine import doubts, turn_in_question
from pbem.engine.changes import record
from pbem.engine.clocks import REMINDER_GAP, grace_of, set_clock
from pbem.engine.events import Announced
from pbem.engine.games import open_game
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.engine.waiting import set_aside_from
from pbem.match import play
from pbem.match.bots import late_turn
from pbem.match.clock import Clock
from pbem.match.match import Match
from pbem.rules import Lateness
from pbem.text.messages import joined, msg
from pbem.text.times import DAY, HOUR, span

MISSES_UNTIL_AWAY = 3
_AFTER_GRACE = {
    "is_played_for": msg("After that, the bot plays the turn for you."),
    "loses": msg("After that, you lose on time."),
    "draws": msg("After that, the game is a draw."),
    "waits": msg("After that, the GM is told."),
}


def enforce(tx: Transaction, name: str, as_of: float) -> None:
    """Remind, warn or time out each player whose clock is due.

    `as_of` is the play time up to which all mail has been read.
    """
    turn = open_game(tx, name).turn
    for seat in [] if tx.events else [each.seat for each in tx.listing(name).owed]:
        match = open_game(tx, name)
        owed = next((each for each in tx.listing(name).owed if each.seat == seat), None)
        if owed and match.turn == turn:
            _next_stage(tx, match, seat, owed.clock, as_of)


def _next_stage(tx: Transaction, match: Match, seat: int, clock: Clock, as_of: float) -> None:
    if clock.due is None or clock.due > as_of or clock.deadline is None:
        return
    name, timing = match.name, match.timing
    address, grace = match.seats[seat].address or "", grace_of(match, clock)
    asked = turn_in_question.standing(tx, name, address)
    question = turn_in_question.repeated(asked) if asked else None
    notice = Notice(address, name, asked=asked.id if asked else None)
    if set_aside_from(tx, address):
        set_clock(tx, name, seat, clock.shifted(tx.play_time - clock.due + HOUR))
    elif match.seats[seat].sealed and as_of < clock.deadline:
        set_clock(tx, name, seat, clock.entering("reminded", clock.deadline))
    elif match.seats[seat].sealed:  # The round was asked to wait until now.
        record(tx, match.with_seat(seat, waits=False))
    elif as_of < clock.deadline:
        again = min(tx.play_time + REMINDER_GAP, clock.deadline - DAY)
        is_last = again < tx.play_time + DAY
        set_clock(tx, name, seat, clock.entering("reminded", clock.deadline if is_last else again))
        left = span(clock.deadline - tx.play_time)
        text = msg("A reminder: you have {time} left for your turn.", time=left)
        text = joined([text, question], "\n")
        tx.notices.append(replace(notice, text=text, subject=msg("Reminder: your turn")))
    elif clock.stage != "overdue" and grace:
        set_clock(tx, name, seat, clock.entering("overdue", tx.play_time + grace))
        until = tx.when(tx.store.people.get(address).postponed(tx.now + grace), address)
        late = msg("Your deadline has passed. You can still play until {when}.", when=until)
        if not asked or asked.question.needs_yes:
            late = joined([late, _after_grace(match, seat)])
        text, subject = joined([late, question], "\n"), msg("Overdue: your turn")
        tx.notices.append(replace(notice, text=text, subject=subject, holds_clock=True))
    elif asked and turn_in_question.play_it(tx, match, seat, asked):
        _count_late(tx, address)
    elif timing.on_timeout == "wait":
        set_clock(tx, name, seat, clock.entering("waiting", None))
        text = msg(
            "The game {game} waits for {name} ({address}), whose time is up. "
            'You can use "extend", "move", "replace" or "end".',
            game=name,
            name=match.names[seat],
            address=address,
        )
        doubts.tell_directors(tx, match, seat, text)
    else:
        _run_out(tx, match, seat, clock, as_of)


def _run_out(tx: Transaction, match: Match, seat: int, clock: Clock, as_of: float) -> None:
    """Apply the game's policy, unless that must wait for the round's other clocks or the GM."""
    name, last = match.name, _all_forfeit_at(tx, match, as_of)
    late = [owed for owed in tx.listing(name).owed if last is not None or owed.seat == seat]
    is_decisive = lateness(match, seat) != "is_played_for"
    if last is not None and last > as_of:
        set_clock(tx, name, seat, clock.entering(clock.stage, last))
        return
    if doubts.needs_gm(tx, name, late, is_decisive):
        doubts.ask(tx, match, late)
        return
    for owed in late if is_decisive else ():
        doubts.note_loss(tx, match, owed)
    if last is None:
        _time_out(tx, match, seat, match.seats[seat].address or "")
    else:
        _forfeit_all(tx, match)


def _after_grace(match: Match, seat: int) -> str:
    if (outcome := lateness(match, seat)) == "is_played_for" and match.is_umpired:
        return msg("After that, the round closes without your orders.")
    return _AFTER_GRACE[outcome]


def _all_forfeit_at(tx: Transaction, match: Match, as_of: float) -> float | None:
    """When the last clock runs out, if every seat of a sealed round is about to forfeit.

    Their mails left one after another, and that order must not decide the game.
    """
    clocks, timing = {o.seat: o.clock for o in tx.listing(match.name).owed}, match.timing
    ends = []
    for number in (n for n, seat in match.seats.items() if seat.resigned is None):
        clock = clocks.get(number, Clock())
        if clock.due is None or clock.deadline is None:
            return None
        if set_aside_from(tx, match.seats[number].address):
            return None
        asked = turn_in_question.standing(tx, match.name, match.seats[number].address or "")
        if asked and not asked.question.needs_yes:
            return None
        is_warned = clock.stage == "overdue"
        ends.append(clock.due if is_warned else clock.deadline + grace_of(match, clock))
    return max(ends) if timing.on_timeout == "forfeit" and max(ends) < as_of + HOUR else None


def _forfeit_all(tx: Transaction, match: Match) -> None:
    for number in match.movers:
        _count_late(tx, match.seats[number].address or "")
        match = play.resign(match, number, is_late=True)
    record(tx, match, Announced(msg("All players ran out of time and forfeited.")))


def _count_late(tx: Transaction, address: str) -> None:
    tx.store.people.update(address, late=tx.store.people.get(address).late + 1)


def _time_out(tx: Transaction, match: Match, number: int, address: str) -> None:
    seat = match.seats[number]
    _count_late(tx, address)
    late = msg("Your time ran out, so you have no orders in this round.")
    tx.tell(address, match.name, late if match.is_umpired else None)
    if (outcome := lateness(match, number)) == "draws":
        text = msg("{name} ran out of time. As nobody else can win, it is a draw.", name=seat.name)
        record(tx, match.ended_by("draw"), Announced(text))
        return
    if outcome == "loses":
        text = msg("{name} ran out of time and forfeited.", name=seat.name)
        give_up(tx, match, number, text, is_late=True)
        return
    if match.rules.when_late(match.game.state, number) == "is_played_for":
        record(tx, play.play_for(match, number, late_turn(match, number), "excused", tx.occasion))
        return
    missed = seat.missed + 1
    goes_away = missed >= MISSES_UNTIL_AWAY and not seat.away
    match = match.with_seat(number, missed=missed, away=seat.away or goes_away)
    match = play.play_for(match, number, late_turn(match, number), "timeout", tx.occasion)
    if match.seats[number].sealed:  # The log will tell only when the round ends.
        tx.tell(address, match.name, msg("Your time ran out, so orders were sealed for you."))
    if match.over or not goes_away:
        record(tx, match)
        return
    back = msg(
        'To take your seat back, reply "board" at any time. If the game ends first, you come last.'
    )
    text = msg("{name} missed {n} turns running. The bot stands in.", name=seat.name, n=missed)
    if not record(tx, match, Announced(text)).over:
        tx.tell(address, match.name, back)
        if not tx.settings.hears_of_bounces:
            subject = msg("The bot stands in: {game}", game=match.name)
            tx.tell_gms(joined([text, doubts.HIDDEN_BOUNCES]), subject)


def lateness(match: Match, number: int) -> Lateness | Literal["waits"]:
    """What follows if this seat's time runs out.

    With everyone away, each turn takes a deadline. Under `auto` that does not go on for good.
    """
    policy, is_auto = match.timing.on_timeout, match.game.timing.on_timeout == "auto"
    is_long_gone = match.seats[number].missed + 1 >= 2 * MISSES_UNTIL_AWAY
    is_abandoned = is_auto and is_long_gone and not any(seat.present for seat in match.game.seats)
    if is_abandoned:
        return "loses"
    if policy == "forfeit":
        return match.rules.when_late(match.game.state, number)
    return "waits" if policy == "wait" else "is_played_for"


def take_seat_back(tx: Transaction, match: Match, address: str) -> None:
    """End the bot's standing in, if it does so for this person."""
    number = match.seat_of(address)
    if number and match.seats[number].away and not match.over:
        text = msg("{name} is back, and takes over from the bot.", name=match.names[number])
        record(tx, match.with_seat(number, away=False, missed=0), Announced(text))


def give_up(tx: Transaction, match: Match, seat: int, how: str, is_late: bool = False) -> None:
    """Resign the seat, and announce that with the sentence `how`."""
    match = play.resign(match, seat, is_late)
    rest = msg("The bot takes the seat, and cannot win.")
    rest = msg("The seat gives no more orders.") if match.is_umpired else rest
    record(tx, match, Announced(joined([how, None if match.over else rest])))
