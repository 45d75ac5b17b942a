"""Asking for a yes, and what a yes or a no then stands for."""

from collections.abc import Sequence

from pbem.commands.command import Instruction, Role
from pbem.commands.context import Context
from pbem.commands.grammar import read_stored
from pbem.engine.notes import Note
from pbem.engine.transaction import Transaction
from pbem.intake.reading.result import Miss, Reading, Scene
from pbem.store.questions import Asked, Question
from pbem.store.store import QUESTION_LIFE
from pbem.store.tokens import Token
from pbem.text.messages import joined, msg


def open_for(tx: Transaction, token: Token | None) -> Asked | None:
    """The question that a reply with this token can answer."""
    asked = tx.store.questions.find(token.question) if token else None
    return asked if asked and asked.at >= tx.now - QUESTION_LIFE else None


def resolved(reading: Reading, asked: Asked | None, scene: Scene) -> Reading:
    """Put the commands that were asked about in place of a yes or no."""
    if reading.answer is None:
        return reading
    if asked is None:
        advice = msg("The mail that you replied to has no open question, or you gave both answers.")
        return reading._replace(answer=None, misses=[*reading.misses, Miss(reading.answer, advice)])
    lines = asked.question.yes if reading.answer == "yes" else asked.question.no
    # The yes covers what was asked about, and nothing that was typed beside it.
    advice = msg("Send it in a mail of its own, apart from a confirmation.")
    beside = [Miss(other.text, advice) for other in reading.sure if other.text not in lines]
    sure = read_stored(lines, scene.ruleset, scene.is_gm)
    return reading._replace(sure=sure, misses=[*reading.misses, *beside])


def ask(ctx: Context, waiting: Sequence[Instruction]) -> Note:
    """The question about these commands. Nothing of them has run."""
    lines = [line for instruction in waiting for line in instruction.text.splitlines()]
    shown = [each.command.name for each in waiting] if ctx.caller.is_stranger else lines
    text = joined(
        [
            msg("Please confirm. A mail from your address asked for:"),
            *(f'  "{line}"' for line in shown),
            msg('Reply "yes" to carry it out. If you do not want that, ignore this mail.'),
        ],
        "\n",
    )
    question = Question(tuple(lines))
    return Note(ctx.address, _game_of(ctx, waiting), text, msg("Please confirm"), question)


def _game_of(ctx: Context, waiting: Sequence[Instruction]) -> str | None:
    if any(each.command.role in (Role.SEATED, Role.PLAYING) for each in waiting):
        return ctx.game
    return next(
        (each.game for each in waiting if each.game and each.command.role is Role.GM), ctx.game
    )
