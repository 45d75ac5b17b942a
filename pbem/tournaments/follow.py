"""Keeping tournaments in step with their games, in the transaction that changes those."""

from msgspec.structs import replace

from pbem.engine.changes import record
from pbem.engine.events import Announced, SeatHandedOver
from pbem.engine.transaction import Transaction
from pbem.match import play
from pbem.match.match import Match
from pbem.match.options import free_name
from pbem.match.record import Seat
from pbem.text.messages import msg
from pbem.tournaments import words
from pbem.tournaments.results import scored
from pbem.tournaments.rounds import advance
from pbem.tournaments.table import Entrant, Fixture, Tournament, Tournaments, tournament_in


def follow_games(tx: Transaction) -> None:
    """Copy results from the games that this transaction opened, and take any step now due."""
    for name in dict.fromkeys(filter(None, map(tournament_in, tx.games))):
        tournament = Tournaments(tx.store).find(name)
        if tournament is None or tournament.state == "off":
            continue
        if (later := with_results(tx, _with_substitutes(tx, tournament))) != tournament:
            go_on(tx, later)


def go_on(tx: Transaction, tournament: Tournament) -> Tournament:
    """Advance a tournament whose results have changed. One that was over is judged afresh."""
    if tournament.state == "over":
        tournament = replace(tournament, state="running")
        if not all(fixture.result for fixture in tournament.fixtures):
            text = msg(
                "A result of the tournament {name} was taken back, and so was its final table. "
                "You get a new one when its games have ended.",
                name=tournament.name,
            )
            words.tell_all(tx, tournament, text, msg("The tournament goes on"))
    return advance(tx, tournament)


def with_results(tx: Transaction, tournament: Tournament) -> Tournament:
    def current(fixture: Fixture) -> Fixture:
        if (opened := tx.games.get(fixture.game.lower())) is None:
            return fixture
        return scored(tournament, fixture, _without_leavers(tx, tournament, fixture, opened.match))

    rounds = (
        replace(each, fixtures=tuple(map(current, each.fixtures))) for each in tournament.rounds
    )
    return replace(tournament, rounds=tuple(rounds))


def _without_leavers(
    tx: Transaction, tournament: Tournament, fixture: Fixture, match: Match
) -> Match:
    """Resign the seats of entrants who have left, even in a game that was on hold or rewound."""
    for number, index in enumerate(fixture.players, 1):
        entrant, seat = tournament.entrants[index], match.seats[number]
        is_theirs = (seat.address, seat.bot) == (entrant.seat.address, entrant.seat.bot)
        if entrant.left and is_theirs and seat.resigned is None and not match.over:
            text = msg("{name} has left the tournament, and so resigns.", name=seat.name)
            match = record(tx, play.resign(match, number), Announced(text))
    return match


def _with_substitutes(tx: Transaction, tournament: Tournament) -> Tournament:
    """Give a person the entry of the seat that they took over, unless they have their own."""
    handed = [(game, e.seat) for game, e in tx.events if isinstance(e, SeatHandedOver)]
    players = {each.game: each.players for each in tournament.fixtures if each.result is None}
    for game, number in handed:
        if number > len(players.get(game, ())):
            continue
        index, new = players[game][number - 1], tx.games[game.lower()].match.seats[number]
        others = [each.seat for i, each in enumerate(tournament.entrants) if i != index]
        has_entry = new.address and any(other.address == new.address for other in others)
        if not (new.bot or has_entry or tournament.entrants[index].left):
            seat = Seat(free_name(new.name, others), new.address)
            tournament = with_entrant(
                tournament, index, replace(tournament.entrants[index], seat=seat)
            )
    return tournament


def with_entrant(tournament: Tournament, index: int, entrant: Entrant) -> Tournament:
    return replace(
        tournament,
        entrants=(*tournament.entrants[:index], entrant, *tournament.entrants[index + 1 :]),
    )
