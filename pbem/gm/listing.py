"""The lists of all games and of the ratings."""

import json
from typing import Annotated

from pbem.commands.command import Group, Need, gm_command
from pbem.commands.context import Context
from pbem.commands.params import Json, Param
from pbem.engine.clocks import deadline_for
from pbem.engine.results import ratings_of
from pbem.engine.waiting import Wait, waits_for
from pbem.lobbies.lifecycle import missing
from pbem.lobbies.opening import as_data
from pbem.lobbies.table import Lobbies
from pbem.members.membership import name_of
from pbem.render.layout import Rows
from pbem.rules import registry
from pbem.store.games import Listing
from pbem.store.results import Rating
from pbem.text.messages import msg, plural
from pbem.text.times import moment, stamp
from pbem.tournaments.table import Tournaments

MOST_ROWS_BY_MAIL = 200
_STATES = {"running": msg("running"), "paused": msg("paused"), "over": msg("over")}


@gm_command("list", msg("List the games and whom they wait for."), Group.LOOK, Need.NOTHING)
def list_(
    ctx: Context,
    everything: Annotated[bool, Param("Archived games too.", "--all")] = False,
    as_json: Json = False,
) -> Rows | str:
    tx, archived, lobbies = ctx.tx, ctx.tx.store.archive.names(), Lobbies(ctx.tx.store).all()
    games = [game for game in tx.store.games.all() if everything or game.name not in archived]
    if as_json:
        data = [_as_json(game, waits_for(tx, game), game.name in archived) for game in games]
        # Programs take each game of the plain list to have a position.
        idle = {"held": False, "archived": False, "waits_for": None}
        return json.dumps(data + [as_data(lobby) | idle for lobby in lobbies if everything])
    if not ctx.caller.is_console:
        games = sorted(games, key=lambda game: game.status == "over")[:MOST_ROWS_BY_MAIL]
    zone = ctx.person.zone or tx.settings.timezone
    rows: list[tuple[str, ...]] = []
    for game in games:
        deadline = None if game.held or game.status == "paused" else deadline_for(tx, game)
        state = msg("held") if game.held else _STATES[game.status]
        state = msg("archived") if game.name in archived and not game.held else state
        due = moment(deadline, zone) if deadline else ""
        waiting = _in_words(game, wait, tx.now, zone) if (wait := waits_for(tx, game)) else ""
        rows.append((game.name, game.ruleset, str(game.turn), state, waiting, due))
    for lobby in lobbies:
        waiting = plural("{n} more player", "{n} more players", missing(lobby))
        rows.append((lobby.name, lobby.ruleset, "", msg("open"), waiting, ""))
    for tournament in Tournaments(tx.store).unfinished():
        if tournament.state == "open":
            rows.append((tournament.name, tournament.ruleset, "", msg("open"), msg("entries"), ""))
    columns = (msg("Game"), msg("ruleset"), msg("turn"), msg("state"), msg("waiting for"))
    return Rows((*columns, msg("deadline")), rows, msg("No games yet."))


def _in_words(game: Listing, wait: Wait, now: float, zone: str) -> str:
    name = wait.name
    when = moment(wait.until, zone) if wait.until and wait.until > now else msg("next pass")
    match wait.reason:
        case "clock" | "no deadline" | "thinking":
            return ", ".join(game.waiting) or msg("the deadline")
        case "report":
            return msg("the umpire's report")
        case "vacation":
            return msg("{name}, on vacation until {when}", name=name, when=when)
        case "sending":
            return msg("mail to {name} ({when})", name=name, when=when)
        case "fetching":
            return msg("the mailbox ({when})", when=when)
        case "pause":
            return msg("the GM to resume it")
        case "late":
            return msg("the GM, as {name} is out of time", name=name)
        case "hold" | "fault":
            return msg('the GM: see "status"')


def _as_json(game: Listing, wait: Wait | None, is_archived: bool) -> dict[str, object]:
    return {
        "name": game.name,
        "ruleset": game.ruleset,
        "turn": game.turn,
        "over": game.status == "over",
        "paused": game.status == "paused",
        "held": game.held is not None,
        "open": False,
        "archived": is_archived,
        "players": game.players,
        "to_move": game.waiting,
        "waits_for": wait
        and {"on": wait.on, "reason": wait.reason, "until": wait.until and stamp(wait.until)},
    }


_SHOWN = ("rank", "player", "rating", "wins", "draws", "games")


@gm_command("ratings", msg("List the ratings."), Group.LOOK, Need.NOTHING)
def ratings(
    ctx: Context,
    ruleset: Annotated[str | None, Param("Only this one's.")] = None,
    as_json: Json = False,
) -> Rows | str:
    if ruleset:
        registry.ruleset(ruleset)
    entries = [
        _entry(ctx, name, rank, rating)
        for name in ([ruleset.lower()] if ruleset else registry.ruleset_names())
        for rank, rating in enumerate(ratings_of(ctx.tx.store, name), 1)
    ]
    if as_json:
        return json.dumps(entries)
    rows = [[str(entry[key]) for key in ("ruleset", *_SHOWN)] for entry in entries]
    return Rows(("Ruleset", *_SHOWN), rows, msg("No rated game has ended yet."))


def _entry(ctx: Context, ruleset: str, rank: int, rating: Rating) -> dict[str, object]:
    name = name_of(ctx.tx.store.people.get(rating.address))
    return {
        "ruleset": ruleset,
        "rank": rank,
        "player": name,
        "address": rating.address,
        "rating": round(rating.value),
        "games": rating.games,
        "wins": rating.wins,
        "draws": rating.draws,
    }
