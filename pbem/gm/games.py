"""Starting and running a game."""

from pbem.commands.command import Group, Takes
from pbem.commands.context import Context
from pbem.commands.params import (
    NAME,
    NEW_NAME,
    OPTIONS,
    RULESET,
    TIMING,
    Param,
    rest_of_line,
    word,
)
from pbem.commands.registry import gm_command
from pbem.commands.terms import read_terms, timing_of, unused_name
from pbem.engine import clocks
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.games import start_game
from pbem.errors import BadInput, Refusal
from pbem.gm.looks import is_secret_from_gm, note_look
from pbem.lobbies import lifecycle
from pbem.lobbies.table import Lobbies, Lobby
from pbem.match import play
from pbem.match.match import Match
from pbem.match.options import read_options
from pbem.match.record import Seat
from pbem.members.membership import enrol, read_players
from pbem.rules import Illegal, Incomplete
from pbem.rules.registry import Unavailable
from pbem.text import names, times
from pbem.text.messages import joined, msg
from pbem.tournaments import entries
from pbem.tournaments.table import Tournament, Tournaments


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


@gm_command(
    "new",
    msg("Start a game, with the seats in the order given."),
    Group.RUN,
    RULESET,
    NEW_NAME,
    Param(
        "players",
        "A member's name, 'Ann <ann@example.org>' or bot. Once for each seat.",
        "options",
        "--player",
        "PLAYER",
        required=True,
    ),
    OPTIONS,
    Param("seed", "Decides the dice. Secret and random by default.", "option", "--seed", "TEXT"),
    *TIMING,
    check=read_new,
)
def new(
    ctx: Context, ruleset: str, players: list[str], options: list[str], **more: str | None
) -> str:
    terms, seats = read_new(ctx, ruleset, players, options, **more)
    for seat in seats:
        enrol(ctx.tx, seat)
    name = start_game(ctx.tx, ctx.game or "", terms, seats, more.get("seed")).name
    return msg("Started {game}. Its first mails leave with the next pass.", game=name)


def read_move(ctx: Context, player: str, orders: str) -> tuple[Match, int, list[str]]:
    """Read the game, seat and orders. Legality is not checked, as it can show a hidden hand."""
    match = ctx.match()
    seat, read = match.seat_named(player), match.read_orders(orders)
    play.check_turn_of(match, seat)
    return match, seat, read


@gm_command(
    "move",
    msg("Enter a turn for a player."),
    Group.RUN,
    NAME,
    Param("player", "Whose turn it is.", "option", "--as", "PLAYER", required=True),
    rest_of_line("orders", "Such as 'red f7, blue g8'."),
    check=read_move,
)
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


@gm_command("pause", msg("Stop a game's turns and its clock."), Group.RUN, NAME, check=to_pause)
def pause(ctx: Context) -> str:
    match, text = to_pause(ctx), msg("The GM paused the game. The clock stands still.")
    record(ctx.tx, match.changed(paused=True), Announced(text, topic=None))
    return msg("Paused {game}.", game=match.name)


def to_resume(ctx: Context) -> Match:
    if not (match := ctx.running()).game.paused:
        raise Refusal(msg("The game {game} is not paused.", game=match.name))
    return match


@gm_command("resume", msg("Let a paused game go on."), Group.RUN, NAME, check=to_resume)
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


@gm_command(
    "extend",
    msg("Give more time for the turn now running."),
    Group.RUN,
    NAME,
    word("duration", "Such as 2d."),
    check=extended,
)
def extend(ctx: Context, duration: str) -> str:
    tx, extra, match = ctx.tx, extended(ctx, duration), ctx.match()
    clocks.extend(tx, match, extra)
    text = msg("The GM extended the deadline by {time}.", time=times.span(extra))
    record(tx, match, Announced(text))
    when = ctx.when(clocks.deadline_for(tx, tx.listing(match.name)) or 0)
    return msg("The deadline is now {when}.", when=when)


def to_end(ctx: Context) -> Match | Lobby | Tournament:
    if tournament := Tournaments(ctx.tx.store).find(ctx.game):
        return entries.unfinished(tournament)
    return Lobbies(ctx.tx.store).find(ctx.game or "") or ctx.running()


@gm_command(
    "end", msg("End a game with no result, or call off an open one."), Group.RUN, NAME, check=to_end
)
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


LONGEST_ANNOUNCEMENT = 2000


def announcement(ctx: Context, text: str) -> tuple[Match, str]:
    match, text = ctx.match(), names.one_line(text)
    if not 0 < len(text) <= LONGEST_ANNOUNCEMENT:
        raise BadInput(msg("An announcement needs 1 to {n} characters.", n=LONGEST_ANNOUNCEMENT))
    return match, text


@gm_command(
    "announce",
    msg("Send the players a message."),
    Group.RUN,
    NAME,
    rest_of_line("text", "The message."),
    takes=Takes.MESSAGE,
    check=announcement,
)
def announce(ctx: Context, text: str) -> str:
    match, text = announcement(ctx, text)
    record(
        ctx.tx,
        match,
        Announced(msg('The GM announces: "{text}"', text=text), topic=msg("From the GM")),
    )
    return msg("The players of {game} will be told.", game=match.name)


def to_resend(ctx: Context) -> Match:
    return ctx.match()


@gm_command(
    "resend", msg("Mail every player the position again."), Group.RUN, NAME, check=to_resend
)
def resend(ctx: Context) -> str:
    match, store = to_resend(ctx), ctx.tx.store
    for seat in match.game.seats:
        if seat.address:
            store.people.update(seat.address, bounced=False)
            store.alerts.clear(f"bounce:{seat.address}")
    record(ctx.tx, match, Announced(msg("The GM sent the position again."), topic=None))
    return msg("The players of {game} get the position again.", game=match.name)
