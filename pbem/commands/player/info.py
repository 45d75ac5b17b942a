"""What anyone may ask about the server."""

from pbem.club.ratings import Rating, ratings_of
from pbem.commands.command import Command, Role
from pbem.commands.context import Context
from pbem.commands.registry import COMMANDS
from pbem.errors import Refusal
from pbem.render.layout import Rows
from pbem.render.pages import Page
from pbem.rules.registry import ruleset, working_rulesets
from pbem.store.games import Listing
from pbem.text.messages import joined, msg, plural
from pbem.text.names import default_name

_MOST_RATED = 50
_MOST_LISTED = 40


def help_(ctx: Context, text: str) -> str:
    groups: dict[str, list[Command]] = {}
    for command in COMMANDS.values():
        if command.role is not Role.GM or ctx.caller.is_gm:
            groups.setdefault(command.group, []).append(command)
    return ctx.render("help.txt.j2", groups=groups, rulesets=list(working_rulesets()))


def rules(ctx: Context, text: str) -> str:
    store = ctx.tx.store
    about = ctx.game and (store.games.find(ctx.game) or store.lobbies.find(ctx.game))
    if not (name := text or (about and about.ruleset)):
        raise Refusal(msg("Name a ruleset: {rulesets}.", rulesets=list(working_rulesets())))
    missing = msg("{title} has no rules page.", title=ruleset(name).title)
    return Page(ctx.render(f"{name}/rules.md")) or missing


def games(ctx: Context) -> str:
    store = ctx.tx.store
    own = [game for game in store.games.of(ctx.address) if game.status != "over"]
    others = [game for game in store.games.running(_MOST_LISTED) if game not in own]
    lobbies = [
        (
            each.name,
            each.ruleset,
            msg("{free} of {n}", free=each.size - len(each.seats), n=each.size),
        )
        for each in store.lobbies.all()[:_MOST_LISTED]
    ]
    columns = (msg("Game"), msg("ruleset"), msg("free seats"))
    sections = {
        msg('OPEN GAMES, for "join NAME"'): Rows(columns, lobbies, msg("None.")),
        msg("YOUR GAMES"): _running(own),
        msg('RUNNING GAMES, for "watch NAME"'): _running(others),
    }
    return joined(
        (joined([head, rows.for_mail()], "\n") for head, rows in sections.items()), "\n\n"
    )


def _running(games: list[Listing]) -> Rows:
    rows = [
        (game.name, game.ruleset, ", ".join(game.players), ", ".join(game.waiting))
        for game in games
    ]
    return Rows(
        (msg("Game"), msg("ruleset"), msg("players"), msg("waiting for")), rows, msg("None.")
    )


def ratings(ctx: Context, text: str) -> str:
    sections = []
    for name, rules in ({text: ruleset(text)} if text else working_rulesets()).items():
        lines = [
            _rating_line(ctx, rank, rating)
            for rank, rating in enumerate(ratings_of(ctx.tx.store, name), 1)
            if rank <= _MOST_RATED or rating.address == ctx.address
        ] or [msg("No rated game has ended yet.")]
        sections.append(joined([msg("RATINGS: {title}", title=rules.title), *lines], "\n"))
    return joined(sections, "\n\n")


def _rating_line(ctx: Context, rank: int, rating: Rating) -> str:
    person = ctx.tx.store.people.get(rating.address)
    return msg(
        "No. {rank}, {name}: {rating}, {wins} in {games}, {on_time} of {turns} turns on time",
        rank=rank,
        name=person.name or default_name(rating.address),
        rating=f"{rating.value:.1f}",
        wins=plural("{n} win", "{n} wins", rating.places.count(1)),
        games=plural("{n} game", "{n} games", len(rating.places)),
        on_time=person.on_time,
        turns=person.on_time + person.late,
    )
