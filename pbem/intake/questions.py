"""Putting a question, and putting it again."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.commands.command import Instruction, Role
from pbem.commands.context import Context
from pbem.commands.questions import still_stands
from pbem.engine.notes import Note
from pbem.game.record import as_words
from pbem.intake.arrival import Arrival
from pbem.store.questions import Asked, Question
from pbem.text.messages import joined, msg, unpack

_LONGEST_SHOWN = 4100  # A whole message with its command.


def elsewhere(arrival: Arrival) -> Asked | None:
    """The caller's latest open question about this game, for a yes that came without one."""
    for asked in arrival.tx.store.questions.put_to(arrival.address, arrival.tx.now):
        is_theirs = not asked.question.also_from or asked.game  # Not one for a new address.
        is_here = (asked.game or "").lower() == (arrival.game or "").lower()
        if is_theirs and is_here and still_stands(arrival.ctx, asked):
            return asked
    return None


def again(ctx: Context, asked: Asked) -> Note:
    """The question once more, in a mail that can carry its answer too."""
    wording = unpack(asked.question.text) or joined((f'"{y}"' for y in asked.question.yes), "\n")
    text = joined([msg("This question is still open:"), wording], "\n")
    return replace(ctx.reply(text), asked=asked.id, topic=msg("Please confirm"))


def ask(ctx: Context, waiting: Sequence[Instruction], is_guess: bool, thread: str | None) -> Note:
    """The question about these commands. Nothing of them has run."""
    game, is_stranger = _game_of(ctx, waiting), ctx.caller.is_stranger
    opening = msg("Please confirm. A mail from your address asked for:")
    closing = msg('Reply "yes" to carry it out. If you do not want that, ignore this mail.')
    if is_guess and not is_stranger:
        opening = msg("Please confirm. Nothing has been done yet. Did you mean this?")
        closing = msg('If so, reply "yes". If not, reply with what you meant.')
    shown = (f'  "{each.command.name}"' if is_stranger else _shown(ctx, each) for each in waiting)
    where = msg("This is about the game {game}.", game=game) if game and not is_stranger else None
    text = joined([opening, *shown, where, closing], "\n")
    question = Question(
        yes=tuple(line for each in waiting for line in _lines(each)),
        text=as_words(text),
        position=ctx.tx.store.seats.tokens(game or "").get(ctx.address),
        thread=thread,
    )
    return Note(ctx.address, game, text, msg("Please confirm"), question)


def _lines(instruction: Instruction) -> list[str]:
    """A queue of several turns was typed as several commands."""
    is_queue = instruction.command.name == "queue"
    return instruction.text.splitlines() if is_queue else [instruction.text]


def _shown(ctx: Context, instruction: Instruction) -> str:
    here = replace(ctx, game=instruction.game or ctx.game)
    effect = instruction.command.effect_of(here, instruction.arguments)
    lines = (f'  "{" ".join(line[:_LONGEST_SHOWN].split())}"' for line in _lines(instruction))
    return joined([joined(lines, "\n"), effect], "\n    ")


def _game_of(ctx: Context, waiting: Sequence[Instruction]) -> str | None:
    if any(each.command.role in (Role.SEATED, Role.PLAYING) for each in waiting):
        return ctx.game
    if all(each.command.name == "forget" for each in waiting):  # It is about every game.
        return None
    named = (each.game for each in waiting if each.command.role is Role.GM)
    return next(filter(None, named), ctx.game)
