"""Changing a game that waits for players. Its creator and the GM share these commands."""

import re

from pbem.commands.command import Group, Need, Role, Takes
from pbem.commands.context import Context
from pbem.commands.params import (
    NAME,
    Param,
)
from pbem.commands.registry import gm_command, player_command
from pbem.commands.terms import setup_for
from pbem.engine.notices import Notice
from pbem.errors import Refusal
from pbem.lobbies import lifecycle, words
from pbem.lobbies.guests import read_guests, words_of
from pbem.lobbies.table import Lobbies, Lobby
from pbem.match.record import Seat
from pbem.members.membership import enrol
from pbem.text.messages import joined, msg, plural
from pbem.text.times import DAY
from pbem.tournaments import entering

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
    if rest and (Lobbies(ctx.tx.store).find(first) or ctx.caller.is_console):
        return first, rest
    return ctx.game, text


def _game_in(ctx: Context, text: str) -> str | None:
    return _split_game(ctx, text)[0]


def _with_game(ctx: Context, text: str) -> tuple[Lobby, str]:
    name, rest = _split_game(ctx, text)
    return hosted(ctx, name), rest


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


def to_add(ctx: Context, text: str) -> tuple[Lobby, list[Seat]]:
    lobby, rest = _with_game(ctx, text)
    rest = _A_BOT.sub(lambda found: f"bot:{found[1]}" if found[1] else found[2], rest)
    guests, _ = read_guests(ctx, words_of(rest), lobby.seats)
    if not guests:
        raise Refusal(msg('Name a member, an address or "bot".'))
    lifecycle.with_guests(lobby, guests)
    return lobby, guests


@player_command(
    "add",
    msg("Ask people into a game that you opened, or seat a bot."),
    Group.FINDING,
    Role.HOST,
    Need.TOKEN,
    takes=Takes.NAMES,
    about=_game_in,
    arguments=msg("PLAYER... [to NAME]"),
    check=to_add,
    gives_way=True,
)
@gm_command(
    "add",
    msg("Ask people into an open game, or seat a bot."),
    Group.RUN,
    Param("text", "Such as 'Bob, bot to dunes'.", "text", "", "PLAYER... [to NAME]", True),
    check=to_add,
)
def add(ctx: Context, text: str) -> Notice | str:
    tx, (lobby, guests) = ctx.tx, to_add(ctx, text)
    for guest in (seat for seat in guests if seat.address):
        if ctx.caller.is_gm:
            enrol(tx, guest)
        elif not tx.store.tallies.allow(f"invited:{ctx.address}", tx.now, DAY, MOST_INVITED):
            raise Refusal(msg("You can invite {n} people a day.", n=MOST_INVITED))
    host = lifecycle.host_of(lobby) if lobby.creator == ctx.address else None
    lobby = lifecycle.add(tx, lobby, guests, host)
    names = [guest.name for guest in guests]
    return answer(ctx, lobby, msg("Added to {game}: {names}.", game=lobby.name, names=names))


def to_uninvite(ctx: Context, text: str) -> tuple[Lobby, Seat]:
    lobby, rest = _with_game(ctx, text)
    return lobby, lifecycle.removable(lobby, rest.strip("'\""))


@player_command(
    "uninvite",
    msg("Free the seat of a bot, or of a guest who has not answered."),
    Group.FINDING,
    Role.HOST,
    Need.TOKEN,
    takes=Takes.NAMES,
    about=_game_in,
    arguments=msg("PLAYER [from NAME]"),
    check=to_uninvite,
    gives_way=True,
)
@gm_command(
    "uninvite",
    msg("Free the seat of a bot, or of a guest who has not answered."),
    Group.RUN,
    Param("text", "Such as 'Bob from dunes'.", "text", "", "PLAYER [from NAME]", True),
    check=to_uninvite,
)
def uninvite(ctx: Context, text: str) -> Notice | str:
    lobby, seat = to_uninvite(ctx, text)
    done = msg("The seat of {name} is free again.", name=seat.name)
    return answer(ctx, lifecycle.uninvite(ctx.tx, lobby, seat), done)


@player_command(
    "shuffle",
    msg("Have an open game's seats drawn by lot."),
    Group.FINDING,
    Role.HOST,
    Need.TOKEN,
    takes=Takes.GAME,
    check=hosted,
    gives_way=True,
)
@gm_command(
    "shuffle",
    msg("Have an open game's seats drawn by lot."),
    Group.RUN,
    NAME._replace(required=False),
    check=hosted,
)
def shuffle(ctx: Context) -> Notice | str:
    return answer(ctx, lifecycle.shuffle(ctx.tx, hosted(ctx)))


def begins_a_tournament(ctx: Context) -> bool:
    return ctx.caller.is_gm and entering.named(ctx) is not None


def to_begin(ctx: Context) -> object:
    tournament = entering.named(ctx)
    return entering.to_begin(ctx, tournament) if tournament else _short_handed(ctx)


def _short_handed(ctx: Context) -> tuple[Lobby, object]:
    """The lobby, and its set-up for those who are there."""
    lobby = hosted(ctx)
    try:
        return lobby, setup_for(ctx, lobby.ruleset, len(lobby.present), lobby.options)
    except Refusal as error:
        cannot = plural(
            "{game} cannot start with {n} player.",
            "{game} cannot start with {n} players.",
            len(lobby.present),
            game=lobby.name,
        )
        way = msg('"add bot" fills a free seat.') if lobby.free else None
        raise Refusal(joined([cannot, error.message, way])) from None


@player_command(
    "begin",
    msg("Start an open game with those who are there."),
    Group.FINDING,
    Role.HOST,
    Need.TOKEN,
    takes=Takes.GAME,
    check=to_begin,
    yes_if=begins_a_tournament,
    gives_way=True,
)
@gm_command(
    "begin",
    msg("Start an open game with those who are there."),
    Group.RUN,
    NAME._replace(required=False),
    check=to_begin,
)
def begin(ctx: Context) -> Notice | str:
    if tournament := entering.named(ctx):
        return entering.begin(ctx, tournament)
    return answer(ctx, lifecycle.begin(ctx.tx, *_short_handed(ctx)))
