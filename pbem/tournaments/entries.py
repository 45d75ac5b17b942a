"""Changing a tournament: adding and withdrawing entrants, starting it and calling it off."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.games import open_game, open_unless_held
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal, Unwelcome
from pbem.match.record import Seat
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of
from pbem.tournaments import words
from pbem.tournaments.follow import with_entrant, with_results
from pbem.tournaments.rounds import advance, alert_key, step, with_games
from pbem.tournaments.schedule import MOST_ENTRANTS, catching_up, free_names, laps, length_of
from pbem.tournaments.table import Entrant, Fixture, Tournament, Tournaments


def find(tx: Transaction, name: str) -> Tournament:
    if tournament := Tournaments(tx.store).find(name):
        return tournament
    raise Refusal(not_one_of("tournament", name, Tournaments(tx.store).names()))


def unfinished(tournament: Tournament) -> Tournament:
    if tournament.state in ("over", "off"):
        raise Unwelcome(msg("That tournament is over."))
    return tournament


def entered(tournament: Tournament, seat: Seat) -> Tournament:
    """The tournament as it would be with one more entrant, who may be late."""
    if seat.address and any(each.seat.address == seat.address for each in tournament.entrants):
        raise Refusal(
            msg("{player} has an entry in {name} already.", player=seat.name, name=tournament.name)
        )
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise Unwelcome(msg("A tournament can have {n} entrants.", n=MOST_ENTRANTS))
    since = 0 if unfinished(tournament).state == "open" else _first_round_of_latecomer(tournament)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(seat, since=since)))


def _first_round_of_latecomer(tournament: Tournament) -> int:
    number = len(tournament.rounds)
    if tournament.format == "knockout":
        raise Refusal(msg("A knockout takes no entries once it has started."))
    if (tournament.format, tournament.table) == ("league", 2):
        if laps(tournament) % 1:
            raise Refusal(msg("A league takes late entries only if all pairs meet equally often."))
        return number
    if number == tournament.length:
        raise Refusal(msg("The last round has already started."))
    return number + 1


def admit(tx: Transaction, tournament: Tournament, newcomers: Sequence[int]) -> Tournament:
    """Store entries that `entered` has made, and start the games that latecomers have at once."""
    for index in newcomers:
        words.tell(tx, tournament, index, words.entered(tournament), msg("You are entered"))
    number = len(tournament.rounds)
    tables, walkovers = catching_up(tournament, number, newcomers)
    if tables or walkovers:
        fixtures = list(map(Fixture, free_names(tournament, number), tables))
        tournament = with_games(tx, tournament.with_fixtures(walkovers=walkovers), fixtures)
    return advance(tx, tournament)


def begin(tx: Transaction, tournament: Tournament) -> Tournament:
    """Start round 1. Unlike `advance`, it raises if that fails, so that the caller hears why."""
    return advance(tx, step(tx, replace(tournament, length=length_of(tournament), state="running")))


def withdraw(tx: Transaction, tournament: Tournament, index: int) -> Tournament:
    """Withdraw an entrant. After the start they stay in the table, and resign their games."""
    if tournament.state == "open":
        tournament = replace(
            tournament, entrants=tournament.entrants[:index] + tournament.entrants[index + 1 :]
        )
        Tournaments(tx.store).put(tournament)
        return tournament
    for game in filter(tx.store.games.find, tournament.running_games(index)):
        open_unless_held(tx, game)
    tournament = with_entrant(tournament, index, replace(tournament.entrants[index], left=True))
    return advance(tx, with_results(tx, tournament))


def call_off(tx: Transaction, tournament: Tournament) -> None:
    """End the tournament and its running games with no result. An unstarted one is deleted."""
    text = msg("The GM has called off the tournament {name}.", name=tournament.name)
    tournament = with_results(tx, tournament)
    for fixture in tournament.fixtures:
        is_open = fixture.result is None and tx.store.games.find(fixture.game)
        if is_open and not (match := open_game(tx, fixture.game)).over:
            record(tx, match.ended_by("gm"), Announced(msg("The GM ended the game.")))
    words.tell_all(tx, tournament, text, msg("Called off"))
    tx.store.alerts.clear(alert_key(tournament))
    if tournament.state == "open":
        Tournaments(tx.store).remove(tournament.name)
    else:
        Tournaments(tx.store).put(
            replace(with_results(tx, tournament), state="off", is_stalled=False)
        )
