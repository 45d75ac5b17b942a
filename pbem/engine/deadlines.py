"""What happens when a game's clock reaches its next stage."""

from pbem.commands.player.turns import give_up
from pbem.engine.edits import open_game
from pbem.engine.transaction import Desk, Sitting
from pbem.text.times import HOUR, seconds, span

MISSES_UNTIL_AWAY = 3


def ring(desk: Desk, name: str, as_of: float) -> None:
    """`as_of` is the play time up to which all mail has been read."""
    sitting = open_game(desk, name)
    match, clock = sitting.match, sitting.clock
    if sitting.changed or clock.due is None or clock.due > as_of or clock.deadline is None:
        return
    seat = match.to_move or 0
    address, timing = match.seats[seat].address or "", match.game.timing
    grace = seconds(timing.grace)
    if any(mail.sender == address for mail in desk.store.inbox.in_state("aside")):
        clock.shift(desk.play_time - clock.due + HOUR)  # That mail may hold the turn.
    elif as_of < clock.deadline:
        clock.stage, clock.alarm = "reminded", clock.deadline
        note = f"A reminder: you have {span(clock.deadline - desk.play_time)} left for your turn."
        desk.tell(address, name, note, "Reminder: your turn")
    elif clock.stage != "overdue" and grace:
        clock.stage, clock.alarm = "overdue", desk.play_time + grace
        note = (
            f"Your deadline has passed. You can still play until "
            f"{desk.when(desk.now + grace, address)}. After that, {timing.consequence}."
        )
        desk.tell(address, name, note, "Overdue: your turn").holds_clock = True
    else:
        _time_out(desk, sitting, seat, address)


def _time_out(desk: Desk, sitting: Sitting, number: int, address: str) -> None:
    match, policy = sitting.match, sitting.match.game.timing.on_timeout
    seat = match.seats[number]
    if policy == "wait":
        sitting.clock.stage, sitting.clock.alarm = "waiting", None
        desk.alert(
            f"waiting:{sitting.name}",
            f"The game {sitting.name} waits for {seat.name} ({address}), whose time is up. "
            'You can use "extend", "move", "replace" or "end".',
        )
        return
    desk.update_person(address, late=desk.store.people.get(address).late + 1)
    desk.letter(address, sitting.name)
    if policy == "forfeit":
        give_up(desk, sitting, number, "ran out of time and forfeited")
        return
    match.play_for(number, match.bot_turn(), "timeout", desk.salt, desk.at)
    seat.missed += 1
    if seat.missed >= MISSES_UNTIL_AWAY and not seat.away:
        seat.away = True
        desk.announce(
            sitting, f"{seat.name} missed {seat.missed} turns running. The bot stands in."
        )
        desk.tell(address, sitting.name, 'To take your seat back, reply "board" at any time.')
    desk.play_on(sitting)
