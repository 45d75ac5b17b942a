"""Reaching a person: messages to the GM, and requests to join."""

from pbem.club.members import may_join
from pbem.commands.context import Context
from pbem.engine.notes import Note
from pbem.errors import Unwelcome
from pbem.game.record import as_words
from pbem.store.questions import Question
from pbem.text.chat import quoted
from pbem.text.messages import joined, msg
from pbem.text.times import DAY

# Messages that reach the GM in a day: from one person, and from all such people together.
_FROM_MEMBERS, _FROM_OUTSIDERS = (10, 50), (2, 10)


def gm(ctx: Context, text: str) -> str:
    tx, said = ctx.tx, quoted(text)
    if not tx.settings.gms:
        raise Unwelcome(msg("No GM of this server can be reached by mail."))
    _count(ctx)
    name = ctx.person.name or ctx.caller.sender_name
    who = f"{name} <{ctx.address}>" if name else ctx.address
    opening = msg("{person} writes to you:", person=who)
    if ctx.game:
        opening = msg("{person} writes to you about {game}:", person=who, game=ctx.game)
    forged = msg("The mail was no reply to one of ours, so its sender could be forged.")
    how = msg("Whatever you type in reply is passed on to them, without your address.")
    question = Question((), relay=f"answer {ctx.address}")
    subject = msg("Message from {name}", name=name or ctx.address)
    ask = None
    if not may_join(tx, ctx.address):
        ask = msg('{person} is no member. To let them play here, reply "yes".', person=who)
        question = Question((f"invite {who}",), text=as_words(ask), relay=question.relay)
        subject = msg("{name} is new here, and writes to you", name=name or ctx.address)
    notes = [opening, said, None if ctx.caller.proof.has_token else forged, ask, how]
    for address in tx.settings.gms:
        tx.notes.append(Note(address, None, joined(notes, "\n\n"), subject, question, is_chat=True))
    return msg("Your message has gone to the game master (GM). Any answer will come by mail.")


def _count(ctx: Context) -> None:
    """Mail that could be forged counts as an outsider's, so it cannot use up a member's share."""
    tx = ctx.tx
    is_trusted = ctx.caller.proof.has_token and not tx.is_outsider(ctx.address)
    each, together = _FROM_MEMBERS if is_trusted else _FROM_OUTSIDERS
    for key, most in ((f"gm:{is_trusted}:{ctx.address}", each), (f"gm:{is_trusted}", together)):
        if not tx.store.tallies.allow(key, tx.now, DAY, most):
            raise Unwelcome(
                msg("The GM gets only so many messages a day. Please send yours again tomorrow.")
            )
