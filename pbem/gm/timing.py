"""Changing a game's deadline, grace period or timeout policy."""

from pbem.commands.command import Group
from pbem.commands.context import Context
from pbem.commands.params import (
    NAME,
    TIMING,
)
from pbem.commands.registry import gm_command
from pbem.engine import clocks
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.errors import BadInput, Refusal
from pbem.lobbies import lifecycle
from pbem.lobbies.table import Lobbies
from pbem.match.options import read_timing
from pbem.match.record import Timing
from pbem.store.games import Listing
from pbem.text.messages import joined, msg
from pbem.text.times import time_limit


def read_change(
    ctx: Context, deadline: str | None, grace: str | None, on_timeout: str | None
) -> Timing:
    old = (Lobbies(ctx.tx.store).find(ctx.game or "") or ctx.running().game).timing
    if not (deadline or grace or on_timeout):
        raise BadInput(joined([msg("Give --deadline, --grace or --on-timeout."), old.terms]))
    new = read_timing(deadline or old.deadline, grace or old.grace, on_timeout or old.on_timeout)
    if new == old:
        raise Refusal(joined([msg("That is the game's timing already."), old.terms]))
    return new


@gm_command(
    "timing",
    msg("Change a game's deadline, grace or timeout policy."),
    Group.RUN,
    NAME,
    *TIMING,
    check=read_change,
)
def timing(ctx: Context, deadline: str | None, grace: str | None, on_timeout: str | None) -> str:
    tx, new = ctx.tx, read_change(ctx, deadline, grace, on_timeout)
    lobby = Lobbies(tx.store).find(ctx.game or "")
    terms = (new if lobby else ctx.match().changed(timing=new).timing).terms
    text = joined([msg("The GM changed the game's timing."), terms])
    if lobby:
        lifecycle.retime(tx, lobby, new, text)
    else:
        match, before = ctx.match(), tx.listing(ctx.game or "")
        record(tx, match.changed(timing=new), Announced(text))
        if (limit := time_limit(new.deadline)) and limit >= (
            time_limit(match.game.timing.deadline) or 0
        ):
            _keep_extensions(ctx, before, limit)
    return joined([msg("The players of {game} will be told.", game=ctx.game or ""), terms])


def _keep_extensions(ctx: Context, before: Listing, limit: float) -> None:
    """Give back the time that `extend` had added, since a change of timing restarts the clocks."""
    tx = ctx.tx
    for owed in tx.listing(before.name).owed:
        earlier = before.owed_by(owed.address)
        was = earlier and clocks.deadline_of(tx, earlier.clock)
        gain = (was or 0) - (clocks.deadline_of(tx, owed.clock) or 0)
        if gain > 0 and owed.clock.deadline is not None:
            clock = owed.clock.set(owed.clock.deadline + gain, limit)
            clocks.set_clock(tx, before.name, owed.seat, clock)
