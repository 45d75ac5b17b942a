"""The part of an answer that says what was not acted on, and what to type."""

from collections.abc import Sequence

from pbem.club.members import may_join
from pbem.commands.context import Context
from pbem.engine.notes import Note
from pbem.intake.dispatch import Done
from pbem.intake.reading.result import Miss
from pbem.rules.registry import working_rulesets
from pbem.text.messages import joined, msg

_MOST_MISSES = 5


def welcome(ctx: Context) -> Note:
    titles = [rules.title for rules in working_rulesets().values()]
    is_welcome = may_join(ctx.tx, ctx.address)
    return ctx.reply(ctx.render("welcome.txt.j2", titles=titles, may_join=is_welcome))


def unread(ctx: Context, fault: str) -> Note:
    return ctx.reply(joined([msg("Your mail was not read, and nothing was played."), fault]))


def misses(ctx: Context, missed: Sequence[Miss], done: Done) -> list[Note]:
    if done.played:  # Beside a good turn, only what looks like an order is worth a word.
        missed = [miss for miss in missed if miss.is_order and " " in miss.text]
    lines = [
        joined([msg('Not understood: "{text}".', text=miss.text[:100]), miss.advice])
        for miss in missed[:_MOST_MISSES]
    ]
    if not done.played and not done.waiting and any(miss.is_order for miss in missed):
        return [ctx.reply(joined([msg("Nothing was played."), *lines], "\n"), msg("Not played"))]
    if lines or done.outcomes or ctx.caller.proof.confirmed:
        return [ctx.reply(joined(lines, "\n"))] if lines else []
    nothing = msg(
        "No order or command was found in your mail. Type each on a line of its own, above "
        'any quoted text. "help" lists the commands.'
    )
    where = None if ctx.game else msg("To play a turn, reply to a mail of that game.")
    return [ctx.reply(joined([nothing, where], "\n"))]
