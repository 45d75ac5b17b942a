"""Following a game."""

from pbem.club.members import is_outsider
from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.errors import Refusal, Unwelcome
from pbem.game import view
from pbem.game.match import Match
from pbem.text.messages import joined, msg

MOST_WATCHERS = 20
_MOST_OUTSIDERS = 5  # Among those.
_MOST_HISTORY = 400


def board(ctx: Context) -> None:
    """Every answer about a game shows its position, so there is nothing to add."""
    ctx.match()


def history(ctx: Context) -> str:
    match = ctx.match()
    if not match.turn:
        return msg("No turn has been played yet.")
    news = view.history(match, view.visible_seats(match, match.seat_of(ctx.address)))
    turns = (joined(item, "\n  ") for item in news[-_MOST_HISTORY:])
    return joined([msg("THE GAME SO FAR"), *turns], "\n")


def to_watch(ctx: Context) -> Match:
    match = ctx.running()
    if match.seat_of(ctx.address) or ctx.address in match.game.watchers:
        raise Refusal(msg("You already get this game's mail."))
    if len(match.game.watchers) >= MOST_WATCHERS:
        raise Refusal(msg("A game can have {n} spectators.", n=MOST_WATCHERS))
    outsiders = sum(is_outsider(ctx.tx, watcher) for watcher in match.game.watchers)
    if outsiders >= _MOST_OUTSIDERS and is_outsider(ctx.tx, ctx.address):
        raise Unwelcome(msg("The remaining places for spectators are kept for members."))
    return match


def watch(ctx: Context) -> str:
    match = to_watch(ctx)
    record(ctx.tx, match.changed(watchers=(*match.game.watchers, ctx.address)))
    return msg('You now get every turn of this game. "leave {game}" ends that.', game=match.name)
