"""One incoming mail, from admission to its answer."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from pbem.commands.questions import still_stands
from pbem.engine import turn_in_question
from pbem.engine.deadlines import take_seat_back
from pbem.engine.notices import Notice
from pbem.engine.stopping import has_stopped
from pbem.intake import explain, limits, questions, several
from pbem.intake.admission import turn_away
from pbem.intake.arrival import Arrival
from pbem.intake.decision import Decision, decide, is_distrusted, is_stop, tries_a_turn
from pbem.intake.dispatch import Done, carry_out
from pbem.members.membership import heard_from
from pbem.text.messages import msg

_MOST_SIGNATURES = 50  # Hashes, for each person.


def answer(arrival: Arrival) -> str:
    """Act on a mail and answer it, and return a line for the log. Raises `Held` if it must wait."""
    if outcome := turn_away(arrival):
        return outcome
    tx, ctx, shares = arrival.tx, arrival.ctx, several.shares_of(arrival)
    parts: Sequence[Arrival] = shares or [arrival]
    decisions = [*map(decide, parts)]
    whole = Decision(
        sure=[each for decision in decisions for each in decision.instructions],
        misses=[miss for decision in decisions for miss in decision.misses],
        is_answer=any(decision.is_answer for decision in decisions),
    )
    caps = limits.caps_for(arrival, whole)
    is_capped = not whole.is_answer and any(cap.left(tx) <= 0 for cap in caps)
    is_first = caps[0].left(tx) == caps[0].most
    replies, done = list[Notice](), Done()
    for each, decision in zip(parts, decisions, strict=True):
        if is_capped:
            decision = Decision(sure=[i for i in decision.sure if i.command.is_turn or is_stop(i)])
        own, more = _act(each, decision)
        replies += more
        done.add(own)
    if arrival.mail.robot and not done.waiting:  # An Unsubscribe button, which wants no answer.
        return "; ".join(done.outcomes)
    if is_capped and not done.played:
        return "; ".join([*done.outcomes, "not answered: too many answers to this sender"])
    if ctx.caller.is_stranger and is_first and not any(map(is_stop, decisions[0].sure)):
        welcome = explain.welcome(replace(ctx, game=replies[0].game), "gm" in done.outcomes)
        replies.insert(0, welcome)
    if done.played:
        tx.store.alerts.clear(f"capped:{ctx.address}")
    elif not (whole.is_answer or is_capped) and limits.count_answer(arrival, caps):
        warning = msg(
            "That is many answers in a short time, so the next may not come. "
            "A legal turn is always played."
        )
        replies.append(replace(ctx.reply(warning), game=replies[-1].game if replies else None))
    if shares:
        replies = several.as_one_answer(shares[0], replies)
    elif done.played and len(replies) == 1:
        replies = [replace(replies[0], is_receipt=True)]
    tx.answer(ctx.address, replies, arrival.mail.message_id)
    if arrival.fault and not shares:
        return f"refused: {arrival.fault}"
    return "; ".join(done.outcomes) or ("near miss" if whole.misses else "no command found")


def _act(arrival: Arrival, decision: Decision) -> tuple[Done, list[Notice]]:
    """Carry out what the mail says, or one game's share of it, and word the replies."""
    ctx, had_stopped = arrival.ctx, has_stopped(arrival.tx, arrival.address)
    _note_presence(arrival, decision)
    _note_signature(arrival, decision)
    withdrawn = _withdraw_turn_in_question(arrival, decision)
    _drop_earlier_drafts(arrival, decision)
    done = carry_out(ctx, decision)
    replies = _replies(arrival, decision, done)
    more = explain.language_offer(arrival)
    if had_stopped and not has_stopped(ctx.tx, ctx.address) and "start" not in done.outcomes:
        _tell_of_owed_turns(arrival)
        more.append(ctx.reply(msg("You get mail from here again.")))
    if withdrawn and not (done.played or any(each.command.is_turn for each in done.waiting)):
        more.insert(0, explain.no_longer_played(ctx, withdrawn))
    is_reply_to_a_person = bool(arrival.asked and arrival.asked.question.relay)
    is_only_files = is_reply_to_a_person and not (arrival.typed or decision.instructions)
    more += explain.files_left_behind(ctx, done, is_only_files)
    game = replies[-1].game if replies else ctx.game
    return done, [*replies, *(replace(notice, game=game) for notice in more)]


def _note_presence(arrival: Arrival, decision: Decision) -> None:
    """Record that the sender reads our mail, close their question, and give their seat back."""
    tx, mail = arrival.tx, arrival.mail
    if decision.is_answer and arrival.asked:
        tx.store.questions.close(arrival.asked.id)
        if mail.doubt:
            tx.store.people.update(arrival.address, relayed=True)
    elif not (arrival.token and decision.instructions) or mail.fails_dmarc:
        return
    heard_from(tx, arrival.address, mail.sender_name)
    if arrival.match and not any(map(is_stop, decision.instructions)):
        take_seat_back(tx, arrival.match, arrival.address)


def _tell_of_owed_turns(arrival: Arrival) -> None:
    """While the sender wanted no mail, turns may have come up in their other games."""
    for game in arrival.tx.store.games.unfinished_of(arrival.address):
        if game.owed_by(arrival.address):
            arrival.tx.tell(arrival.address, game.name)


def _note_signature(arrival: Arrival, decision: Decision) -> None:
    """Remember the sender's signature after a yes.

    After a hedged answer, the question keeps it for the next yes.
    """
    tx, asked, reading = arrival.tx, arrival.asked, arrival.reading
    if not (asked and asked.question.yes):
        return
    if decision.is_answer and reading.answer != "no" and asked.question.blocks:
        known = dict.fromkeys((*asked.question.blocks, *arrival.ctx.person.signatures))
        tx.store.people.update(arrival.address, signatures=tuple(known)[:_MOST_SIGNATURES])
    elif reading.is_hedged and reading.blocks:
        blocks = (*reading.blocks, *asked.question.blocks)[:_MOST_SIGNATURES]
        tx.store.questions.put(asked.id, structs.replace(asked.question, blocks=blocks))


def _drop_earlier_drafts(arrival: Arrival, decision: Decision) -> None:
    """Let no yes send a report that its writer has since tried to replace."""
    for each in (*decision.sure, *decision.doubtful):
        if each.command.name == "report":
            for asked in arrival.tx.store.questions.put_to(arrival.address, arrival.tx.now):
                is_here = (asked.game or "").lower() == (each.game or "").lower()
                if is_here and each.command in (
                    e.command for e in arrival.stored(asked.question.yes)
                ):
                    arrival.tx.store.questions.close(asked.id)


def _withdraw_turn_in_question(arrival: Arrival, decision: Decision) -> str | None:
    """Stop a timeout from playing the turn that we asked about, if this mail casts doubt on it.

    Returns that turn, so that the sender can be told.
    """
    if not arrival.ctx.caller.proof.live or is_distrusted(arrival):
        return None
    asked = turn_in_question.standing(arrival.tx, arrival.game or "", arrival.address)
    reading = arrival.reading
    names = {each.command.name for each in decision.instructions}
    has_remark = bool(reading.chat) and not reading.agrees
    has_doubts = bool(arrival.asked and (has_remark or "gm" in names)) or "undo" in names
    is_replaced = tries_a_turn(decision) or reading.takes_back or reading.answer == "no"
    if not (asked and (is_replaced or has_doubts)):
        return None
    turn_in_question.withdraw(arrival.tx, asked)
    return None if asked.question.needs_yes else asked.question.turn


def _replies(arrival: Arrival, decision: Decision, done: Done) -> list[Notice]:
    ctx, reading, asked = arrival.ctx, arrival.reading, arrival.asked
    is_share = isinstance(arrival, several.Share)
    if arrival.fault:
        return [explain.unread(ctx, arrival.fault)]
    replies = list(done.replies)
    if done.waiting:
        is_proved = not (done.lacks_proof or is_distrusted(arrival))
        replies.append(questions.ask(arrival, done, decision.is_guess, is_proved, is_share))
    if ctx.caller.is_stranger:
        return replies or [explain.nothing_found(ctx, arrival.scene)]
    replies += explain.misses(ctx, decision.misses, done)
    if is_share and not (ctx.game or asked):  # The rest of the mail need not hold anything.
        return replies
    if done.played and not is_share:
        replies += explain.chat_hint(ctx, reading.chat)
    has_spoken = any(each.command.name in ("say", "tell") for each in decision.instructions)
    if done.played and reading.answer == "send" and not has_spoken:
        replies.append(ctx.reply(msg("Nothing was passed on to the other players.")))
    if decision.is_answer:
        return replies or [replace(ctx.reply(msg("Nothing was done.")), topic=msg("Not done"))]
    if reading.answer and not (asked and asked.question.yes):
        asked = questions.elsewhere(arrival)
        where = msg("An answer counts only in reply to its question, so please reply to this mail.")
        replies += [ctx.reply(where)] if asked else []
    is_open = asked and ctx.tx.store.questions.find(asked.id)
    if asked and is_open and not (done.acted or done.waiting) and still_stands(ctx, asked):
        return [*replies, questions.again(arrival, asked)]
    if reading.answer and not replies:
        return [explain.no_question(ctx)]
    return replies or [explain.nothing_found(ctx, arrival.scene)]
