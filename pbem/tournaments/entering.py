"""The players' `standings`, and what `join`, `add`, `leave` and `begin` do for a tournament."""

from collections.abc import Sequence

from pbem.commands.command import Checked, Group, Need, Role, Takes, player_command
from pbem.commands.context import Context
from pbem.engine.notices import Notice
from pbem.errors import Refusal, Unwelcome
from pbem.match.record import Seat
from pbem.members.membership import check_may_join, enrol, seat_for
from pbem.render.layout import Rows
from pbem.text.messages import joined, msg
from pbem.tournaments import crosstable, entries, words
from pbem.tournaments.rounds import advance, alert_key
from pbem.tournaments.schedule import length_of
from pbem.tournaments.table import Tournament, Tournaments

_MOST_LISTED = 40


def named(ctx: Context) -> Tournament | None:
    return Tournaments(ctx.tx.store).find(ctx.game)


def meant(ctx: Context) -> Tournament | None:
    """The tournament that the caller means: the one named, that of the game, or the likely one."""
    store, name = ctx.tx.store, ctx.game
    is_taken = name and (store.games.find(name) or name.lower() in ctx.tx.other_names())
    if name and (named(ctx) or not is_taken):
        return entries.find(ctx.tx, name)
    if name and (tournament := Tournaments(store).of_game(name)):
        return tournament
    tournaments = Tournaments(store).unfinished() or Tournaments(store).all()
    likely = [
        tournament for tournament in tournaments if tournament.index_of(ctx.address) is not None
    ] or tournaments
    return likely[0] if len(likely) == 1 else None


@player_command(
    "standings",
    msg("See a tournament's table and games."),
    Group.FINDING,
    Role.ANYONE,
    Need.NOTHING,
    takes=Takes.GAME,
    topic=msg("Standings"),
)
def standings(ctx: Context) -> Notice:
    if tournament := meant(ctx):
        return Notice(
            ctx.address,
            tournament.name,
            words.report(tournament),
            block=crosstable.as_text(tournament),
        )
    return Notice(ctx.address, None, overview(Tournaments(ctx.tx.store).all()).for_mail())


def overview(tournaments: list[Tournament]) -> Rows:
    rows = [
        (tournament.name, words.kind(tournament), words.stage(tournament))
        for tournament in tournaments[:_MOST_LISTED]
    ]
    return Rows((msg("Tournament"), msg("kind"), msg("state")), rows, msg("No tournaments yet."))


def join(ctx: Context, tournament: Tournament) -> Checked[Notice]:
    check_may_join(ctx.tx, ctx.address)
    if tournament.index_of(ctx.address) is not None:
        raise Refusal(msg("You are already entered in {name}.", name=tournament.name))
    if entries.unfinished(tournament).state != "open":
        late = msg('To ask for a late entry, reply "gm" followed by your request.')
        raise Unwelcome(joined([msg("That tournament has already started."), late]))
    others = [entrant.seat for entrant in tournament.entrants]
    tournament = entries.entered(tournament, seat_for(ctx.tx, ctx.address, others))
    yield None
    Tournaments(ctx.tx.store).put(tournament)
    return Notice(ctx.address, tournament.name, words.entered(tournament), msg("You are entered"))


def add(ctx: Context, tournament: Tournament, seats: Sequence[Seat]) -> Checked[str]:
    """Enter players at the GM's word."""
    first = len(tournament.entrants)
    for seat in seats:
        tournament = entries.entered(tournament, seat)
    yield None
    for seat in seats:
        enrol(ctx.tx, seat)
    entries.admit(ctx.tx, tournament, range(first, len(tournament.entrants)))
    names = [seat.name for seat in seats]
    return msg("Added to {game}: {names}.", game=tournament.name, names=names)


def drops_out(ctx: Context) -> bool:
    """Whether `leave` cannot be taken back, and so needs a yes."""
    return (tournament := named(ctx)) is not None and tournament.state == "running"


def leave(ctx: Context, tournament: Tournament) -> Checked[Notice]:
    if (index := entries.unfinished(tournament).index_of(ctx.address)) is None:
        raise Refusal(msg("You are not entered in {name}.", name=tournament.name))
    cost = msg(
        "You drop out of the tournament for good, and resign any game of it that still runs."
    )
    yield cost if drops_out(ctx) else None
    games = tournament.running_games(index)
    entries.withdraw(ctx.tx, tournament, index)
    text = msg("You have left {game}.", game=tournament.name)
    return Notice(ctx.address, games[-1] if games else tournament.name, text)


def begin(ctx: Context, tournament: Tournament) -> Checked[str]:
    """Start it, or try again to start the games that it could not."""
    if is_open := entries.unfinished(tournament).state == "open":
        length_of(tournament)
    elif not tournament.is_stalled:
        raise Refusal(msg("That tournament has already started."))
    yield None
    tournament = (entries.begin if is_open else advance)(ctx.tx, tournament)
    if fault := ctx.tx.store.alerts.get(alert_key(tournament)):
        return fault
    return joined([words.heading(tournament), *words.games(tournament)], "\n")
