"""Writing to players, and letting people in."""

from pbem.club.members import check_reachable
from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.notes import Note
from pbem.errors import BadInput
from pbem.game.match import Match
from pbem.store.questions import Question
from pbem.text import names
from pbem.text.chat import quoted
from pbem.text.messages import joined, msg

LONGEST_ANNOUNCEMENT = 2000


def announcement(ctx: Context, text: str) -> tuple[Match, str]:
    match, text = ctx.match(), names.one_line(text)
    if not 0 < len(text) <= LONGEST_ANNOUNCEMENT:
        raise BadInput(msg("An announcement needs 1 to {n} characters.", n=LONGEST_ANNOUNCEMENT))
    return match, text


def announce(ctx: Context, text: str) -> str:
    match, text = announcement(ctx, text)
    record(
        ctx.tx,
        match,
        Announced(msg('The GM announces: "{text}"', text=text), topic=msg("From the GM")),
    )
    return msg("The players of {game} will be told.", game=match.name)


def read_answer(ctx: Context, address: str, text: str) -> tuple[str, str]:
    check_reachable(ctx.tx, address := names.address(address))
    return address, quoted(text)


def answer(ctx: Context, address: str, text: str) -> str:
    address, said = read_answer(ctx, address, text)
    how = msg("Whatever you type in reply is passed on to the GM.")
    lines = joined([msg("The game master (GM) writes to you:"), said, how], "\n\n")
    question = Question((), relay="gm")
    ctx.tx.notes.append(Note(address, None, lines, msg("From the GM"), question, is_chat=True))
    return msg("Your message has gone to {address}.", address=address)


def to_resend(ctx: Context) -> Match:
    return ctx.match()


def resend(ctx: Context) -> str:
    match, store = to_resend(ctx), ctx.tx.store
    for seat in match.game.seats:
        if seat.address:
            store.people.update(seat.address, bounced=False)
            store.alerts.clear(f"bounce:{seat.address}")
    record(ctx.tx, match, Announced(msg("The GM sent the position again."), topic=None))
    return msg("The players of {game} get the position again.", game=match.name)


def to_invite(ctx: Context, person: str) -> tuple[str, str]:
    name, address = names.person(person)
    check_reachable(ctx.tx, address)
    return name, address


def invite(ctx: Context, person: str) -> str:
    people, (name, address) = ctx.tx.store.people, to_invite(ctx, person)
    people.update(address, member=True, known=True, name=name or people.get(address).name)
    note = msg(
        "The game master invites you to play board games by email. "
        'Reply "games" to see what is open, "help" for all commands, or "stop" to hear no more.'
    )
    ctx.tx.tell(address, None, note, msg("You are invited to play"))
    return msg("{address} may now create and join games.", address=address)
