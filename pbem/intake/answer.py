"""One incoming mail, from admission to its answer."""

from dataclasses import replace

from pbem.club.members import heard_from
from pbem.commands.context import Context
from pbem.commands.registry import TURN
from pbem.engine.deadlines import take_seat_back
from pbem.engine.notes import Note
from pbem.intake import explain, limits, questions
from pbem.intake.admission import is_stop, turn_away
from pbem.intake.arrival import Arrival
from pbem.intake.dispatch import Done, carry_out
from pbem.text.messages import msg


def answer(arrival: Arrival) -> str:
    """Returns what became of the mail, in one line. Raises `Held` if it must wait."""
    if outcome := turn_away(arrival):
        return outcome
    ctx, reading = _take_answer(arrival), arrival.reading
    _note_presence(arrival)
    missed_turn = any(miss.is_order for miss in reading.misses)
    cap = limits.cap_for(ctx, bool(reading.sure) or missed_turn)
    is_capped = cap.is_reached and not ctx.caller.proof.confirmed
    allowed = [i for i in reading.sure if not is_capped or i.command is TURN or is_stop(i)]
    done = carry_out(ctx, allowed, missed_turn and not any(i.command is TURN for i in allowed))
    if is_capped and not done.played:
        return "; ".join([*done.outcomes, "not answered: too many answers to this sender"])
    replies = _replies(arrival, ctx, done, is_first=not cap.used)
    if not done.played and not ctx.caller.proof.confirmed:
        limits.count_answer(ctx, cap)
        if cap.used + 1 == cap.most:
            warning = msg(
                "That is many answers in a short time, so the next may not come. "
                "A legal turn is always played."
            )
            replies.append(ctx.reply(warning))
    ctx.tx.answer(ctx.address, replies, arrival.mail.message_id)
    if arrival.fault:
        return f"refused: {arrival.fault}"
    return "; ".join(done.outcomes) or ("near miss" if reading.misses else "no command found")


def _take_answer(arrival: Arrival) -> Context:
    """Close the question that the mail answers. Its commands then run as confirmed."""
    ctx = arrival.ctx
    if not (arrival.reading.answer and arrival.asked):
        return ctx
    ctx.tx.store.questions.close(arrival.asked.id)
    proof = replace(ctx.caller.proof, confirmed=True)
    return replace(ctx, caller=replace(ctx.caller, proof=proof))


def _note_presence(arrival: Arrival) -> None:
    """A command with a token shows that a person reads mail at this address."""
    tx, reading = arrival.tx, arrival.reading
    if arrival.token and (reading.sure or reading.answer):
        heard_from(tx, arrival.address, arrival.mail.sender_name)
        opened = tx.games.get((arrival.game or "").lower())
        if opened and not any(map(is_stop, reading.sure)):
            take_seat_back(tx, opened.match, arrival.address)


def _replies(arrival: Arrival, ctx: Context, done: Done, is_first: bool) -> list[Note]:
    reading = arrival.reading
    if arrival.fault:
        return [explain.unread(ctx, arrival.fault)]
    replies = [*done.replies, *([questions.ask(ctx, done.waiting)] if done.waiting else [])]
    if reading.answer == "no" and not reading.sure:
        replies.append(ctx.reply(msg("Nothing was done.")))
    if not ctx.caller.is_stranger:
        return replies + explain.misses(ctx, reading.misses, done)
    if is_first and not any(map(is_stop, reading.sure)):
        return [explain.welcome(replace(ctx, game=replies[0].game) if replies else ctx), *replies]
    return replies + explain.misses(ctx, [], done)
