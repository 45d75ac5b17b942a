"""Entering, beginning, leaving and following a tournament."""

from pbem.commands.command import Group, Need, Role, Takes
from pbem.commands.context import Context
from pbem.commands.registry import MAYBE_WORD, player_command
from pbem.engine.notes import Note
from pbem.errors import Refusal
from pbem.members.membership import check_may_join, seat_for
from pbem.render.layout import Rows
from pbem.text.messages import joined, msg
from pbem.tournaments import entries, words
from pbem.tournaments.rounds import advance, alert_key
from pbem.tournaments.schedule import length_of
from pbem.tournaments.table import Tournament, Tournaments

_MOST_LISTED = 40


def named(ctx: Context) -> Tournament | None:
    return Tournaments(ctx.tx.store).find(ctx.game)


def meant(ctx: Context) -> Tournament | None:
    """The tournament that is named, or that the mail's game is of, or the only one there is."""
    store, name = ctx.tx.store, ctx.game
    is_taken = name and (store.games.find(name) or name.lower() in ctx.tx.other_names())
    if name and (named(ctx) or not is_taken):
        return entries.find(ctx.tx, name)
    if name and (cup := Tournaments(store).of_game(name)):
        return cup
    cups = Tournaments(store).unfinished() or Tournaments(store).all()
    likely = [cup for cup in cups if cup.index_of(ctx.address) is not None] or cups
    return likely[0] if len(likely) == 1 else None


@player_command(
    "standings",
    msg("See a tournament's table and games."),
    Group.FINDING,
    Role.ANYONE,
    Need.NOTHING,
    takes=Takes.GAME,
    arguments=msg("[NAME]"),
    pattern=MAYBE_WORD,
    topic=msg("Standings"),
)
def standings(ctx: Context) -> Note:
    if cup := meant(ctx):
        return Note(ctx.address, cup.name, words.report(cup))
    return Note(ctx.address, None, overview(Tournaments(ctx.tx.store).all()).for_mail())


def overview(cups: list[Tournament]) -> Rows:
    rows = [(cup.name, words.kind(cup), words.stage(cup)) for cup in cups[:_MOST_LISTED]]
    return Rows((msg("Tournament"), msg("kind"), msg("state")), rows, msg("No tournaments yet."))


def to_join(ctx: Context, cup: Tournament) -> Tournament:
    check_may_join(ctx.tx, ctx.address)
    others = [entrant.seat for entrant in cup.entrants]
    return entries.entered(cup, seat_for(ctx.tx, ctx.address, others))


def join(ctx: Context, cup: Tournament) -> Note:
    """Store what `to_join` gave."""
    Tournaments(ctx.tx.store).put(cup)
    return Note(ctx.address, cup.name, words.entered(cup), msg("You are entered"))


def to_leave(ctx: Context, cup: Tournament) -> int:
    if (index := entries.unfinished(cup).index_of(ctx.address)) is None:
        raise Refusal(msg("You are not entered in {name}.", name=cup.name))
    return index


def drops_out(ctx: Context) -> bool:
    """Whether `leave` cannot be taken back, and so needs a yes."""
    return (cup := named(ctx)) is not None and cup.state == "running"


def cost_of_leaving(ctx: Context) -> str:
    text = msg(
        "You drop out of the tournament for good, and resign any game of it that still runs."
    )
    return text if drops_out(ctx) else ""


def leave(ctx: Context, cup: Tournament) -> Note:
    index = to_leave(ctx, cup)
    games = [f.game for f in cup.fixtures if index in f.players and f.result is None]
    entries.withdraw(ctx.tx, cup, index)
    text = msg("You have left {game}.", game=cup.name)
    return Note(ctx.address, games[-1] if games else cup.name, text)


def to_begin(ctx: Context, cup: Tournament) -> Tournament:
    if entries.unfinished(cup).state == "open":
        length_of(cup)
    elif not cup.is_stalled:
        raise Refusal(msg("That tournament has already started."))
    return cup


def begin(ctx: Context, cup: Tournament) -> str:
    """Start it, or try again to start the games that it could not."""
    to_begin(ctx, cup)
    cup = entries.begin(ctx.tx, cup) if cup.state == "open" else advance(ctx.tx, cup)
    if fault := ctx.tx.store.alerts.get(alert_key(cup)):
        return fault
    return joined([words.heading(cup), *words.games(cup)], "\n")
