"""The list of all games."""

import json

from pbem.commands.context import Context
from pbem.engine.clocks import deadline_of
from pbem.render.layout import Rows
from pbem.store.games import Listing
from pbem.text.messages import msg
from pbem.text.times import moment

MOST_ROWS_BY_MAIL = 200
_STATES = {"running": msg("running"), "paused": msg("paused"), "over": msg("over")}


def list_(ctx: Context, as_json: bool) -> Rows | str:
    tx, games = ctx.tx, ctx.tx.store.games.all()
    if as_json:
        return json.dumps(list(map(_as_json, games)))
    if not ctx.caller.is_console:
        games = sorted(games, key=lambda game: game.status == "over")[:MOST_ROWS_BY_MAIL]
    zone = ctx.person.zone or tx.settings.timezone
    rows: list[tuple[str, ...]] = []
    for game in games:
        deadline = deadline_of(tx, game.clock) if game.clock.stopped_since is None else None
        state = msg("held") if game.held else _STATES[game.status]
        due = moment(deadline, zone) if deadline else ""
        rows.append((game.name, game.ruleset, str(game.turn), state, game.waiting or "", due))
    rows += [
        (lobby.name, lobby.ruleset, "", msg("open"), msg("players"), "")
        for lobby in tx.store.lobbies.all()
    ]
    columns = (msg("Game"), msg("ruleset"), msg("turn"), msg("state"), msg("waiting for"))
    return Rows((*columns, msg("deadline")), rows, msg("No games yet."))


def _as_json(game: Listing) -> dict[str, object]:
    return {
        "name": game.name,
        "ruleset": game.ruleset,
        "turn": game.turn,
        "over": game.status == "over",
        "paused": game.status == "paused",
        "held": game.held is not None,
        "players": game.players,
        "to_move": [game.waiting] if game.waiting else [],
    }
