"""Archiving finished games. No game is opened, so this works without its file or ruleset."""

from pbem.commands.command import Checked, Group, gm_command
from pbem.commands.context import Context
from pbem.commands.params import Game
from pbem.engine import holds
from pbem.errors import Refusal
from pbem.text.messages import msg


@gm_command("archive", msg("Retire a finished game. Its result stands."), Group.RUN)
def archive(ctx: Context, name: Game) -> Checked[str]:
    game, retired = ctx.tx.listing(name), ctx.tx.store.archive
    if game.status != "over":
        way = msg(
            'Only a finished game can be archived. "end {game}" ends this one.', game=game.name
        )
        raise Refusal(way)
    if game.name in retired and not game.held:
        raise Refusal(msg("The game {game} is archived already.", game=game.name))
    yield None
    retired.add(game.name)
    holds.release(ctx.tx, game)
    return msg(
        "Archived {game}. Its result stands, and its file is no longer needed.", game=game.name
    )


@gm_command("unarchive", msg("Bring an archived game back to the list."), Group.RUN)
def unarchive(ctx: Context, name: Game) -> Checked[str]:
    if (name := ctx.tx.listing(name).name) not in ctx.tx.store.archive:
        raise Refusal(msg("The game {game} is not archived.", game=name))
    yield None
    ctx.tx.store.archive.remove(name)
    ctx.tx.store.files.mark_unflushed(name)
    return msg("The game {game} is listed again, and has its file.", game=name)
