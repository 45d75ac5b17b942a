"""Changing a game that waits for players. Its creator and the GM share these commands."""

import re

from pbem.commands.context import Context
from pbem.commands.files import setup_for
from pbem.commands.terms import read_guests, words_of
from pbem.engine.notes import Note
from pbem.errors import Refusal
from pbem.lobbies import changes, lifecycle, words
from pbem.lobbies.table import Lobby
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
    """The open game that is named or was answered, if the caller may change it."""
    tx, name = ctx.tx, name or ctx.game
    own = [each.name for each in tx.store.lobbies.all() if _may_host(ctx, each)]
    if not name or (own and tx.store.games.find(name)):
        which = msg("Name a game that waits for players: {games}.", games=own[:30])
        raise Refusal(which if own else msg("You have opened no game that waits for players."))
    if not _may_host(ctx, lobby := lifecycle.find(tx, name)):
        raise Refusal(msg("Only its creator or a GM can change {game}.", game=lobby.name))
    return lobby


def _may_host(ctx: Context, lobby: Lobby) -> bool:
    return ctx.caller.is_gm or lobby.creator == ctx.address


def _with_game(ctx: Context, text: str) -> tuple[Lobby, str]:
    """The game's name may come first, or last after "to" or "from". Also returns the rest."""
    if found := re.fullmatch(r"(?i)(.+) (?:to|from|zu|aus) ([\w-]+)", text):
        return hosted(ctx, found[2]), found[1]
    first, _, rest = text.partition(" ")
    if rest and (ctx.tx.store.lobbies.find(first) or ctx.caller.is_console):
        return hosted(ctx, first), rest
    return hosted(ctx), text


def answer(ctx: Context, lobby: Lobby, done: str | None = None) -> Note | str:
    """What was done, and how the game stands now."""
    subject = None
    if lifecycle.missing(lobby):
        state, subject = words.overview(lobby), msg("Waiting for players")
    elif ctx.tx.store.lobbies.find(lobby.name):
        state = msg("The game is full, but cannot start until the GM has mended its rules.")
    else:
        state = msg("The game {game} has started.", game=lobby.name)
    text = joined([done, state], "\n")
    return text if ctx.caller.is_console else Note(ctx.address, lobby.name, text, subject)


def to_add(ctx: Context, text: str) -> tuple[Lobby, list[Seat]]:
    lobby, rest = _with_game(ctx, text)
    rest = _A_BOT.sub(lambda found: f"bot:{found[1]}" if found[1] else found[2], rest)
    guests, _ = read_guests(ctx, words_of(rest), lobby.seats)
    if not guests:
        raise Refusal(msg('Name a member, an address or "bot".'))
    changes.with_guests(lobby, guests)
    return lobby, guests


def add(ctx: Context, text: str) -> Note | str:
    tx, (lobby, guests) = ctx.tx, to_add(ctx, text)
    for guest in (seat for seat in guests if seat.address):
        if ctx.caller.is_gm:
            enrol(tx, guest)
        elif not tx.store.tallies.allow(f"invited:{ctx.address}", tx.now, DAY, MOST_INVITED):
            raise Refusal(msg("You can invite {n} people a day.", n=MOST_INVITED))
    host = lifecycle.host_of(lobby) if lobby.creator == ctx.address else None
    lobby = changes.add(tx, lobby, guests, host)
    names = [guest.name for guest in guests]
    return answer(ctx, lobby, msg("Added to {game}: {names}.", game=lobby.name, names=names))


def to_uninvite(ctx: Context, text: str) -> tuple[Lobby, Seat]:
    lobby, rest = _with_game(ctx, text)
    return lobby, changes.removable(lobby, rest.strip("'\""))


def uninvite(ctx: Context, text: str) -> Note | str:
    lobby, seat = to_uninvite(ctx, text)
    done = msg("The seat of {name} is free again.", name=seat.name)
    return answer(ctx, changes.uninvite(ctx.tx, lobby, seat), done)


def shuffle(ctx: Context) -> Note | str:
    return answer(ctx, changes.shuffle(ctx.tx, hosted(ctx)))


def to_begin(ctx: Context) -> object:
    cup = ctx.tx.store.tournaments.find(ctx.game)
    return entering.to_begin(ctx, cup) if cup else _short_handed(ctx)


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


def begin(ctx: Context) -> Note | str:
    if cup := ctx.tx.store.tournaments.find(ctx.game):
        return entering.begin(ctx, cup)
    return answer(ctx, changes.begin(ctx.tx, *_short_handed(ctx)))


def begins_a_tournament(ctx: Context) -> bool:
    return ctx.caller.is_gm and ctx.tx.store.tournaments.find(ctx.game) is not None
