"""Speaking to the other players."""

from pbem.commands.context import Context
from pbem.errors import Refusal
from pbem.game.record import Seat
from pbem.text.messages import msg
from pbem.text.names import one_line
from pbem.text.times import DAY

LONGEST_CHAT = 500


def check_say(ctx: Context, text: str) -> None:
    if len(text) > LONGEST_CHAT:
        raise Refusal(msg("A message can have {n} characters.", n=LONGEST_CHAT))


def say(ctx: Context, text: str) -> str:
    check_say(ctx, text)
    match, seat = ctx.seated()
    note = msg('Message from {name}: "{text}"', name=match.names[seat], text=one_line(text))
    for number, other in match.seats.items():
        if other.address and number != seat and other.resigned is None:
            ctx.tx.tell(other.address, match.name, note)
    return msg('You said: "{text}"', text=one_line(text))


def to_nudge(ctx: Context) -> Seat:
    tx, (match, seat) = ctx.tx, ctx.seated()
    mover = match.seats[match.to_move or seat]
    if match.game.paused:
        raise Refusal(msg("The game is paused."))
    if match.to_move == seat or mover.address is None:
        raise Refusal(msg("It is your own turn."))
    if tx.store.people.get(mover.address).away_until > tx.now:
        raise Refusal(msg("{name} is on vacation.", name=mover.name))
    if tx.store.tallies.count(f"nudge:{match.name}:{mover.address}", tx.now, DAY):
        raise Refusal(msg("{name} has been nudged in the last 24 hours.", name=mover.name))
    return mover


def nudge(ctx: Context) -> str:
    tx, (match, seat), mover = ctx.tx, ctx.seated(), to_nudge(ctx)
    tx.store.tallies.add(f"nudge:{match.name}:{mover.address}", tx.now)
    note = msg("A nudge from {name}.", name=match.names[seat])
    tx.tell(mover.address or "", match.name, note, msg("Nudge: your turn"))
    return msg("You have nudged {name}.", name=mover.name)
