"""Opening a game for others, and looking at one that waits for players."""

import json
from typing import Annotated, Unpack

from pbem.commands.command import Checked, Group, gm_command
from pbem.commands.context import Context
from pbem.commands.params import NewName, Options, Param, Players, Ruleset, TimingOptions
from pbem.commands.terms import read_size, read_terms, take_switch, timing_of, unused_name
from pbem.engine.notices import Notice
from pbem.errors import Refusal
from pbem.lobbies import hosting, lifecycle, words
from pbem.lobbies.table import Lobby
from pbem.match.options import read_options
from pbem.members.membership import enrol, read_players
from pbem.text.messages import msg


@gm_command("open", msg("Open a game for members to join, without a seat in it."), Group.RUN)
def open_(
    ctx: Context,
    ruleset: Ruleset,
    name: NewName,
    seats: Annotated[str, Param("How many play.", "--seats N")],
    players: Players = (),
    options: Options = (),
    **timing: Unpack[TimingOptions],
) -> Checked[Notice | str]:
    tx, name = ctx.tx, unused_name(ctx)
    seated, chosen = read_players(ctx, players), read_options(options)
    size = read_size(seats, "--seats", max(1, len(seated)))
    shuffled = take_switch(ruleset, chosen, "shuffle", False)
    terms = read_terms(ctx, ruleset, size, chosen, timing_of(tx.settings, timing))
    lobby = lifecycle.new_lobby(tx, name, "", terms, seated, size, shuffled)
    yield None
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
