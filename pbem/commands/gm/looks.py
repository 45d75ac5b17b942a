"""A GM who has a seat cannot learn of a rival's hand unnoticed."""

from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.game.match import Match
from pbem.game.view import visible_seats
from pbem.text.messages import msg


def is_secret_from_gm(ctx: Context, match: Match, seats: list[int]) -> bool:
    """Whether the GM plays here, and may not see these hands. Any GM may be at the console."""
    gms = ctx.tx.settings.gms if ctx.caller.is_console else [ctx.address]
    own_seats = filter(None, map(match.seat_of, gms))
    if match.is_sealed and not match.over:  # Even an open hand has its sealed orders.
        return any(not set(seats) <= {own} for own in own_seats)
    return any(not set(seats) <= set(visible_seats(match, own)) for own in own_seats)


def note_look(ctx: Context, match: Match, seats: list[int]) -> Match:
    """Tell the players of such a look, once for each position."""
    if not is_secret_from_gm(ctx, match, seats):
        return match
    text = msg(
        "A GM who has a seat in this game looked at the hand of: {names}.",
        names=[match.names[seat] for seat in seats],
    )
    if any(act.turn == match.turn and act.message == text for act in match.game.acts):
        return match
    return record(ctx.tx, match, Announced(text))
