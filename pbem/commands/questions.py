"""Whether a yes could still do what a question says."""

from dataclasses import replace

from pbem.commands.command import Instruction, Need
from pbem.commands.context import Context
from pbem.commands.grammar import read_stored
from pbem.engine.holds import Held
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.store.questions import Asked


def has_lapsed(tx: Transaction, asked: Asked, instruction: Instruction) -> bool:
    """Whether this is a turn or a queue that was meant for a position which has gone."""
    if instruction.command.need is not Need.LIVE_TOKEN or not asked.question.position:
        return False
    return tx.store.seats.tokens(asked.game or "").get(asked.address) != asked.question.position


def still_stands(ctx: Context, asked: Asked) -> bool:
    game = ctx.tx.store.games.find(ctx.game or "")
    try:
        wanted = read_stored(
            asked.question.yes, game.ruleset if game else None, ctx.caller.may_direct
        )
        for each in wanted[:1]:
            each.check(replace(ctx, game=each.game or ctx.game))
    except (Refusal, Held):
        return False
    return bool(wanted) and not any(has_lapsed(ctx.tx, asked, each) for each in wanted)
