"""Changing a game's deadline, grace period or timeout policy."""

from typing import Unpack

from pbem.commands.command import Checked, Group
from pbem.commands.context import Context
from pbem.commands.params import Game, TimingOptions
from pbem.commands.registry import gm_command
from pbem.commands.terms import timing_of
from pbem.engine import clocks
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.errors import BadInput, Refusal
from pbem.lobbies import lifecycle
from pbem.lobbies.table import Lobbies
from pbem.store.games import Listing
from pbem.text.messages import joined, msg
from pbem.text.times import time_limit


@gm_command("timing", msg("Change a game's deadline, grace or timeout policy."), Group.RUN)
def timing(ctx: Context, name: Game, **given: Unpack[TimingOptions]) -> Checked[str]:
    tx, lobby = ctx.tx, Lobbies(ctx.tx.store).find(name)
    old = (lobby or ctx.running().game).timing
    if not given:
        raise BadInput(joined([msg("Give --deadline, --grace or --on-timeout."), old.terms]))
    if (new := timing_of(old, given)) == old:
        raise Refusal(joined([msg("That is the game's timing already."), old.terms]))
    yield None
    terms = (new if lobby else ctx.match().changed(timing=new).timing).terms
    text = joined([msg("The GM changed the game's timing."), terms])
    if lobby:
        lifecycle.retime(tx, lobby, new, text)
    else:
        before = tx.listing(name)
        record(tx, ctx.match().changed(timing=new), Announced(text))
        if (limit := time_limit(new.deadline)) and limit >= (time_limit(old.deadline) or 0):
            _keep_extensions(ctx, before, limit)
    return joined([msg("The players of {game} will be told.", game=name), terms])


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
