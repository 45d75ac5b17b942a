"""Starting and ending a game, and entering its turns."""

from collections.abc import Sequence
from typing import Annotated, Unpack

from pbem.commands.command import Checked, Group, gm_command
from pbem.commands.context import Context
from pbem.commands.params import (
    Game,
    NewName,
    Options,
    Param,
    Players,
    Ruleset,
    TimingOptions,
)
from pbem.commands.terms import read_terms, ruleset_given, timing_of, unused_name
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.games import start_game
from pbem.engine.notices import Notice
from pbem.engine.umpires import umpires_of
from pbem.errors import BadInput
from pbem.gm.looks import is_secret_from_gm, note_look
from pbem.lobbies import lifecycle
from pbem.lobbies.table import Lobbies, Lobby
from pbem.match import play
from pbem.match.match import Match
from pbem.match.options import read_options
from pbem.match.record import Seat
from pbem.members.membership import enrol, read_players, seat_named
from pbem.rules import Illegal, Incomplete, umpired
from pbem.text import names
from pbem.text.messages import joined, msg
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
    umpire: Annotated[
        str, Param("Of an umpired game. By default the GM.", "--umpire PLAYER", True)
    ] = "",
    **timing: Unpack[TimingOptions],
) -> Checked[str]:
    unused_name(ctx)
    seats, pace = read_players(ctx, players), timing_of(ctx.tx.settings, timing)
    if seed is not None and (not seed or seed != names.one_line(seed) or len(seed) > 70):
        raise BadInput(msg("A seed is one line of 1 to 70 printable characters."))
    terms = read_terms(ctx, ruleset, len(seats), read_options(options), pace)
    if umpire and ruleset.lower() != umpired.NAME:
        raise BadInput(msg('Only a game of the ruleset "umpired" has an umpire.'))
    judge = [umpire_named(ctx, umpire, seats)] if umpire else []
    yield None
    for seat in (*seats, *judge):
        enrol(ctx.tx, seat)
    title = ruleset_given(ruleset).title
    why = msg("The game master (GM) has given you a seat in a game of {title}.", title=title)
    match = start_game(ctx.tx, name, terms, seats, why, seed, judge[0].address if judge else None)
    done = msg("Started {game}. Its first mails leave with the next pass.", game=name)
    nobody = msg(
        'Nobody will be mailed its orders, as no GM is without a seat. Name someone with "umpire", '
        'or use "orders" and "report".'
    )
    return joined([done, nobody if match.is_umpired and not umpires_of(ctx.tx, match) else None])


def umpire_named(ctx: Context, text: str, seats: Sequence[Seat]) -> Seat:
    """The person who is to umpire these seats."""
    person = seat_named(ctx.tx, text, [])
    if person.bot or any(seat.address == person.address for seat in seats):
        raise BadInput(msg("The umpire must be a person who has no seat in the game."))
    return person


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


@gm_command(
    "end", msg("End a game with no result, or call off an open one."), Group.RUN, by_umpire=True
)
def end(ctx: Context, name: Game) -> Checked[str]:
    tx = ctx.tx
    tournament, lobby = Tournaments(tx.store).find(name), Lobbies(tx.store).find(name)
    game = entries.unfinished(tournament) if tournament else lobby or ctx.running()
    yield None
    if isinstance(game, Match):
        record(tx, game.ended_by("gm"), Announced(msg("The GM ended the game.")))
        return msg("Ended {game}.", game=game.name)
    if isinstance(game, Lobby):
        lifecycle.close(tx, game, msg("The game will not start: the GM has called it off."))
    else:
        entries.call_off(tx, game)
    return msg("Called off {game}.", game=game.name)


@gm_command("resend", msg("Mail every player the position again."), Group.RUN, by_umpire=True)
def resend(ctx: Context, name: Game) -> Checked[str]:
    match, store = ctx.match(), ctx.tx.store
    yield None
    for seat in match.game.seats:
        if seat.address:
            store.people.update(seat.address, bounced=False)
            store.alerts.clear(f"bounce:{seat.address}")
            if (
                seat.resigned is None
                and store.people.get(seat.address).wants(ctx.tx.settings.mail) == "daily"
            ):
                ctx.tx.notices.append(Notice(seat.address, match.name, is_urgent=True))
    record(ctx.tx, match, Announced(msg("The GM sent the position again."), topic=None))
    return msg("The players of {game} get the position again.", game=match.name)
