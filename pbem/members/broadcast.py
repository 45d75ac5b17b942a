"""Writing to players."""

from pbem.commands.command import Group, Takes
from pbem.commands.context import Context
from pbem.commands.params import rest_of_line, word
from pbem.commands.registry import gm_command
from pbem.engine.notes import Note
from pbem.errors import Refusal
from pbem.members.membership import check_reachable, name_of, person_named, roster, split_name
from pbem.store.questions import Question
from pbem.text.chat import quoted
from pbem.text.messages import joined, msg, plural
from pbem.text.times import DAY


def read_answer(ctx: Context, address: str, text: str) -> tuple[str, str]:
    person, text = split_name(ctx.tx, address, text)
    check_reachable(ctx.tx, address := person_named(ctx.tx, person, for_gm=True)[1])
    return address, quoted(text)


@gm_command(
    "answer",
    msg("Write to one person, who can answer you."),
    Group.CLUB,
    word("address", "Their name or address."),
    rest_of_line("text", "The message."),
    takes=Takes.MESSAGE,
    topic=msg("Message sent"),
    check=read_answer,
)
def answer(ctx: Context, address: str, text: str) -> str:
    address, said = read_answer(ctx, address, text)
    _write(ctx, address, msg("The game master (GM) writes to you:"), said)
    return msg("Your message has gone to {address}.", address=address)


def _write(ctx: Context, address: str, opening: str, said: str, can_wait: bool = False) -> None:
    how = msg("Whatever you type in reply is passed on to the GM.")
    lines, question = joined([opening, said, how], "\n\n"), Question((), relay="gm")
    there = msg('To answer, reply "gm" followed by your message.')
    later = joined([opening, said, there], "\n") if can_wait else None
    ctx.tx.notes.append(
        Note(address, None, lines, msg("From the GM"), question, is_chat=True, for_digest=later)
    )


def read_broadcast(ctx: Context, text: str) -> tuple[list[str], str]:
    """The members who take mail, and the message."""
    people, said = roster(ctx.tx), quoted(text)
    if not (readers := [each.address for each in people if not (each.stopped or each.bounced)]):
        raise Refusal(msg("There is no member who takes mail."))
    return readers, said


def broadcast_effect(ctx: Context, text: str) -> str:
    readers = sum(not (each.stopped or each.bounced) for each in roster(ctx.tx))
    return plural("{n} member would get this.", "{n} members would get this.", readers)


@gm_command(
    "broadcast",
    msg("Write to every member."),
    Group.CLUB,
    rest_of_line("text", "The message."),
    takes=Takes.MESSAGE,
    topic=msg("Message sent"),
    check=read_broadcast,
    effect=broadcast_effect,
)
def broadcast(ctx: Context, text: str) -> str:
    tx, (readers, said) = ctx.tx, read_broadcast(ctx, text)
    for address in readers:
        _write(
            ctx, address, msg("The game master (GM) writes to all members:"), said, can_wait=True
        )
    done = plural(
        "Your message goes to {n} member.", "Your message goes to {n} members.", len(readers)
    )
    rest = [name_of(each) for each in roster(tx) if each.address not in readers]
    left_out = msg("Left out, as they have asked for no mail or it bounces: {names}.", names=rest)
    quota = tx.settings.limits.per_day
    is_slow = quota and tx.store.tallies.count("sent", tx.now, DAY) + len(readers) > quota * 4 // 5
    slow = msg("That is more than today's quota leaves for news. The rest follows as it allows.")
    return joined([done, left_out if rest else None, slow if is_slow else None])
