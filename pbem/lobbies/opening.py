"""Opening a game for others, and looking at one that waits for players."""

import json

from pbem.commands.command import Group
from pbem.commands.context import Context
from pbem.commands.params import (
    NEW_NAME,
    OPTIONS,
    RULESET,
    TIMING,
    Param,
)
from pbem.commands.registry import gm_command
from pbem.commands.terms import read_size, read_terms, take_switch, timing_of, unused_name
from pbem.engine.notices import Notice
from pbem.errors import BadInput, Refusal
from pbem.lobbies import hosting, lifecycle, words
from pbem.lobbies.table import Lobby
from pbem.match.options import read_options
from pbem.members.membership import enrol, read_players
from pbem.rules.registry import Unavailable
from pbem.text.messages import msg


def read_open(
    ctx: Context,
    ruleset: str,
    seats: str,
    players: list[str],
    options: list[str],
    **timing: str | None,
) -> Lobby:
    name, seated, chosen = unused_name(ctx), read_players(ctx, players), read_options(options)
    size = read_size(seats, "--seats", max(1, len(seated)))
    try:
        shuffled = take_switch(ruleset, chosen, "shuffle", False)
        terms = read_terms(ctx, ruleset, size, chosen, timing_of(ctx, **timing))
    except Unavailable as error:
        raise BadInput(error.message) from None
    return lifecycle.new_lobby(ctx.tx, name, "", terms, seated, size, shuffled)


@gm_command(
    "open",
    msg("Open a game for members to join, without a seat in it."),
    Group.RUN,
    RULESET,
    NEW_NAME,
    Param("seats", "How many play.", "option", "--seats", "N", required=True),
    Param(
        "players", "Someone to seat at once, or bot. Repeatable.", "options", "--player", "PLAYER"
    ),
    OPTIONS,
    *TIMING,
    check=read_open,
)
def open_(
    ctx: Context,
    ruleset: str,
    seats: str,
    players: list[str],
    options: list[str],
    **timing: str | None,
) -> Notice | str:
    tx, lobby = ctx.tx, read_open(ctx, ruleset, seats, players, options, **timing)
    for seat in lobby.seats:
        enrol(tx, seat)
        if seat.address and lobby.free:
            words.tell_of_seat(tx, lobby, seat.address)
    done = msg('Opened {game}. Members take a seat with "join {game}".', game=lobby.name)
    return hosting.answer(ctx, lifecycle.open_lobby(tx, lobby), done if lobby.free else None)


def show(ctx: Context, lobby: Lobby, as_json: bool, wants_position: bool) -> Notice | str:
    if wants_position:
        raise Refusal(
            msg("The game {game} has no board or hands until it starts.", game=lobby.name)
        )
    if as_json:
        return json.dumps({**as_data(lobby), "winners": [], "log": [], "hands": {}})
    text = words.described(lobby)
    return text if ctx.caller.is_console else ctx.reply(text)


def as_data(lobby: Lobby) -> dict[str, object]:
    """An open game for `show --json` and `list --json`, with the keys of a running game."""
    return {
        "name": lobby.name,
        "ruleset": lobby.ruleset,
        "turn": 0,
        "over": False,
        "paused": False,
        "players": [seat.name for seat in lobby.present],
        "to_move": [],
        "open": True,
        "seats": lobby.size,
        "invited": [seat.name for seat in lobby.seats if seat.address in lobby.invited],
    }
