"""Starting and running a game."""

from typing import Annotated, Unpack

from pbem.commands.command import Checked, Group, Takes, gm_command
from pbem.commands.context import Context
from pbem.commands.params import (
    Game,
    NewName,
    Options,
    Param,
    Players,
    Ruleset,
    Text,
    TimingOptions,
)
from pbem.commands.terms import read_terms, ruleset_given, timing_of, unused_name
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
from pbem.members.membership import enrol, read_players
from pbem.rules import Illegal, Incomplete
from pbem.store.games import Listing
from pbem.text import names, times
from pbem.text.messages import joined, msg
from pbem.text.times import time_limit
from pbem.tournaments import entries
from pbem.tournaments.table import Tournaments


@gm_command("new", msg("Start a game, with the seats in the order given."), Group.RUN)
def new(
    ctx: Context,
    ruleset: Ruleset,
    name: NewName,
    players: Players,
    options: Options = (),
    seed: Annotated[
        str | None, Param("Decides the dice. Secret and random by default.", "--seed TEXT")
    ] = None,
    **timing: Unpack[TimingOptions],
) -> Checked[str]:
    unused_name(ctx)
    seats, pace = read_players(ctx, players), timing_of(ctx.tx.settings, timing)
    if seed is not None and (not seed or seed != names.one_line(seed) or len(seed) > 70):
        raise BadInput(msg("A seed is one line of 1 to 70 printable characters."))
    terms = read_terms(ctx, ruleset, len(seats), read_options(options), pace)
    yield None
    for seat in seats:
        enrol(ctx.tx, seat)
    title = ruleset_given(ruleset).title
    why = msg("The game master (GM) has given you a seat in a game of {title}.", title=title)
    start_game(ctx.tx, name, terms, seats, why, seed)
    return msg("Started {game}. Its first mails leave with the next pass.", game=name)


@gm_command("move", msg("Enter a turn for a player."), Group.RUN)
def move(
    ctx: Context,
    name: Game,
    player: Annotated[str, Param("Whose turn it is.", "--as PLAYER")],
    orders: Annotated[str, Param("Such as 'red f7, blue g8'.", is_text=True)],
) -> Checked[str]:
    match = ctx.match()
    seat, read = match.seat_named(player), match.read_orders(orders)
    play.check_turn_of(match, seat)
    yield None  # Whether the turn is legal is not told before, as that can show a hidden hand.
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


@gm_command("pause", msg("Stop a game's turns and its clock."), Group.RUN)
def pause(ctx: Context, name: Game) -> Checked[str]:
    if (match := ctx.running()).game.paused:
        raise Refusal(msg("The game {game} is already paused.", game=match.name))
    yield None
    text = msg("The GM paused the game. The clock stands still.")
    record(ctx.tx, match.changed(paused=True), Announced(text, topic=None))
    return msg("Paused {game}.", game=match.name)


@gm_command("resume", msg("Let a paused game go on."), Group.RUN)
def resume(ctx: Context, name: Game) -> Checked[str]:
    if not (match := ctx.running()).game.paused:
        raise Refusal(msg("The game {game} is not paused.", game=match.name))
    yield None
    text = msg("The GM resumed the game.")
    record(ctx.tx, match.changed(paused=False), Announced(text, topic=None))
    return msg("Resumed {game}.", game=match.name)


@gm_command("extend", msg("Give more time for the turn now running."), Group.RUN)
def extend(
    ctx: Context, name: Game, duration: Annotated[str, Param("Such as 2d.")]
) -> Checked[str]:
    tx, match, extra = ctx.tx, ctx.running(), times.seconds(duration)
    if clocks.deadline_for(tx, tx.listing(name)) is None:
        raise Refusal(msg("The game {game} has no deadline.", game=match.name))
    yield None
    clocks.extend(tx, match, extra)
    text = msg("The GM extended the deadline by {time}.", time=times.span(extra))
    record(tx, match, Announced(text))
    when = ctx.when(clocks.deadline_for(tx, tx.listing(name)) or 0)
    return msg("The deadline is now {when}.", when=when)


@gm_command("end", msg("End a game with no result, or call off an open one."), Group.RUN)
def end(ctx: Context, name: Game) -> Checked[str]:
    tx = ctx.tx
    tournament, lobby = Tournaments(tx.store).find(name), Lobbies(tx.store).find(name)
    game = entries.unfinished(tournament) if tournament else lobby or ctx.running()
    yield None
    if isinstance(game, Match):
        record(tx, game.changed(ended="gm", paused=False), Announced(msg("The GM ended the game.")))
        return msg("Ended {game}.", game=game.name)
    if isinstance(game, Lobby):
        lifecycle.close(tx, game, msg("The game will not start: the GM has called it off."))
    else:
        entries.call_off(tx, game)
    return msg("Called off {game}.", game=game.name)


LONGEST_ANNOUNCEMENT = 2000


@gm_command("announce", msg("Send the players a message."), Group.RUN, takes=Takes.MESSAGE)
def announce(ctx: Context, name: Game, text: Text) -> Checked[str]:
    match, text = ctx.match(), names.one_line(text)
    if not 0 < len(text) <= LONGEST_ANNOUNCEMENT:
        raise BadInput(msg("An announcement needs 1 to {n} characters.", n=LONGEST_ANNOUNCEMENT))
    yield None
    said = msg('The GM announces: "{text}"', text=text)
    record(ctx.tx, match, Announced(said, topic=msg("From the GM")))
    return msg("The players of {game} will be told.", game=match.name)


@gm_command("resend", msg("Mail every player the position again."), Group.RUN)
def resend(ctx: Context, name: Game) -> Checked[str]:
    match, store = ctx.match(), ctx.tx.store
    yield None
    for seat in match.game.seats:
        if seat.address:
            store.people.update(seat.address, bounced=False)
            store.alerts.clear(f"bounce:{seat.address}")
    record(ctx.tx, match, Announced(msg("The GM sent the position again."), topic=None))
    return msg("The players of {game} get the position again.", game=match.name)


@gm_command("timing", msg("Change a game's deadline, grace or timeout policy."), Group.RUN)
def timing(ctx: Context, name: Game, **given: Unpack[TimingOptions]) -> Checked[str]:
    tx, lobby = ctx.tx, Lobbies(ctx.tx.store).find(name)
    old = (lobby or ctx.running().game).timing
    if not any(given.values()):
        raise BadInput(joined([msg("Give --deadline, --grace or --on-timeout."), old.terms]))
    if (new := timing_of(old, given)) == old:
        raise Refusal(joined([msg("That is the game's timing already."), old.terms]))
    yield None
    terms = (new if lobby else ctx.match().changed(timing=new).timing).terms
    text = joined([msg("The GM changed the game's timing."), terms])
    if lobby:
        lifecycle.retime(tx, lobby, new, text)
    else:
        before = tx.listing(name)
        record(tx, ctx.match().changed(timing=new), Announced(text))
        if (limit := time_limit(new.deadline)) and limit >= (time_limit(old.deadline) or 0):
            _keep_extensions(ctx, before, limit)
    return joined([msg("The players of {game} will be told.", game=name), terms])


def _keep_extensions(ctx: Context, before: Listing, limit: float) -> None:
    """Give back the time that `extend` had added, since a change of timing restarts the clocks."""
    tx = ctx.tx
    for owed in tx.listing(before.name).owed:
        earlier = before.owed_by(owed.address)
        was = earlier and clocks.deadline_of(tx, earlier.clock)
        gain = (was or 0) - (clocks.deadline_of(tx, owed.clock) or 0)
        if gain > 0 and owed.clock.deadline is not None:
            clock = owed.clock.set(owed.clock.deadline + gain, limit)
            clocks.set_clock(tx, before.name, owed.seat, clock)
