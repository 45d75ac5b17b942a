"""What anyone may ask about the server."""

from collections.abc import Mapping

from pbem.commands.command import (
    COMMANDS,
    MAYBE_WORD,
    Command,
    Group,
    Need,
    Role,
    all_forms,
    player_command,
)
from pbem.commands.context import Context
from pbem.engine.results import is_rated, ratings_of
from pbem.errors import Refusal
from pbem.lobbies.table import Lobbies, Lobby
from pbem.match.upgrade import read_setup
from pbem.render.layout import Rows
from pbem.render.pages import Page
from pbem.rules.registry import ruleset, working_rulesets
from pbem.store.games import Listing
from pbem.store.results import Placing, Rating
from pbem.text.messages import joined, msg, plural
from pbem.text.names import default_name
from pbem.tournaments.entering import overview
from pbem.tournaments.table import Tournaments

_MOST_RATED = 50
_MOST_LISTED = 40
_MOST_FINISHED = 100


@player_command(
    "help",
    msg("Get this list."),
    Group.YOU,
    Role.ANYONE,
    Need.NOTHING,
    pattern="(?:please)?",
    topic=msg("Commands"),
)
def help_(ctx: Context) -> str:
    groups: dict[str, list[Command]] = {}
    for command in all_forms():
        usual = COMMANDS.get(command.name, command)
        is_repeated = usual is not command and usual.usage == command.usage
        is_theirs = ctx.caller.is_gm or (ctx.caller.may_direct and command.by_umpire)
        if command.role is not Role.GM or (is_theirs and not is_repeated):
            groups.setdefault(command.group.value, []).append(command)
    return ctx.render("help.txt.j2", groups=groups, rulesets=list(working_rulesets()))


@player_command(
    "rules",
    msg("Get a ruleset's rules and options."),
    Group.FINDING,
    Role.ANYONE,
    Need.NOTHING,
    arguments=msg("RULESET"),
    pattern=MAYBE_WORD,
    topic=msg("Rules"),
)
def rules(ctx: Context, text: str) -> str:
    """The rules page. In a reply about a game or tournament, it has that one's board."""
    store, game = ctx.tx.store, ctx.game or ""
    listing, lobby = store.games.find(game), Lobbies(store).find(game)
    about = listing or lobby or Tournaments(store).find(game)
    if not (name := text or (about and about.ruleset)):
        raise Refusal(msg("Name a ruleset: {rulesets}.", rulesets=list(working_rulesets())))
    found = ruleset(name)
    if not about or about.ruleset != name:
        setup = None
    elif isinstance(about, Listing):
        setup = ctx.match().game.setup
    else:
        stored = about.setup if isinstance(about, Lobby) else about.setups[about.table]
        setup = read_setup(bytes(stored), about.rules_version, found)
    missing = msg("{title} has no rules page.", title=found.title)
    return (
        Page(ctx.tx.app.templates.rules_page(name, ctx.tx.language(ctx.address), setup)) or missing
    )


@player_command(
    "games",
    msg('See open games, running games and your own. "games finished" lists your past.'),
    Group.FINDING,
    Role.ANYONE,
    Need.NOTHING,
    arguments="[finished]",
    pattern="(?:finished|over|played)?",
    topic=msg("Games"),
)
def games(ctx: Context, text: str) -> str:
    store, address = ctx.tx.store, ctx.address
    if text:
        return _sections({msg("YOUR FINISHED GAMES"): _finished(ctx)})
    own, lobbies = store.games.of(address), Lobbies(store).all()
    invited = [each for each in lobbies if address in each.invited]
    seated = [each for each in lobbies if any(seat.address == address for seat in each.present)]
    joinable = [each for each in lobbies if each.free and each not in (*invited, *seated)]
    others = [game for game in store.games.running(_MOST_LISTED) if game not in own]
    tournaments = Tournaments(store).unfinished()
    sections = {
        msg('YOUR INVITATIONS, for "join NAME" or "leave NAME"'): _open(invited)
        if invited
        else None,
        msg('OPEN GAMES, for "join NAME"'): _open(joinable[:_MOST_LISTED]),
        msg('TOURNAMENTS, for "join NAME" or "standings NAME"'): overview(tournaments)
        if tournaments
        else None,
        msg("YOUR GAMES THAT WAIT FOR PLAYERS"): _open(seated) if seated else None,
        msg("YOUR GAMES"): _running([game for game in own if game.status != "over"]),
        msg('RUNNING GAMES, for "watch NAME"'): _running(others),
    }
    has_a_past = any(game.status == "over" for game in own)
    more = msg('"games finished" lists those that you have played.') if has_a_past else None
    return joined([_sections({h: rows for h, rows in sections.items() if rows}), more], "\n\n")


def _sections(sections: Mapping[str, Rows]) -> str:
    parts = (joined([head, rows.for_mail()], "\n") for head, rows in sections.items())
    return joined(parts, "\n\n")


def _open(lobbies: list[Lobby]) -> Rows:
    rows = [
        (
            each.name,
            each.ruleset,
            msg("{free} of {n}", free=each.free, n=each.size) if each.free else "",
            ", ".join(seat.name for seat in each.present),
            ", ".join(seat.name for seat in each.seats if seat.address in each.invited),
            "" if each.rated else msg("no"),
        )
        for each in lobbies
    ]
    columns = (msg("Game"), msg("ruleset"), msg("free seats"), msg("players"), msg("invited"))
    return Rows((*columns, msg("rated")), rows, msg("None."))


def _finished(ctx: Context) -> Rows:
    """The caller's finished games, the latest first, and then those with no result."""
    store = ctx.tx.store
    placings = {name.lower(): p for name, p in store.results.of_person(ctx.address).items()}
    ended = [game.name.lower() for game in store.games.of(ctx.address) if game.status == "over"]
    names = list(dict.fromkeys([*reversed(placings), *ended]))[:_MOST_FINISHED]
    rows = [
        (game.name, game.ruleset, ", ".join(game.players), _outcome(ctx, placings.get(name)))
        for name in names
        if (game := store.games.find(name))
    ]
    return Rows((msg("Game"), msg("ruleset"), msg("players"), msg("result")), rows, msg("None."))


def _outcome(ctx: Context, placing: Placing | None) -> str:
    if placing is None:
        return msg("ended by the GM")
    if (place := placing.places[ctx.address]) > 1:
        outcome = msg("place {n}", n=place)
    else:
        outcome = msg("drawn") if placing.is_draw else msg("won")
    counts = is_rated(placing) and ctx.address in placing.sides
    return outcome if counts else msg("{outcome}, not rated", outcome=outcome)


def _running(games: list[Listing]) -> Rows:
    rows = [
        (game.name, game.ruleset, ", ".join(game.players), ", ".join(game.waiting))
        for game in games
    ]
    return Rows(
        (msg("Game"), msg("ruleset"), msg("players"), msg("waiting for")), rows, msg("None.")
    )


@player_command(
    "ratings",
    msg("See ratings and on-time records."),
    Group.FINDING,
    Role.ANYONE,
    Need.NOTHING,
    arguments=msg("[RULESET]"),
    pattern=MAYBE_WORD,
    topic=msg("Ratings"),
)
def ratings(ctx: Context, text: str) -> str:
    sections = []
    for name, rules in ({text.lower(): ruleset(text)} if text else working_rulesets()).items():
        lines = [
            _rating_line(ctx, rank, rating)
            for rank, rating in enumerate(ratings_of(ctx.tx.store, name), 1)
            if rank <= _MOST_RATED or rating.address == ctx.address
        ]
        if lines:
            sections.append(joined([msg("RATINGS: {title}", title=rules.title), *lines], "\n"))
    none = joined([msg("RATINGS"), msg("No rated game has ended yet.")], ": ")
    return joined(sections, "\n\n") or none


def _rating_line(ctx: Context, rank: int, rating: Rating) -> str:
    person = ctx.tx.store.people.get(rating.address)
    wins = plural("{n} win", "{n} wins", rating.wins)
    draws = plural("{n} draw", "{n} draws", rating.draws)
    return msg(
        "No. {rank}, {name}: {rating}, {wins} in {games}, {on_time} of {turns} turns on time",
        rank=rank,
        name=person.name or default_name(rating.address),
        rating=round(rating.value),
        wins=msg("{wins} and {draws}", wins=wins, draws=draws) if rating.draws else wins,
        games=plural("{n} game", "{n} games", rating.games),
        on_time=person.on_time,
        turns=person.on_time + person.late,
    )
