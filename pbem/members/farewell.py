"""A person's wish to be forgotten."""

from pbem.commands.command import Group, Need, Role
from pbem.commands.context import Context
from pbem.commands.registry import player_command
from pbem.engine.notes import Note
from pbem.members import leaving
from pbem.text.messages import joined, msg


def to_forget(ctx: Context, text: str) -> None:
    leaving.check_no_gm(ctx.tx, ctx.address)


def forget_effect(ctx: Context, text: str) -> str:
    return joined(
        [
            msg("Your address, name, settings, ratings and mail would be erased here for good."),
            leaving.at_stake(ctx.tx, ctx.address).ahead,
            msg('If you only want no more mail, reply "stop" instead.'),
        ]
    )


@player_command(
    "forget",
    msg("Leave the club, and have your address, name and mail erased."),
    Group.YOU,
    Role.ANYONE,
    Need.YES,
    arguments="me",
    pattern="me",
    check=to_forget,
    effect=forget_effect,
)
def forget(ctx: Context, text: str) -> Note:
    to_forget(ctx, text)
    leaving.forget(ctx.tx, ctx.address)
    farewell = msg(
        "This is the last mail that you get from here. Once it has left, your address, name and "
        "mail are erased from the server. The GM's backups and mailbox, and the mails that other "
        "players have received, are beyond its reach."
    )
    return Note(ctx.address, None, farewell, msg("You are forgotten"))
