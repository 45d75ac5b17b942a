"""Creating, joining and leaving games. `join` and `leave` also serve tournaments."""

import re

from msgspec.structs import replace

from pbem.commands.command import ONE_WORD, Checked, Group, Need, Role, Takes, player_command
from pbem.commands.context import Context
from pbem.commands.terms import names_a_file, read_size, read_terms, take_switch, timing_of
from pbem.engine.changes import record
from pbem.engine.notices import Notice
from pbem.errors import Refusal
from pbem.lobbies import hosting, lifecycle
from pbem.lobbies.guests import read_guests, words_of
from pbem.lobbies.table import Lobbies, Lobby
from pbem.lobbies.words import overview
from pbem.match import options
from pbem.match.play import Terms
from pbem.match.record import Seat, Timing
from pbem.members.membership import check_may_join, seat_for
from pbem.rules.registry import ruleset
from pbem.text import names
from pbem.text.messages import joined, msg, plural
from pbem.tournaments import entering


def gm_names_a_file(ctx: Context, text: str) -> bool:
    return ctx.caller.is_gm and names_a_file(text)


def _draft(ctx: Context, text: str) -> Lobby:
    tx, settings = ctx.tx, ctx.tx.settings
    check_may_join(tx, ctx.address)
    first, *words = words_of(text) or [""]
    rules, mine = ruleset(first), seat_for(tx, ctx.address, [])
    guests, name = read_guests(ctx, [w for w in words if "=" not in w], [mine], is_new=True)
    seats, chosen = [mine, *guests], options.read_options(w for w in words if "=" in w)
    fewest = str(max(len(seats), rules.players[0]))
    size = read_size(chosen.pop("players", fewest), "players", len(seats))
    ours = {*Timing.__struct_fields__} - {option.name for option in rules.options}
    given = {key: chosen.pop(key) for key in ours & chosen.keys()}
    timing = timing_of(settings, given)
    shuffled = take_switch(first, chosen, "shuffle", False)
    terms = read_terms(ctx, first, size, chosen, timing)
    name = names.game_name(name) if name else lifecycle.unused_name(tx, first.lower())
    lifecycle.check_may_open(tx, name, ctx.address)
    return lifecycle.new_lobby(tx, name, ctx.address, terms, seats, size, shuffled)


@player_command(
    "create",
    msg(
        'Open a game, which starts when it is full. Add names or addresses to invite, "bot" for '
        "each bot, and options such as players=3, deadline=2d or rated=no."
    ),
    Group.FINDING,
    Role.ANYONE,
    Need.TOKEN,
    takes=Takes.NAMES,
    arguments=msg("RULESET [NAME] [PLAYER...] [KEY=VALUE...]"),
    yes_if=gm_names_a_file,
)
def create(ctx: Context, text: str) -> Checked[Notice | str]:
    lobby = _draft(ctx, text)
    yield None
    return _seated(ctx, lifecycle.open_lobby(ctx.tx, lobby))


@player_command(
    "rematch",
    msg("Ask the players of a finished game for another."),
    Group.IN_A_GAME,
    Role.SEATED,
    Need.TOKEN,
)
def rematch(ctx: Context) -> Checked[Notice | str]:
    tx, game = ctx.tx, ctx.match().game
    if not ctx.match().over:
        raise Refusal(msg("This game is not over yet."))
    check_may_join(tx, ctx.address)
    yield None
    for lobby in Lobbies(tx.store).all():
        if lobby.rematch_of == game.name:
            return _seated(ctx, lifecycle.join(tx, lobby, ctx.address))
    seats = [Seat(s.name, s.address, s.bot, s.level) for s in (*game.seats[1:], game.seats[0])]
    name = lifecycle.unused_name(tx, re.sub(r"-\d+$", "", game.name))
    lifecycle.check_may_open(tx, name, ctx.address)
    for seat in seats:
        if seat.address and seat.address != ctx.address:
            lifecycle.check_invitable(tx, seat.address, seat.name)
    terms = Terms(game.ruleset, game.options, game.setup, game.timing, game.rated)
    lobby = lifecycle.new_lobby(tx, name, ctx.address, terms, seats, len(seats))
    return _seated(ctx, lifecycle.open_lobby(tx, replace(lobby, rematch_of=game.name)))


@player_command(
    "join",
    msg("Take a seat in an open game, or enter a tournament."),
    Group.FINDING,
    Role.ANYONE,
    Need.TOKEN,
    takes=Takes.GAME,
    arguments=msg("NAME"),
    pattern=ONE_WORD,
)
def join(ctx: Context) -> Checked[Notice | str]:
    if tournament := entering.named(ctx):
        return (yield from entering.join(ctx, tournament))
    lobby = lifecycle.find(ctx.tx, ctx.game or "")
    check_may_join(ctx.tx, ctx.address)
    lobby = lifecycle.with_player(ctx.tx, lobby, ctx.address)
    yield None
    return _seated(ctx, lifecycle.start_if_full(ctx.tx, lobby))


def _seated(ctx: Context, lobby: Lobby) -> Notice | str:
    if not (missing := lifecycle.missing(lobby)):
        return hosting.answer(ctx, lobby)
    waits = plural(
        "You have a seat in {game}, which waits for {n} more player.",
        "You have a seat in {game}, which waits for {n} more players.",
        missing,
        game=lobby.name,
    )
    how = msg('Others can write "join {game}".', game=lobby.name) if lobby.free else None
    powers = msg(
        'You can reply "add" and a name to invite someone, "add bot", "shuffle" to draw the seats '
        'by lot, or "begin" to start with those who are there.'
    )
    if not lobby.free:
        powers = msg('If a guest does not answer, "uninvite NAME" frees their seat.')
    lines = [joined([waits, how]), overview(lobby)]
    text = joined([*lines, powers if lobby.creator == ctx.address else None], "\n")
    return Notice(ctx.address, lobby.name, text, msg("Waiting for players"))


@player_command(
    "leave",
    msg("Leave a tournament or a game that has not started, or stop watching one."),
    Group.FINDING,
    Role.ANYONE,
    Need.TOKEN,
    takes=Takes.GAME,
    arguments=msg("NAME"),
    pattern=ONE_WORD,
    yes_if=entering.drops_out,
)
def leave(ctx: Context, name: str) -> Checked[Notice | str]:
    if tournament := entering.named(ctx):
        return (yield from entering.leave(ctx, tournament))
    if not ctx.tx.store.games.find(name):
        lifecycle.seat_of(lobby := lifecycle.find(ctx.tx, name), ctx.address)
        yield None
        lifecycle.leave(ctx.tx, lobby, ctx.address)
        return msg("You have left {game}.", game=lobby.name)
    if ctx.address not in (watchers := ctx.match().game.watchers):
        raise Refusal(msg('You are not watching that game. A player leaves one with "resign".'))
    yield None
    record(ctx.tx, ctx.match().changed(watchers=tuple(w for w in watchers if w != ctx.address)))
    return msg("You no longer get this game's mail.")
