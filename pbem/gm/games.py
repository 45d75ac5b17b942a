"""Starting and running a game."""

from pbem.commands.context import Context
from pbem.commands.terms import read_terms
from pbem.engine import clocks
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.games import name_is_taken, start_game
from pbem.errors import BadInput, Refusal
from pbem.gm.looks import is_secret_from_gm, note_look
from pbem.lobbies import lifecycle
from pbem.lobbies.table import Lobby
from pbem.match import play
from pbem.match.match import Match
from pbem.match.options import read_options, read_timing
from pbem.match.record import Seat, Timing
from pbem.members.membership import enrol, seat_named
from pbem.rules import Illegal, Incomplete
from pbem.rules.registry import Unavailable
from pbem.text import names, times
from pbem.text.messages import joined, msg
from pbem.tournaments import entries
from pbem.tournaments.table import Tournament


def unused_name(ctx: Context) -> str:
    if name_is_taken(ctx.tx, name := names.game_name(ctx.game or "")):
        raise Refusal(msg("There already is a game, or a game file, called {game}.", game=name))
    return name


def read_players(ctx: Context, players: list[str]) -> list[Seat]:
    seats: list[Seat] = []
    for text in players:
        seats.append(seat_named(ctx.tx, text, seats))
    return seats


def timing_of(
    ctx: Context, deadline: str | None, grace: str | None, on_timeout: str | None
) -> Timing:
    usual = ctx.tx.settings
    return read_timing(
        deadline or usual.deadline, grace or usual.grace, on_timeout or usual.on_timeout
    )


def read_new(
    ctx: Context,
    ruleset: str,
    players: list[str],
    options: list[str],
    seed: str | None = None,
    deadline: str | None = None,
    grace: str | None = None,
    on_timeout: str | None = None,
) -> tuple[play.Terms, list[Seat]]:
    unused_name(ctx)
    seats, timing = read_players(ctx, players), timing_of(ctx, deadline, grace, on_timeout)
    if seed is not None and (not seed or seed != names.one_line(seed) or len(seed) > 70):
        raise BadInput(msg("A seed is one line of 1 to 70 printable characters."))
    try:
        return read_terms(ctx, ruleset, len(seats), read_options(options), timing), seats
    except Unavailable as error:
        raise BadInput(error.message) from None


def new(
    ctx: Context, ruleset: str, players: list[str], options: list[str], **more: str | None
) -> str:
    terms, seats = read_new(ctx, ruleset, players, options, **more)
    for seat in seats:
        enrol(ctx.tx, seat)
    name = start_game(ctx.tx, ctx.game or "", terms, seats, more.get("seed")).name
    return msg("Started {game}. Its first mails leave with the next pass.", game=name)


def read_move(ctx: Context, player: str, orders: str) -> tuple[Match, int, list[str]]:
    """Whether the turn is legal is left out, since that can depend on a hidden hand."""
    match = ctx.match()
    seat, read = match.seat_named(player), match.read_orders(orders)
    play.check_turn_of(match, seat)
    return match, seat, read


def move(ctx: Context, player: str, orders: str) -> str:
    match, seat, read = read_move(ctx, player, orders)
    try:
        played = play.play(match, seat, read, "gm", ctx.tx.occasion)
    except (Illegal, Incomplete) as error:
        if ctx.caller.is_console or not is_secret_from_gm(ctx, match, [seat]):
            raise
        note_look(ctx, match, [seat])  # The refusal tells a rival something about that hand.
        return joined([msg("Nothing was played."), error.message])
    is_sealed_anew = played.turn == match.turn  # The log will tell only when the round ends.
    told = Announced(msg("The GM entered sealed orders for {name}.", name=match.names[seat]))
    record(ctx.tx, played.with_seat(seat, missed=0), *[told] * is_sealed_anew)
    given = {"name": match.names[seat], "orders": ", ".join(play.settled(match, seat, read))}
    if match.is_sealed:
        return msg("Sealed for {name}: {orders}", **given)
    return msg("Turn {turn}, {name}: {orders}", turn=played.turn, **given)


def to_pause(ctx: Context) -> Match:
    if (match := ctx.running()).game.paused:
        raise Refusal(msg("The game {game} is already paused.", game=match.name))
    return match


def pause(ctx: Context) -> str:
    match, text = to_pause(ctx), msg("The GM paused the game. The clock stands still.")
    record(ctx.tx, match.changed(paused=True), Announced(text, topic=None))
    return msg("Paused {game}.", game=match.name)


def to_resume(ctx: Context) -> Match:
    if not (match := ctx.running()).game.paused:
        raise Refusal(msg("The game {game} is not paused.", game=match.name))
    return match


def resume(ctx: Context) -> str:
    match = to_resume(ctx)
    record(
        ctx.tx, match.changed(paused=False), Announced(msg("The GM resumed the game."), topic=None)
    )
    return msg("Resumed {game}.", game=match.name)


def extended(ctx: Context, duration: str) -> float:
    """The time to add."""
    match, extra = ctx.running(), times.seconds(duration)
    if clocks.deadline_for(ctx.tx, ctx.tx.listing(match.name)) is None:
        raise Refusal(msg("The game {game} has no deadline.", game=match.name))
    return extra


def extend(ctx: Context, duration: str) -> str:
    tx, extra, match = ctx.tx, extended(ctx, duration), ctx.match()
    clocks.extend(tx, match, extra)
    text = msg("The GM extended the deadline by {time}.", time=times.span(extra))
    record(tx, match, Announced(text))
    when = ctx.when(clocks.deadline_for(tx, tx.listing(match.name)) or 0)
    return msg("The deadline is now {when}.", when=when)


def to_end(ctx: Context) -> Match | Lobby | Tournament:
    if cup := ctx.tx.store.tournaments.find(ctx.game):
        return entries.unfinished(cup)
    return ctx.tx.store.lobbies.find(ctx.game or "") or ctx.running()


def end(ctx: Context) -> str:
    if isinstance(game := to_end(ctx), Tournament):
        entries.call_off(ctx.tx, game)
        return msg("Called off {game}.", game=game.name)
    if isinstance(game, Lobby):
        lifecycle.close(ctx.tx, game, msg("The game will not start: the GM has called it off."))
        return msg("Called off {game}.", game=game.name)
    match = game.changed(ended="gm", paused=False)
    record(ctx.tx, match, Announced(msg("The GM ended the game.")))
    return msg("Ended {game}.", game=match.name)
