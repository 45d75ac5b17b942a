"""What a tournament tells its entrants. It names people, and never shows an address."""

from collections.abc import Collection

from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.match.record import as_words, timing_in
from pbem.members.membership import may_join, roster
from pbem.rules.registry import working_rulesets
from pbem.store.questions import Question
from pbem.text.messages import joined, msg, plural
from pbem.tournaments import crosstable
from pbem.tournaments.standings import Standing, figure, standings, winners
from pbem.tournaments.table import Fixture, Round, Tournament

FORMATS = {"league": msg("league"), "swiss": msg("Swiss system"), "knockout": msg("knockout")}
_MOST_ROWS = 16  # In a mail that nobody asked for.


def kind(tournament: Tournament) -> str:
    rules = working_rulesets().get(tournament.ruleset)
    return msg(
        "{title}, {format}, tables of {n}",
        title=rules.title if rules else tournament.ruleset,
        format=FORMATS[tournament.format],
        n=tournament.table,
    )


def stage(tournament: Tournament) -> str:
    if tournament.state == "open":
        return plural("open, with {n} entrant", "open, with {n} entrants", len(tournament.entrants))
    if tournament.state != "running":
        return msg("over") if tournament.state == "over" else msg("called off")
    if tournament.paused is not None:
        return msg("paused")
    if tournament.at_once:
        return msg("all games at once")
    if tournament.length:
        return msg(
            "round {round} of {rounds}", round=len(tournament.rounds), rounds=tournament.length
        )
    return msg("round {round}", round=len(tournament.rounds))


def heading(tournament: Tournament) -> str:
    return msg(
        "TOURNAMENT {name}: {stage} ({kind})",
        name=tournament.name,
        stage=stage(tournament),
        kind=kind(tournament),
    )


def verdict(tournament: Tournament, table: list[Standing]) -> str | None:
    if not (names := winners(tournament, table)):
        return None
    if len(names) == 1:
        return msg("{name} has won the tournament.", name=names[0])
    return msg("These players share the tournament's first place: {names}.", names=names)


def remark(row: Standing) -> str | None:
    if row.left:
        return msg("withdrawn")
    return msg("out in round {round}", round=row.out_in) if row.out_in else None


def _line(row: Standing, table: list[Standing]) -> str:
    one = 0 < row.points <= 1
    line = msg(
        "No. {place}, {name}: {points} from {games}",
        place=row.place,
        name=row.name,
        points=msg("{figure} point", figure=figure(row.points))
        if one
        else msg("{figure} points", figure=figure(row.points)),
        games=plural("{n} game", "{n} games", row.played),
    )
    is_decisive = any(o.points == row.points and o.tiebreak != row.tiebreak for o in table)
    tiebreak = msg("tie-break {figure}", figure=figure(row.tiebreak)) if is_decisive else None
    return joined([line, tiebreak, remark(row)], ", ")


def excerpt(tournament: Tournament, table: list[Standing], reader: int | None) -> str:
    """The top of the table, and the reader's own line."""
    shown = [row for n, row in enumerate(table) if n < _MOST_ROWS or row.entrant == reader]
    more = msg('For the whole table, reply "standings {name}".', name=tournament.name)
    return joined(
        [*(_line(row, table) for row in shown), more if len(shown) < len(table) else None], "\n"
    )


def outcome(tournament: Tournament, fixture: Fixture) -> str:
    """A game's players, with their places once it has a result."""
    result, names = fixture.result, tournament.names(fixture.players)
    if result is None or result.kind == "none":
        state = msg("no result") if result or tournament.state == "off" else msg("running")
        return msg("{names} ({state})", names=names, state=state)
    ranked = sorted(zip(result.places, names, strict=False))
    if ranked[0][0] == ranked[-1][0]:
        return msg("{names} ({state})", names=names, state=msg("a tie"))
    if len(ranked) == 2:
        return msg("{winner} beat {loser}", winner=ranked[0][1], loser=ranked[1][1])
    return ", ".join(f"{place}. {name}" for place, name in ranked)


def idle(tournament: Tournament, played: Round) -> str | None:
    names = tournament.names(played.byes + played.walkovers)
    return msg("Without a game in this round: {names}.", names=names) if names else None


def entered(tournament: Tournament) -> str:
    text = msg(
        "You are entered. You get a mail when the GM starts the tournament. To withdraw, reply "
        '"leave {name}".',
        name=tournament.name,
    )
    if tournament.state != "open":
        text = msg(
            "The GM has entered you late. Each game comes in a mail of its own. To withdraw, reply "
            '"leave {name}".',
            name=tournament.name,
        )
    return joined([heading(tournament), text, _pace(tournament)], "\n")


def advertise(tx: Transaction, tournament: Tournament) -> None:
    """Tell the other members that the tournament takes entries."""
    ask = msg('To enter, reply "yes". If you do not want to, there is nothing to do.')
    offer = joined([heading(tournament), _pace(tournament), ask], "\n")
    question = Question((f"join {tournament.name}",), text=as_words(offer))
    subject = msg("A tournament is open for entries")
    for person in roster(tx):
        if tournament.index_of(person.address) is None and may_join(tx, person.address):
            tx.notices.append(Notice(person.address, tournament.name, offer, subject, question))


def games(tournament: Tournament) -> list[str | None]:
    """A line for each game of the latest round, and for any earlier one that runs again."""
    latest = tournament.rounds[-1] if tournament.rounds else Round(())
    lines = [
        joined([each.game, outcome(tournament, each)], ": ")
        for each in tournament.fixtures
        if (each in latest.fixtures and not tournament.at_once) or each.result is None
    ]
    late = msg("The next games have not started yet.") if tournament.is_stalled else None
    return [*lines, None if tournament.at_once else idle(tournament, latest), late]


def report(tournament: Tournament) -> str:
    """The answer to `standings`."""
    if tournament.state == "open":
        names = tournament.names(tournament.staying)
        listed = msg("Entrants: {names}.", names=names) if names else None
        how = msg('To enter, write "join {name}".', name=tournament.name)
        return joined([heading(tournament), _pace(tournament), listed, how], "\n")
    table = standings(tournament)
    parts = (
        [heading(tournament), verdict(tournament, table)],
        [*(_line(row, table) for row in table)],
        games(tournament),
    )
    return joined((joined(part, "\n") for part in parts), "\n\n")


def tell_all(tx: Transaction, tournament: Tournament, text: str, subject: str) -> None:
    for index in tournament.staying:
        tell(tx, tournament, index, text, subject)


def tell(
    tx: Transaction, tournament: Tournament, index: int, text: str, subject: str, block: str = ""
) -> None:
    """Tell an entrant, in the mail of their game that has just ended, or else in a new one."""
    if not (address := tournament.entrants[index].seat.address):
        return
    changed = (tx.games[name.lower()].match for name, _ in tx.events)
    ours = {fixture.game for fixture in tournament.fixtures if index in fixture.players}
    ended = [m.name for m in changed if m.name in ours and m.over and m.seat_of(address)]
    game, heading = (ended[-1], None) if ended else (tournament.name, subject)
    tx.notices.append(Notice(address, game, text, heading, block=block))


def round_began(tx: Transaction, tournament: Tournament) -> None:
    """Tell those in this round or the last that a round has begun, with the standings so far."""
    number, latest, table = len(tournament.rounds), tournament.rounds[-1], standings(tournament)
    games = {index: fixture.game for fixture in latest.fixtures for index in fixture.players}
    how = msg('To drop out of the tournament, reply "leave {name}".', name=tournament.name)
    for row in table:
        address = tournament.entrants[row.entrant].seat.address
        if not address or row.left or row.out_in not in (None, number - 1, number):
            continue
        body = excerpt(tournament, table, row.entrant) if number > 1 else how
        idle = None if tournament.at_once else _why_idle(row, latest, number, games)
        text = joined([heading(tournament), idle, body], "\n")
        if row.entrant in games:
            tx.tell(address, games[row.entrant], text)
        elif not tournament.at_once:
            tell(tx, tournament, row.entrant, text, msg("Round {round} has begun", round=number))


def _why_idle(row: Standing, latest: Round, number: int, playing: Collection[int]) -> str | None:
    if row.entrant in latest.walkovers:
        return msg("Your opponent has withdrawn, so you get this round's point without a game.")
    if row.entrant in latest.byes and row.entrant not in playing:
        return msg("You have a bye, so you have no game in this round.")
    if row.out_in == number - 1:
        return msg("You are out of the tournament. You will get its final table.")
    return None


def replay_began(tx: Transaction, tournament: Tournament, replay: Fixture) -> None:
    text = msg(
        "The game {game} had no single winner, so this one decides who goes on. If it has none "
        "either, the best seed among those who tie goes on: {name} is the best seed here.",
        game=replay.replays or "",
        name=tournament.names([min(replay.players)])[0],
    )
    for index in replay.players:
        if address := tournament.entrants[index].seat.address:
            tx.tell(address, replay.game, joined([heading(tournament), text], "\n"))


def ended(tx: Transaction, tournament: Tournament) -> None:
    table, subject = standings(tournament), msg("Final standings")
    block = crosstable.as_text(tournament) if len(table) <= _MOST_ROWS else ""

    def text(reader: int | None) -> str:
        lines = [
            heading(tournament),
            verdict(tournament, table),
            excerpt(tournament, table, reader),
        ]
        return joined(lines, "\n")

    for index in tournament.staying:
        tell(tx, tournament, index, text(index), subject, block)
    for gm in tx.settings.gms:
        if tournament.index_of(gm) is None:
            tx.notices.append(Notice(gm, tournament.name, text(None), subject, block=block))


def _pace(tournament: Tournament) -> str:
    return timing_in(tournament.ruleset, tournament.timing).terms
