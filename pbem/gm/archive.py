"""Archiving finished games. No game is opened, so this works without its file or ruleset."""

from pbem.commands.command import Group
from pbem.commands.context import Context
from pbem.commands.params import NAME
from pbem.commands.registry import gm_command
from pbem.engine import holds
from pbem.errors import Refusal
from pbem.store.games import Listing
from pbem.text.messages import msg


def to_archive(ctx: Context) -> Listing:
    game = ctx.tx.listing(ctx.game or "")
    if game.status != "over":
        raise Refusal(
            msg(
                'Only a finished game can be archived. "end {game}" ends this one.',
                game=game.name,
            )
        )
    if game.name in ctx.tx.store.archive and not game.held:
        raise Refusal(msg("The game {game} is archived already.", game=game.name))
    return game


@gm_command(
    "archive", msg("Retire a finished game. Its result stands."), Group.RUN, NAME, check=to_archive
)
def archive(ctx: Context) -> str:
    game = to_archive(ctx)
    ctx.tx.store.archive.add(game.name)
    holds.release(ctx.tx, game)
    return msg(
        "Archived {game}. Its result stands, and its file is no longer needed.", game=game.name
    )


def to_unarchive(ctx: Context) -> str:
    if (name := ctx.tx.listing(ctx.game or "").name) not in ctx.tx.store.archive:
        raise Refusal(msg("The game {game} is not archived.", game=name))
    return name


@gm_command(
    "unarchive",
    msg("Bring an archived game back to the list."),
    Group.RUN,
    NAME,
    check=to_unarchive,
)
def unarchive(ctx: Context) -> str:
    ctx.tx.store.archive.remove(name := to_unarchive(ctx))
    ctx.tx.store.files.mark_unflushed(name)
    return msg("The game {game} is listed again, and has its file.", game=name)
