"""Changing a game that waits for players. Its creator and the GM share these commands."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from pbem.commands.command import Checked, Group, Need, Role, Takes, gm_command, player_command
from pbem.commands.context import Context
from pbem.commands.params import MaybeGame, Param
from pbem.commands.terms import setup_for
from pbem.engine.notices import Notice
from pbem.errors import Refusal
from pbem.lobbies import lifecycle, words
from pbem.lobbies.guests import read_guests, words_of
from pbem.lobbies.table import Lobbies, Lobby
from pbem.match.record import Seat
from pbem.members.membership import enrol, seat_named
from pbem.text.messages import joined, msg, plural
from pbem.text.times import DAY
from pbem.tournaments import entering
from pbem.tournaments.table import Tournaments

MOST_INVITED = 30  # By one creator in a day, after their games were opened.
_A_BOT = re.compile(
    r"(?i)\b(?:(?:a|the|one|another|einen|den) )?(?:(hard|quick) )?(bot)\b(?![@.-])"
)


def hosted(ctx: Context, name: str | None = None) -> Lobby:
    """The open game that is named, or whose mail was answered."""
    tx, name = ctx.tx, name or ctx.game
    own = [e.name for e in Lobbies(tx.store).all() if ctx.caller.is_gm or e.creator == ctx.address]
    if not name or (own and tx.store.games.find(name)):
        which = msg("Name a game that waits for players: {games}.", games=own[:30])
        raise Refusal(which if own else msg("You have opened no game that waits for players."))
    return lifecycle.find(tx, name)


def _split_game(ctx: Context, text: str) -> tuple[str | None, str]:
    """The game's name, which may come first or follow "to" or "from", and the rest of the text."""
    if found := re.fullmatch(r"(?i)(.+) (?:to|from|zu|aus) ([\w-]+)", text):
        return found[2], found[1]
    first, _, rest = text.partition(" ")
    if rest and (first.lower() in ctx.tx.other_names() or ctx.caller.is_console):
        return first, rest
    return ctx.game, text


def _game_in(ctx: Context, text: str) -> str | None:
    return _split_game(ctx, text)[0]


def adds_to_a_tournament(ctx: Context, text: str) -> bool:
    return Tournaments(ctx.tx.store).has(_game_in(ctx, text) or "")


def _guests(ctx: Context, text: str, seats: Sequence[Seat]) -> list[Seat]:
    text = _A_BOT.sub(lambda found: f"bot:{found[1]}" if found[1] else found[2], text)
    if ctx.caller.is_gm and re.fullmatch(r"[^<>@,]+<[^<>]+>'?", text):  # It names someone new.
        return [seat_named(ctx.tx, text.strip("'"), seats)]
    if not (guests := read_guests(ctx, words_of(text), seats)[0]):
        raise Refusal(msg('Name a member, an address or "bot".'))
    return guests


def answer(ctx: Context, lobby: Lobby, done: str | None = None) -> Notice | str:
    """What was done, and how the game stands now."""
    subject = None
    if lifecycle.missing(lobby):
        state, subject = words.overview(lobby), msg("Waiting for players")
    elif Lobbies(ctx.tx.store).find(lobby.name):
        state = msg("The game is full, but cannot start until the GM has mended its rules.")
    else:
        state = msg("The game {game} has started.", game=lobby.name)
    text = joined([done, state], "\n")
    return text if ctx.caller.is_console else Notice(ctx.address, lobby.name, text, subject)


@player_command(
    "add",
    msg("Ask people into a game that you opened, or seat a bot."),
    Group.FINDING,
    Role.HOST,
    Need.TOKEN,
    takes=Takes.NAMES,
    about=_game_in,
    yes_if=adds_to_a_tournament,
    arguments=msg("PLAYER... [to NAME]"),
    gives_way=True,
)
@gm_command(
    "add",
    msg("Ask people into an open game, seat a bot, or enter players in a tournament."),
    Group.RUN,
)
def add(
    ctx: Context,
    text: Annotated[str, Param("Such as 'Bob, bot to dunes'.", "PLAYER... [to NAME]", True)],
) -> Checked[Notice | str]:
    tx, (name, rest) = ctx.tx, _split_game(ctx, text)
    if tournament := Tournaments(tx.store).find(name):
        seats = _guests(ctx, rest, [entrant.seat for entrant in tournament.entrants])
        return (yield from entering.add(ctx, tournament, seats))
    guests = _guests(ctx, rest, (lobby := hosted(ctx, name)).seats)
    lifecycle.with_guests(lobby, guests)
    yield None
    for guest in (seat for seat in guests if seat.address):
        if ctx.caller.is_gm:
            enrol(tx, guest)
        elif not tx.store.tallies.allow(f"invited:{ctx.address}", tx.now, DAY, MOST_INVITED):
            raise Refusal(msg("You can invite {n} people a day.", n=MOST_INVITED))
    host = lifecycle.host_of(lobby) if lobby.creator == ctx.address else None
    lobby = lifecycle.add(tx, lobby, guests, host)
    names = [guest.name for guest in guests]
    return answer(ctx, lobby, msg("Added to {game}: {names}.", game=lobby.name, names=names))


@player_command(
    "uninvite",
    msg("Free the seat of a bot, or of a guest who has not answered."),
    Group.FINDING,
    Role.HOST,
    Need.TOKEN,
    takes=Takes.NAMES,
    about=_game_in,
    arguments=msg("PLAYER [from NAME]"),
    gives_way=True,
)
@gm_command(
    "uninvite", msg("Free the seat of a bot, or of a guest who has not answered."), Group.RUN
)
def uninvite(
    ctx: Context,
    text: Annotated[str, Param("Such as 'Bob from dunes'.", "PLAYER [from NAME]", True)],
) -> Checked[Notice | str]:
    name, rest = _split_game(ctx, text)
    seat = lifecycle.removable(lobby := hosted(ctx, name), rest.strip("'\""))
    yield None
    Lobbies(ctx.tx.store).put(lobby := lobby.without(seat))
    done = msg("The seat of {name} is free again.", name=seat.name)
    return answer(ctx, lobby, done)


@player_command(
    "shuffle",
    msg("Have an open game's seats drawn by lot."),
    Group.FINDING,
    Role.HOST,
    Need.TOKEN,
    takes=Takes.GAME,
    gives_way=True,
)
@gm_command("shuffle", msg("Have an open game's seats drawn by lot."), Group.RUN)
def shuffle(ctx: Context, name: MaybeGame = None) -> Checked[Notice | str]:
    """Have the seats drawn by lot. That happens at the start, so that nobody can draw again."""
    lobby = replace(hosted(ctx), shuffled=True)
    yield None
    Lobbies(ctx.tx.store).put(lobby)
    return answer(ctx, lobby)


def begins_a_tournament(ctx: Context) -> bool:
    return ctx.caller.is_gm and entering.named(ctx) is not None


@player_command(
    "begin",
    msg("Start an open game with those who are there."),
    Group.FINDING,
    Role.HOST,
    Need.TOKEN,
    takes=Takes.GAME,
    yes_if=begins_a_tournament,
    gives_way=True,
)
@gm_command("begin", msg("Start an open game with those who are there."), Group.RUN)
def begin(ctx: Context, name: MaybeGame = None) -> Checked[Notice | str]:
    if tournament := entering.named(ctx):
        return (yield from entering.begin(ctx, tournament))
    lobby = hosted(ctx)
    try:
        setup = setup_for(ctx, lobby.ruleset, len(lobby.present), lobby.options)
    except Refusal as error:
        cannot = plural(
            "{game} cannot start with {n} player.",
            "{game} cannot start with {n} players.",
            len(lobby.present),
            game=lobby.name,
        )
        way = msg('"add bot" fills a free seat.') if lobby.free else None
        raise Refusal(joined([cannot, error.message, way])) from None
    yield None
    return answer(ctx, lifecycle.begin(ctx.tx, lobby, setup))
