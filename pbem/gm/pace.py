"""Pausing, timing and announcing, for one game or for a whole tournament."""

from typing import Annotated, Unpack

from msgspec.structs import replace

from pbem.commands.command import Checked, Group, Takes, gm_command
from pbem.commands.context import Context
from pbem.commands.params import Game, Param, Text, TimingOptions
from pbem.commands.terms import timing_of
from pbem.engine import clocks, doubts
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.games import open_game
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.errors import BadInput, Refusal
from pbem.lobbies import lifecycle
from pbem.lobbies.table import Lobbies
from pbem.lobbies.words import tell_seated
from pbem.match.match import Match
from pbem.match.record import timing_in
from pbem.text.messages import joined, msg, plural
from pbem.text.names import one_line
from pbem.text.times import seconds, span, time_limit
from pbem.tournaments import entries, words
from pbem.tournaments.table import Tournament, Tournaments

LONGEST_ANNOUNCEMENT = 2000
GameOrTournament = Annotated[str, Param("The game or tournament.")]


def _running(ctx: Context, name: str) -> tuple[Tournament | None, list[Match]]:
    """The tournament of this name and its running games, or else just the game."""
    if (tournament := Tournaments(ctx.tx.store).find(name)) is None:
        return None, [ctx.running()]
    fixtures = entries.unfinished(tournament).fixtures
    names = filter(ctx.tx.store.games.find, (each.game for each in fixtures if not each.result))
    games = (open_game(ctx.tx, name) for name in names)
    return tournament, [match for match in games if not match.over]


def _publish(
    tx: Transaction, tournament: Tournament | None, games: list[Match], news: Announced
) -> None:
    """Record the changed games. In a tournament, each person gets one mail for all of theirs."""
    for match in games:
        if tournament is None:
            record(tx, match, news)
        else:
            record(tx, match.with_act(tx.occasion.at, news.text))
    if tournament:
        Tournaments(tx.store).put(tournament)
        seats = [tournament.entrants[index].seat for index in tournament.staying]
        seats += [seat for match in games for seat in match.game.seats if seat.resigned is None]
        readers = [*(seat.address for seat in seats), *(w for m in games for w in m.game.watchers)]
        text = joined([words.heading(tournament), news.text], "\n")
        for address in filter(None, dict.fromkeys(readers)):
            tx.tell(address, tournament.name, text, msg("From the GM"))


@gm_command(
    "pause", msg("Stop a game's turns and its clock, or a tournament's."), Group.RUN, by_umpire=True
)
def pause(ctx: Context, name: GameOrTournament) -> Checked[str]:
    tournament, games = _running(ctx, name)
    games, text = (
        [match for match in games if not match.game.paused],
        msg("The GM paused the game. The clock stands still."),
    )
    if not games and (tournament is None or tournament.paused is not None):
        raise Refusal(msg("The game {game} is already paused.", game=name))
    yield None
    if tournament:
        names = dict.fromkeys((*(tournament.paused or ()), *(match.name for match in games)))
        tournament = replace(tournament, paused=tuple(names))
        text = msg("The GM paused the tournament. Its clocks stand still.")
    paused = [match.changed(paused=True) for match in games]
    _publish(ctx.tx, tournament, paused, Announced(text, topic=None))
    return msg("Paused {game}.", game=name)


@gm_command("resume", msg("Let a paused game or tournament go on."), Group.RUN, by_umpire=True)
def resume(ctx: Context, name: GameOrTournament) -> Checked[str]:
    """A game that was paused before its tournament was stays so."""
    tournament, games = _running(ctx, name)
    paused, text = [match for match in games if match.game.paused], msg("The GM resumed the game.")
    if not (tournament.paused is not None if tournament else paused):
        raise Refusal(msg("The game {game} is not paused.", game=name))
    yield None
    others = [m.name for m in paused if tournament and m.name not in (tournament.paused or ())]
    if tournament:
        tournament, text = replace(tournament, paused=None), msg("The GM resumed the tournament.")
    games = [match.changed(paused=False) for match in paused if match.name not in others]
    _publish(ctx.tx, tournament, games, Announced(text, topic=None))
    rest = msg("These were paused by themselves, and stay so: {games}.", games=others)
    return joined([msg("Resumed {game}.", game=name), rest if others else None])


@gm_command("extend", msg("Give more time for the turns now running."), Group.RUN, by_umpire=True)
def extend(
    ctx: Context, name: GameOrTournament, duration: Annotated[str, Param("Such as 2d.")]
) -> Checked[str]:
    tx, (tournament, games), extra = ctx.tx, _running(ctx, name), seconds(duration)
    if not (games := [match for match in games if clocks.deadline_for(tx, tx.listing(match.name))]):
        raise Refusal(msg("The game {game} has no deadline.", game=name))
    yield None
    text = msg("The GM extended the deadline by {time}.", time=span(extra))
    _publish(tx, tournament, [clocks.extend(tx, match, extra) for match in games], Announced(text))
    if tournament:
        return plural("Extended {n} game.", "Extended {n} games.", len(games))
    when = ctx.when(clocks.deadline_for(tx, tx.listing(name)) or 0)
    return msg("The deadline is now {when}.", when=when)


@gm_command("timeout", msg("Agree that a late player's time has run out."), Group.RUN)
def timeout(ctx: Context, name: Game) -> Checked[str]:
    match = ctx.running()
    late = [owed for owed in ctx.tx.listing(match.name).owed if owed.clock.stage == "doubted"]
    if match.game.paused:
        raise Refusal(msg("The game is paused."))
    if not late:
        raise Refusal(msg("No timeout in {game} waits for you.", game=name))
    text = msg(
        "The next pass applies the rule for late players to {names}.",
        names=[owed.name for owed in late],
    )
    yield text
    doubts.confirm(ctx.tx, match.name, late)
    return text


@gm_command(
    "timing", msg("Change the deadline, bank, grace or timeout policy."), Group.RUN, by_umpire=True
)
def timing(ctx: Context, name: GameOrTournament, **given: Unpack[TimingOptions]) -> Checked[str]:
    tx, lobby = ctx.tx, Lobbies(ctx.tx.store).find(name)
    tournament, games = (None, []) if lobby else _running(ctx, name)
    old = (lobby or tournament or games[0].game).timing
    if not any(given.values()):
        ways = msg("Give --deadline, --bank, --increment, --grace or --on-timeout.")
        raise BadInput(joined([ways, old.terms]))
    new, changes = timing_of(old, given), [timing_of(m.game.timing, given) for m in games]
    changed = [
        m.changed(timing=t) for m, t in zip(games, changes, strict=True) if t != m.game.timing
    ]
    if new == old and not changed:
        raise Refusal(joined([msg("That is the game's timing already."), old.terms]))
    yield None
    about = lobby or tournament
    terms = (timing_in(about.ruleset, new) if about else changed[0].timing).terms
    text = joined([msg("The GM changed the game's timing."), terms])
    if lobby:
        lifecycle.retime(tx, lobby, new, text)
    for match in changed:
        _retime(tx, match, joined([msg("The GM changed the game's timing."), match.timing.terms]))
    if tournament:
        Tournaments(tx.store).put(tournament := replace(tournament, timing=new))
        for index in (i for i in tournament.staying if not tournament.running_games(i)):
            words.tell(tx, tournament, index, text, msg("From the GM"))
    return joined([msg("The players of {game} will be told.", game=name), terms])


def _retime(tx: Transaction, match: Match, text: str) -> None:
    """Record the new timing. That restarts the clocks, so give back what `extend` had added."""
    before, old = tx.listing(match.name), open_game(tx, match.name).game.timing
    for number in match.movers:  # The deadline for which a round was to wait is gone.
        match = match.with_seat(number, waits=False)
    record(tx, match, Announced(text))
    limit = time_limit(match.game.timing.deadline)
    if match.game.timing.bank or old.bank or not limit or limit < (time_limit(old.deadline) or 0):
        return
    for owed in tx.listing(match.name).owed:
        earlier = before.owed_by(owed.address)
        was = earlier and clocks.deadline_of(tx, earlier.clock)
        gain = (was or 0) - (clocks.deadline_of(tx, owed.clock) or 0)
        if gain > 0 and owed.clock.deadline is not None:
            clock = owed.clock.set(owed.clock.deadline + gain, limit)
            clocks.set_clock(tx, match.name, owed.seat, clock)


@gm_command(
    "announce", msg("Send the players a message."), Group.RUN, takes=Takes.MESSAGE, by_umpire=True
)
def announce(ctx: Context, name: GameOrTournament, text: Text) -> Checked[str]:
    tx, written, text = ctx.tx, text.strip("\n"), one_line(text)
    tournament, lobby = Tournaments(tx.store).find(name), Lobbies(tx.store).find(name)
    has_games = tournament is not None and tournament.state == "running"
    games = _running(ctx, name)[1] if has_games else [] if tournament or lobby else [ctx.match()]
    if not 0 < len(text) <= LONGEST_ANNOUNCEMENT:
        raise BadInput(msg("An announcement needs 1 to {n} characters.", n=LONGEST_ANNOUNCEMENT))
    yield None
    news = Announced(msg('The GM announces: "{text}"', text=text), topic=msg("From the GM"))
    if lobby:
        tell_seated(tx, lobby, news.text, msg("From the GM"))
    for match in (each for each in games if each.is_umpired and "\n" in written):
        readers = [seat.address for seat in match.game.seats if seat.address and seat.present]
        tx.notices += [Notice(address, match.name, block=written) for address in readers]
    _publish(tx, tournament, games, news)
    return msg("The players of {game} will be told.", game=name)
