"""Asking for a yes, and finding the question that a mail can answer."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.commands.command import Instruction, Need, Role
from pbem.commands.context import Context
from pbem.commands.grammar import read_stored
from pbem.commands.registry import TURN
from pbem.engine.holds import Held
from pbem.engine.notes import Note
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.game.record import as_words
from pbem.intake.reading.result import Scene
from pbem.mail.read.incoming import Incoming
from pbem.store.questions import Asked, Question
from pbem.store.store import QUESTION_LIFE
from pbem.store.tokens import Token
from pbem.text.messages import joined, msg, unpack

_LONGEST_SHOWN = 4100  # A whole message with its command.


def open_for(tx: Transaction, token: Token | None, mail: Incoming) -> Asked | None:
    """The question of the mail that was answered, or one that this thread raised."""
    if token is None:
        return None
    if token.question:
        asked = tx.store.questions.find(token.question)
        return asked if asked and asked.at >= tx.now - QUESTION_LIFE else None
    if mail.fails_dmarc:
        return None
    parents = {f"<{parent}>" for parent in mail.replies_to}  # Their own mail, if they reply to it.
    asked_here = (a for a in _put_to(tx, token.address) if a.game == token.game)
    return next((a for a in asked_here if a.question.thread in parents), None)


def _put_to(tx: Transaction, address: str) -> list[Asked]:
    asked = tx.store.questions.put_to(address)
    return [each for each in asked if each.question.yes and each.at >= tx.now - QUESTION_LIFE]


def in_scene(scene: Scene, asked: Asked | None) -> Scene:
    if not (asked and asked.question.yes):
        return scene
    wanted = read_stored(asked.question.yes, scene.ruleset, scene.is_gm)
    turn = next((each.text for each in wanted if each.command is TURN), None)
    return scene._replace(is_asked=True, asked_turn=turn)


def has_lapsed(tx: Transaction, asked: Asked, instruction: Instruction) -> bool:
    """Whether this is a turn or a queue that was meant for a position which has gone."""
    if instruction.command.need is not Need.LIVE_TOKEN or not asked.question.position:
        return False
    return tx.store.seats.tokens(asked.game or "").get(asked.address) != asked.question.position


def is_current(ctx: Context, asked: Asked, scene: Scene) -> bool:
    """Whether a yes could still do what the question says."""
    wanted = read_stored(asked.question.yes, scene.ruleset, scene.is_gm)
    try:
        for each in wanted[:1]:
            each.command.check_first(replace(ctx, game=each.game or ctx.game), each.arguments)
    except (Refusal, Held):
        return False
    return bool(wanted) and not any(has_lapsed(ctx.tx, asked, each) for each in wanted)


def elsewhere(ctx: Context, scene: Scene) -> Asked | None:
    """The caller's latest open question about this game, for a yes that came without one."""
    for asked in _put_to(ctx.tx, ctx.address):
        is_theirs = not asked.question.also_from or asked.game  # Not one for a new address.
        is_here = (asked.game or "").lower() == (ctx.game or "").lower()
        if is_theirs and is_here and is_current(ctx, asked, scene):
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
    named = (each.game for each in waiting if each.command.role is Role.GM)
    return next(filter(None, named), ctx.game)
