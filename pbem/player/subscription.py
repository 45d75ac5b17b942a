"""Stopping all mail, and getting it again."""

from pbem.commands.command import Group, Need, Role, player_command
from pbem.commands.context import Context
from pbem.engine import clocks
from pbem.engine.alerts import alert
from pbem.lobbies.table import Lobbies
from pbem.text.messages import joined, msg


@player_command(
    "stop",
    msg("Get no more mail from here."),
    Group.YOU,
    Role.ANYONE,
    Need.TOKEN,
    topic=msg("Mail stopped"),
    free_for_strangers=True,
)
def stop(ctx: Context) -> str:
    """End the person's mail, and withdraw what waits to be sent to them."""
    tx, address, proof = ctx.tx, ctx.address, ctx.caller.proof
    is_proved = proof.has_token or proof.confirmed
    tx.store.people.update(address, stopped=True, stop_is_unproved=not is_proved)
    is_gm = address in tx.settings.gms
    for mail in tx.store.outbox.in_state("queued"):
        if mail.recipient == address and (mail.game or not is_gm):
            clocks.withdraw(tx, mail)
    done = msg('This is the last mail that you get from here. To get mail again, reply "start".')
    if is_gm:
        done = msg(
            "You get no more mail about games. Mail for the GM goes on while you are named in "
            'the settings. To get all mail again, reply "start".'
        )
    if not (games := _running(ctx)):
        return done
    text = msg(
        "{address} wants no more mail, but has a seat in: {games}.", address=address, games=games
    )
    alert(tx, f"stopped:{address}", text)
    return joined([done, msg("Your deadlines keep running in: {games}.", games=games)])


@player_command(
    "start",
    msg('Get mail again after "stop".'),
    Group.YOU,
    Role.ANYONE,
    Need.TOKEN,
    is_reversible=True,
)
def start(ctx: Context) -> str:
    ctx.tx.store.people.update(ctx.address, stopped=False)
    for name in _running(ctx):
        ctx.tx.tell(ctx.address, name)
    lobby = Lobbies(ctx.tx.store).find(ctx.game or "")
    hint = msg('To start the game with those who are there, reply "begin".')
    is_host = lobby is not None and lobby.creator == ctx.address
    return joined([msg("You get mail from here again."), hint if is_host else None])


def _running(ctx: Context) -> list[str]:
    return [game.name for game in ctx.tx.store.games.unfinished_of(ctx.address)]
