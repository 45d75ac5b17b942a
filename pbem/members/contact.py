"""Messages between the GM and the members, and requests to join."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import structs

from pbem.commands.command import Checked, Group, Need, Role, Takes, gm_command, player_command
from pbem.commands.context import Context
from pbem.commands.params import Param, Text
from pbem.engine.notices import Notice
from pbem.errors import Refusal, Unwelcome
from pbem.mail.compose import Attachment
from pbem.mail.read.files import MOST_FILES, MOST_MEGABYTES, File
from pbem.match.record import as_words
from pbem.members.membership import (
    check_reachable,
    may_join,
    name_of,
    person_named,
    roster,
    split_name,
)
from pbem.store.questions import Question
from pbem.text.chat import quoted
from pbem.text.messages import joined, msg, plural, unpack
from pbem.text.times import DAY

# Messages that reach the GM in a day: from one person, and from all such people together.
_FROM_MEMBERS, _FROM_OUTSIDERS = (10, 50), (2, 10)


@player_command(
    "gm",
    msg("Write to the game master (GM), who is a person."),
    Group.YOU,
    Role.ANYONE,
    Need.NOTHING,
    takes=Takes.MESSAGE,
    arguments=msg("TEXT"),
    topic=msg("Message sent"),
    gives_way=True,
)
def gm(ctx: Context, text: str) -> str:
    tx, said = ctx.tx, quoted(text)
    if not tx.settings.gms:
        raise Unwelcome(msg("No GM of this server can be reached by mail."))
    name = ctx.person.name or ctx.caller.sender_name
    who = f"{name} <{ctx.address}>" if name else ctx.address
    opening = msg("{person} writes to you:", person=who)
    if ctx.game:
        opening = msg("{person} writes to you about {game}:", person=who, game=ctx.game)
    subject, question = msg("Message from {name}", name=name or ctx.address), None
    if not may_join(tx, ctx.address):
        ask = msg('{person} is no member. To let them play here, reply "yes".', person=who)
        question = Question((f"invite {who}",), text=as_words(ask))
        subject = msg("{name} is new here, and writes to you", name=name or ctx.address)
    files = write_to_gms(ctx, [opening, said], subject, question)
    done = msg("Your message has gone to the game master (GM). Any answer will come by mail.")
    return joined([done, files])


def write_to_gms(
    ctx: Context, lines: Sequence[str], subject: str, question: Question | None = None
) -> str:
    """Pass on the caller's message so that a reply reaches them. Says what became of its files."""
    _count(ctx)
    forged = msg("The mail was no reply to one of ours, so its sender could be forged.")
    how = msg("Whatever you type in reply is passed on to them, without your address.")
    files = tuple(Attachment(f.name, f.kind, f.data) for f in ctx.files() if not f.left_out)
    lost, ask = _left_out(ctx), unpack(question.text) if question else None
    text = joined([*lines, lost, None if ctx.caller.proof.has_token else forged, ask, how], "\n\n")
    question = structs.replace(question or Question(()), relay=f"answer {ctx.address}")
    for gm in ctx.tx.settings.gms:
        ctx.tx.notices.append(
            Notice(gm, None, text, subject, question, is_chat=True, passed_on=files)
        )
    went = plural("{n} file went with it.", "{n} files went with it.", len(files))
    return joined([went if files else None, lost])


def _left_out(ctx: Context) -> str | None:
    """Which of the mail's files do not reach the GM, and why."""
    reasons = {
        "kind": msg("Only pictures, PDF and text files can be passed on."),
        "size": msg(
            "At most {n} files can be passed on, of {size} MB in all.",
            n=MOST_FILES,
            size=MOST_MEGABYTES,
        ),
    }
    lines = [
        joined([not_passed_on(ctx, files), reason])
        for why, reason in reasons.items()
        if (files := [file for file in ctx.files() if file.left_out == why])
    ]
    return joined(lines) if lines else None


def not_passed_on(ctx: Context, files: list[File]) -> str:
    """Say that these files were left out. A stranger's own words are never sent back."""
    if ctx.caller.is_stranger or len(files) > 2 * MOST_FILES:
        return plural("{n} file was not passed on.", "{n} files were not passed on.", len(files))
    return msg("Not passed on: {names}.", names=[f'"{file.name}"' for file in files])


def _count(ctx: Context) -> None:
    """Count a message to the GM, and refuse it past the daily limit.

    Mail that could be forged counts as an outsider's, so it cannot use up a member's share.
    """
    tx = ctx.tx
    is_trusted = ctx.caller.proof.has_token and not tx.is_outsider(ctx.address)
    each, together = _FROM_MEMBERS if is_trusted else _FROM_OUTSIDERS
    for key, most in ((f"gm:{is_trusted}:{ctx.address}", each), (f"gm:{is_trusted}", together)):
        if not tx.store.tallies.allow(key, tx.now, DAY, most):
            raise Unwelcome(
                msg("The GM gets only so many messages a day. Please send yours again tomorrow.")
            )


@gm_command(
    "answer",
    msg("Write to one person, who can answer you."),
    Group.CLUB,
    takes=Takes.MESSAGE,
    topic=msg("Message sent"),
)
def answer(
    ctx: Context, address: Annotated[str, Param("Their name or address.")], text: Text
) -> Checked[str]:
    person, text = split_name(ctx.tx, address, text)
    check_reachable(ctx.tx, address := person_named(ctx.tx, person, for_gm=True)[1])
    said = quoted(text)
    yield None
    _write(ctx, address, msg("The game master (GM) writes to you:"), said)
    return msg("Your message has gone to {address}.", address=address)


def _write(ctx: Context, address: str, opening: str, said: str, can_wait: bool = False) -> None:
    how = msg("Whatever you type in reply is passed on to the GM.")
    lines, question = joined([opening, said, how], "\n\n"), Question((), relay="gm")
    there = msg('To answer, reply "gm" followed by your message.')
    later = joined([opening, said, there], "\n") if can_wait else None
    ctx.tx.notices.append(
        Notice(address, None, lines, msg("From the GM"), question, is_chat=True, for_digest=later)
    )


@gm_command(
    "broadcast",
    msg("Write to every member."),
    Group.CLUB,
    takes=Takes.MESSAGE,
    topic=msg("Message sent"),
)
def broadcast(ctx: Context, text: Text) -> Checked[str]:
    tx, said = ctx.tx, quoted(text)
    if not (readers := [each.address for each in roster(tx) if not (each.stopped or each.bounced)]):
        raise Refusal(msg("There is no member who takes mail."))
    yield plural("{n} member would get this.", "{n} members would get this.", len(readers))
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
