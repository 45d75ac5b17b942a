"""Entering, leaving and following a tournament."""

from pbem.club.lobbies import seat_for
from pbem.club.members import check_may_join
from pbem.club.tournaments import entries, words
from pbem.commands.context import Context
from pbem.engine.notes import Note
from pbem.errors import Refusal
from pbem.render.layout import Rows
from pbem.store.tournaments import Tournament
from pbem.text.messages import joined, msg

_MOST_LISTED = 40


def named(ctx: Context) -> Tournament | None:
    return ctx.tx.store.tournaments.find(ctx.game)


def meant(ctx: Context) -> Tournament | None:
    """The tournament that is named, or that the mail's game is of, or the only one there is."""
    store, name = ctx.tx.store, ctx.game
    if name and not (store.games.find(name) or store.lobbies.find(name)):
        return entries.find(ctx.tx, name)
    if name and (cup := store.tournaments.of_game(name)):
        return cup
    cups = store.tournaments.unfinished() or store.tournaments.all()
    likely = [cup for cup in cups if cup.index_of(ctx.address) is not None] or cups
    return likely[0] if len(likely) == 1 else None


def standings(ctx: Context) -> Note:
    if cup := meant(ctx):
        return Note(ctx.address, cup.name, words.report(cup))
    return Note(ctx.address, None, overview(ctx.tx.store.tournaments.all()).for_mail())


def overview(cups: list[Tournament]) -> Rows:
    rows = [(cup.name, words.kind(cup), words.stage(cup)) for cup in cups[:_MOST_LISTED]]
    return Rows((msg("Tournament"), msg("kind"), msg("state")), rows, msg("No tournaments yet."))


def in_games(ctx: Context) -> str | None:
    """The part of `games` that lists tournaments."""
    if not (cups := ctx.tx.store.tournaments.unfinished()):
        return None
    head = msg('TOURNAMENTS, for "join NAME" or "standings NAME"')
    return joined([head, overview(cups).for_mail()], "\n")


def to_join(ctx: Context, cup: Tournament) -> Tournament:
    check_may_join(ctx.tx, ctx.address)
    others = [entrant.seat for entrant in cup.entrants]
    return entries.entered(cup, seat_for(ctx.tx, ctx.address, others))


def join(ctx: Context, cup: Tournament) -> Note:
    ctx.tx.store.tournaments.put(cup := to_join(ctx, cup))
    return Note(ctx.address, cup.name, words.entered(cup), msg("You are entered"))


def to_leave(ctx: Context, cup: Tournament) -> int:
    if (index := entries.unfinished(cup).index_of(ctx.address)) is None:
        raise Refusal(msg("You are not entered in {name}.", name=cup.name))
    return index


def drops_out(ctx: Context) -> bool:
    """Whether `leave` cannot be taken back, and so needs a yes."""
    return (cup := named(ctx)) is not None and cup.state == "running"


def cost_of_leaving(ctx: Context) -> str | None:
    text = msg("You drop out of the tournament for good, and resign any game of it that still runs.")
    return text if drops_out(ctx) else None


def leave(ctx: Context, cup: Tournament) -> Note:
    index = to_leave(ctx, cup)
    games = [f.game for f in cup.fixtures if index in f.players and f.result is None]
    entries.withdraw(ctx.tx, cup, index)
    text = msg("You have left {game}.", game=cup.name)
    return Note(ctx.address, games[-1] if games else cup.name, text)
