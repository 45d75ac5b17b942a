"""Speaking to the other players."""

import re
from collections import Counter
from dataclasses import replace

from pbem.commands.command import Checked, Group, Need, Role, Takes, player_command
from pbem.commands.context import Context
from pbem.engine.notices import Notice
from pbem.engine.umpires import umpires_chair
from pbem.errors import Refusal
from pbem.match.record import Seat, as_words
from pbem.store.questions import Question
from pbem.text.chat import quoted
from pbem.text.messages import joined, msg
from pbem.text.spelling import not_one_of
from pbem.text.times import DAY


def _listeners(ctx: Context) -> list[Seat]:
    others = [seat for seat in ctx.table() if seat.address not in (None, ctx.address)]
    if not (listeners := [seat for seat in others if seat.resigned is None]):
        raise Refusal(msg("No other person has a seat in this game."))
    return listeners


@player_command(
    "say",
    msg("Send a message to the other players."),
    Group.IN_A_GAME,
    Role.SEATED,
    Need.TOKEN,
    takes=Takes.MESSAGE,
    arguments=msg("TEXT"),
    topic=msg("Message sent"),
    from_page=True,
)
def say(ctx: Context, text: str) -> Checked[str]:
    name, words, listeners = ctx.own_seat().name, quoted(text), _listeners(ctx)
    chairs = umpires_chair(ctx.tx, match) if (match := ctx.tx.opened(ctx.game)) else []
    listeners = [seat for seat in listeners if seat not in chairs]
    yield None
    how = msg('To answer, reply "say" followed by your message.')
    said = msg("Message from {name}: {text}", name=name, text=words)
    _send(ctx, listeners, said, how, msg("Message from {name}", name=name), "say")
    return msg("You said: {text}", text=words)


def _addressee(ctx: Context, text: str) -> tuple[Seat, str]:
    """The player whose name, or first name, the text begins with, and the rest of it."""
    others = _listeners(ctx)
    names = [(seat.name, seat) for seat in others]
    first_names = Counter(name.split()[0].casefold() for name, _ in names)
    names += [
        (n.split()[0], seat) for n, seat in names if first_names[n.split()[0].casefold()] == 1
    ]
    for name, seat in sorted(names, key=lambda pair: -len(pair[0])):
        if rest := re.fullmatch(rf"(?is){re.escape(name)}[,:]?\s+(.+)", text):
            return seat, rest[1]
    raise Refusal(not_one_of("player", text.split()[0], [seat.name for seat in others]))


@player_command(
    "tell",
    msg("Send a message to one player alone."),
    Group.IN_A_GAME,
    Role.SEATED,
    Need.TOKEN,
    takes=Takes.MESSAGE,
    arguments=msg("NAME TEXT"),
    pattern=r"\S+ .+",
    topic=msg("Message sent"),
    gives_way=True,
)
def tell(ctx: Context, text: str) -> Checked[str]:
    (other, text), name = _addressee(ctx, text), ctx.own_seat().name
    said = msg("Message from {name}, to you alone: {text}", name=name, text=quoted(text))
    yield None
    how = msg('To answer, reply "tell {name}" followed by your message.', name=name)
    subject = msg("Message from {name}, to you alone", name=name)
    _send(ctx, [other], said, how, subject, f"tell {name}")
    return msg("You told {name}: {text}", name=other.name, text=quoted(text))


def _send(ctx: Context, to: list[Seat], said: str, how: str, subject: str, relay: str) -> None:
    question, text = Question((), relay=relay, text=as_words(said)), joined([said, how], "\n\n")
    how = msg(
        'To answer, reply "{game}: {command}" followed by your message.',
        game=ctx.game or "",
        command=relay,
    )
    notice = Notice("", ctx.game, text, subject, question, is_chat=True, author=ctx.address)
    brief = joined([said, how], "\n")
    ctx.tx.notices += [replace(notice, address=seat.address or "", for_digest=brief) for seat in to]
    ctx.tx.store.people.update(ctx.address, knows_say=True)


def _to_nudge(ctx: Context) -> list[Seat]:
    """The other players who owe a turn, are not on vacation and have not been nudged lately."""
    match, seat = ctx.seated()
    if match.game.paused:
        raise Refusal(msg("The game is paused."))
    if match.awaits_report:
        raise Refusal(msg("No round is open. The game waits for the umpire's report."))
    others = (match.seats[number] for number in match.movers if number != seat)
    if not (movers := [other for other in others if other.address and not other.sealed]):
        if match.is_umpired:
            raise Refusal(msg("All the other players have sent their orders."))
        is_own = seat in match.movers
        raise Refusal(msg("It is your own turn.") if is_own else msg("The bot is thinking."))
    excuses = [_excuse(ctx, match.name, mover) for mover in movers]
    if all(excuses):
        raise Refusal(joined(excuses))
    return [mover for mover, excuse in zip(movers, excuses, strict=True) if not excuse]


def _excuse(ctx: Context, game: str, mover: Seat) -> str | None:
    tx = ctx.tx
    if tx.store.people.get(mover.address or "").away_until > tx.now:
        return msg("{name} is on vacation.", name=mover.name)
    if tx.store.tallies.count(f"nudge:{game}:{mover.address}", tx.now, DAY):
        return msg("{name} has been nudged in the last 24 hours.", name=mover.name)
    return None


@player_command(
    "nudge",
    msg("Remind the player whose turn it is, once a day."),
    Group.IN_A_GAME,
    Role.PLAYING,
    Need.TOKEN,
)
def nudge(ctx: Context) -> Checked[str]:
    tx, (match, seat), movers = ctx.tx, ctx.seated(), _to_nudge(ctx)
    yield None
    text = msg("A nudge from {name}.", name=match.names[seat])
    for mover in movers:
        tx.store.tallies.add(f"nudge:{match.name}:{mover.address}", tx.now)
        tx.tell(mover.address or "", match.name, text, msg("Nudge: your turn"))
    return msg("You have nudged {name}.", name=[mover.name for mover in movers])
