"""Opening, joining and leaving games."""

import re

from pbem.club import lobbies
from pbem.club.members import check_may_join
from pbem.commands.context import Context
from pbem.commands.files import names_a_file, setup_for
from pbem.engine.changes import record
from pbem.engine.notes import Note
from pbem.errors import Refusal
from pbem.game import options
from pbem.game.match import Match
from pbem.game.play import Terms
from pbem.game.record import Seat
from pbem.rules.registry import ruleset
from pbem.store.lobbies import Lobby
from pbem.text import names
from pbem.text.messages import msg, plural


def gm_names_a_file(ctx: Context, text: str) -> bool:
    return ctx.caller.is_gm and names_a_file(text)


def draft(ctx: Context, text: str) -> Lobby:
    tx, settings = ctx.tx, ctx.tx.settings
    check_may_join(tx, ctx.address)
    first, *words = (word.strip(",<>") for word in text.split())
    rules = ruleset(first)
    seats, pairs, name = _sort_words(ctx, words)
    chosen = options.read_options(pairs)
    size = chosen.pop("players", str(max(len(seats), rules.players[0])))
    if not re.fullmatch("[0-9]{1,3}", size) or int(size) < len(seats):
        raise Refusal(msg("players must be a number, and at least {n}.", n=len(seats)))
    timing = options.read_timing(
        *(chosen.pop(key, getattr(settings, key)) for key in ("deadline", "grace", "on_timeout"))
    )
    terms = Terms(first, chosen, setup_for(ctx, first, int(size), chosen), timing)
    name = names.game_name(name) if name else lobbies.unused_name(tx, first.lower())
    return lobbies.draft(tx, name, ctx.address, terms, seats, int(size))


def _sort_words(ctx: Context, words: list[str]) -> tuple[list[Seat], list[str], str | None]:
    """The seats, the options and the game's name."""
    seats, pairs, given_names = [lobbies.seat_for(ctx.tx, ctx.address, [])], [], []
    for word in filter(None, words):
        if "=" in word:
            pairs.append(word)
        elif word.lower() == "bot":
            seats.append(options.read_seat(word, seats))
        elif "@" in word:
            seats.append(lobbies.seat_for(ctx.tx, names.address(word), seats))
        elif word.lower() not in ("with", "and"):
            given_names.append(word)
    if fault := options.clash(seats):
        raise Refusal(fault)
    if len(given_names) > 1:
        raise Refusal(msg('A game has one name, but "{word}" is a second.', word=given_names[1]))
    return seats, pairs, next(iter(given_names), None)


def create(ctx: Context, text: str) -> Note:
    return _seated(ctx, lobbies.open_lobby(ctx.tx, draft(ctx, text)))


def finished(ctx: Context) -> Match:
    if not (match := ctx.match()).over:
        raise Refusal(msg("This game is not over yet."))
    check_may_join(ctx.tx, ctx.address)
    return match


def rematch(ctx: Context) -> Note:
    tx, game = ctx.tx, finished(ctx).game
    for lobby in tx.store.lobbies.all():
        if lobby.rematch_of == game.name:
            return _seated(ctx, lobbies.join(tx, lobby, ctx.address))
    seats = [Seat(seat.name, seat.address, seat.bot) for seat in (*game.seats[1:], game.seats[0])]
    name = lobbies.unused_name(tx, re.sub(r"-\d+$", "", game.name))
    terms = Terms(game.ruleset, game.options, game.setup, game.timing)
    lobby = lobbies.draft(tx, name, ctx.address, terms, seats, len(seats), rematch_of=game.name)
    return _seated(ctx, lobbies.open_lobby(tx, lobby))


def to_join(ctx: Context) -> Lobby:
    lobby = lobbies.find(ctx.tx, ctx.game or "")
    check_may_join(ctx.tx, ctx.address)
    lobbies.with_player(ctx.tx, lobby, ctx.address)
    return lobby


def join(ctx: Context) -> Note:
    return _seated(ctx, lobbies.join(ctx.tx, to_join(ctx), ctx.address))


def _seated(ctx: Context, lobby: Lobby) -> Note:
    if not (missing := lobbies.missing(lobby)):
        if ctx.tx.store.lobbies.find(lobby.name):
            wait = msg("The game is full, but cannot start until the GM has mended its rules.")
            return Note(ctx.address, lobby.name, wait)
        return Note(ctx.address, lobby.name, msg("The game is full, and has started."))
    text = plural(
        'You have a seat in {game}, which waits for {n} more player. They can write "join {game}".',
        "You have a seat in {game}, which waits for {n} more players. They can write "
        '"join {game}".',
        missing,
        game=lobby.name,
    )
    return Note(ctx.address, lobby.name, text, msg("Waiting for players"))


def to_leave(ctx: Context) -> Match | Lobby:
    if not ctx.tx.store.games.find(ctx.game or ""):
        lobbies.seat_of(lobby := lobbies.find(ctx.tx, ctx.game or ""), ctx.address)
        return lobby
    if ctx.address not in (match := ctx.match()).game.watchers:
        raise Refusal(msg('You are not watching that game. A player leaves one with "resign".'))
    return match


def leave(ctx: Context) -> str:
    if isinstance(left := to_leave(ctx), Lobby):
        lobbies.leave(ctx.tx, left, ctx.address)
        return msg("You have left {game}.", game=left.name)
    watchers = tuple(other for other in left.game.watchers if other != ctx.address)
    record(ctx.tx, left.changed(watchers=watchers))
    return msg("You no longer get this game's mail.")
