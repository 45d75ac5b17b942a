"""Asking the sender to confirm commands, and repeating a question that is still open."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from pbem.commands.command import Instruction, Role
from pbem.commands.context import Context
from pbem.commands.grammar import packed
from pbem.commands.questions import still_stands
from pbem.engine import turn_in_question
from pbem.engine.notices import Notice
from pbem.errors import Refusal
from pbem.intake.arrival import Arrival
from pbem.intake.dispatch import Done
from pbem.match.record import as_words
from pbem.reading.scene import Reading
from pbem.reading.speech import spoken
from pbem.render.pages import Block
from pbem.store.questions import Asked, Question
from pbem.text.messages import joined, msg

_LONGEST_SHOWN = 4100  # A whole message with its command.
_LONGEST_QUOTED = 300


def elsewhere(arrival: Arrival) -> Asked | None:
    """The caller's latest open question about this game, for a yes that came without one."""
    for asked in arrival.tx.store.questions.put_to(arrival.address, arrival.tx.now):
        is_theirs = not asked.question.also_from or asked.game  # Not one for a new address.
        is_here = (asked.game or "").lower() == (arrival.game or "").lower()
        if is_theirs and is_here and still_stands(arrival.ctx, asked):
            return asked
    return None


def again(arrival: Arrival, asked: Asked) -> Notice:
    """The question once more, with any preview, in a mail that can carry its answer too."""
    ctx, whole = arrival.ctx, (e for e in arrival.stored(asked.question.yes)[:1] if e.is_verbatim)
    text = turn_in_question.repeated(ctx.tx.store.questions.find(asked.id) or asked)
    block = _blocks(each.check(replace(ctx, game=each.game or ctx.game)) for each in whole)
    return replace(ctx.reply(text), asked=asked.id, topic=msg("Please confirm"), block=block)


def _blocks(effects: Iterable[str]) -> str:
    return "\n\n".join(effect for effect in effects if isinstance(effect, Block))


def ask(
    arrival: Arrival, done: Done, is_guess: bool, is_proved: bool, is_one_of_several: bool
) -> Notice:
    """The question about the commands that wait. Nothing of them has run.

    `is_proved` says that only their meaning is in doubt, and not who wrote them.
    """
    ctx, reading, waiting = arrival.ctx, arrival.reading, done.waiting
    game, is_stranger = _game_of(ctx, waiting), ctx.caller.is_stranger
    turn = next((each.text for each in waiting if each.command.is_turn), None)
    remark = reading.remark if turn and is_guess and _can_say(ctx, reading.remark) else ""
    opening = msg("Please confirm. A mail from your address asked for:")
    closing: str = msg('Reply "yes" to carry it out. If you do not want that, ignore this mail.')
    if is_guess and not is_stranger:
        opening = msg("Please confirm. Nothing has been done yet. Did you mean this?")
        closing = _how_to_answer(ctx, reading, remark)
    shown = [f'  "{each.command.name}"' if is_stranger else _shown(each, done) for each in waiting]
    where = msg("This is about the game {game}.", game=game) if game and not is_stranger else None
    question = Question(
        yes=tuple(line for e in waiting for line in ([packed(e)] if e.is_verbatim else _lines(e))),
        text=as_words(joined([opening, *shown, where, closing], "\n")),
        position=ctx.tx.store.seats.tokens(game or "").get(ctx.address),
        # Anyone can reply to their own mail, so that may settle a meaning but prove no sender.
        thread=arrival.mail.message_id if is_proved else None,
        turn=turn if is_proved else None,
        needs_yes=bool(turn) and (reading.is_faint or not _can_be_late(ctx)),
        remark=remark,
        blocks=tuple(reading.blocks),
    )
    if question.turn:
        _close_earlier_turns(arrival, question)
    text = turn_in_question.worded(question)
    if is_one_of_several:
        unknown = msg('This was not understood: "{text}"', text=excerpt(reading.unknown))
        is_own = bool(reading.unknown and game)
        short = joined(
            [
                *shown,
                unknown if is_own else None,
                _secrecy(reading) if reading.shows_orders else None,
            ],
            "\n",
        )
        text = turn_in_question.worded(structs.replace(question, text=as_words(short)))
    return Notice(
        ctx.address, game, text, msg("Please confirm"), question, _blocks(done.effects.values())
    )


def _close_earlier_turns(arrival: Arrival, latest: Question) -> None:
    """Close the earlier questions about this turn, so that no yes plays one that was replaced."""
    for asked in arrival.tx.store.questions.put_to(arrival.address, arrival.tx.now):
        is_here = asked.question.position == latest.position
        if is_here and any(each.command.is_turn for each in arrival.stored(asked.question.yes)):
            arrival.tx.store.questions.close(asked.id)


def _can_say(ctx: Context, remark: str) -> bool:
    try:
        return bool(remark and spoken("say", remark).check(ctx))
    except Refusal:
        return False


def _can_be_late(ctx: Context) -> bool:
    """Whether a timeout could cost the caller something, from which the question saves them."""
    game = ctx.tx.store.games.find(ctx.game or "")
    owed = game and game.owed_by(ctx.address)
    if not (owed and owed.clock.deadline is not None):
        return False
    match = ctx.match()
    return match.rules.when_late(match.game.state, owed.seat) != "is_played_for"


def _how_to_answer(ctx: Context, reading: Reading, remark: str) -> str:
    unknown, said = excerpt(reading.unknown), excerpt(remark)
    lines = [
        msg('This was not understood: "{text}"', text=unknown) if unknown else None,
        _secrecy(reading) if reading.shows_orders else None,
        msg('To go ahead, reply "yes". Otherwise reply with what you meant.'),
    ]
    if remark:
        lines.append(
            msg('Reply "send" to play the turn and pass that on to the other players.')
            if remark == reading.unknown
            else msg(
                'Reply "send" to play the turn and tell the other players: "{text}"', text=said
            )
        )
    if remark and not ctx.person.knows_say:
        lines.append(msg('A message on a line of its own, after "say", needs no question.'))
    if reading.blocks and reading.unknown != reading.chat:
        lines.append(msg("A signature is asked about only once."))
    return joined(lines, "\n")


def _secrecy(reading: Reading) -> str:
    if any(each.command.is_turn for each in reading.doubtful):
        return msg("Whatever could show your secret orders is left out of your message.")
    return msg("Take care: this message may show your secret orders. It is no order itself.")


def excerpt(text: str) -> str:
    """Shorten text for a question.

    Each line gets its own quotes, so that it is not taken for ours if it is typed again.
    """
    line = '" "'.join(filter(None, text.splitlines()))
    return line if len(line) <= _LONGEST_QUOTED else f"{line[:_LONGEST_QUOTED]}..."


def _lines(instruction: Instruction) -> list[str]:
    """The instruction's command lines. Only a plan has more than one."""
    return instruction.text.splitlines() if instruction.command.is_plan else [instruction.text]


def _shown(instruction: Instruction, done: Done) -> str:
    effect = done.effects.get(instruction.text, instruction.command.summary)
    effect = msg("Who would get what is shown below.") if isinstance(effect, Block) else effect
    texts = (" ".join(line[:_LONGEST_SHOWN].split()) for line in _lines(instruction))
    has_orders = instruction.command.is_turn or instruction.command.is_plan
    lines = (msg('  "{orders}"', orders=text) if has_orders else f'  "{text}"' for text in texts)
    return joined([joined(lines, "\n"), effect], "\n    ")


def _game_of(ctx: Context, waiting: Sequence[Instruction]) -> str | None:
    if any(each.command.role in (Role.SEATED, Role.PLAYING) for each in waiting):
        return ctx.game
    if all(each.command.name == "forget" for each in waiting):  # It is about every game.
        return None
    named = (each.game for each in waiting if each.command.role is Role.GM)
    return next(filter(None, named), ctx.game)
