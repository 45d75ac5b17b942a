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
from pbem.tournaments import news
from pbem.tournaments.results import scored
from pbem.tournaments.rounds import advance
from pbem.tournaments.table import Entrant, Fixture, Tournament, Tournaments, tournament_in


def follow_games(tx: Transaction) -> None:
    """Take over what the open games say, and take any step that this makes due."""
    for name in dict.fromkeys(filter(None, map(tournament_in, tx.games))):
        cup = Tournaments(tx.store).find(name)
        if cup is None or cup.state == "off":
            continue
        if (later := with_results(tx, _with_substitutes(tx, cup))) != cup:
            go_on(tx, later)


def go_on(tx: Transaction, cup: Tournament) -> Tournament:
    """For a tournament that has changed. One that was over is judged afresh."""
    if cup.state == "over":
        cup = replace(cup, state="running")
        if not all(fixture.result for fixture in cup.fixtures):
            text = msg(
                "A result of the tournament {name} was taken back, and so was its final table. "
                "You get a new one when that game has ended.",
                name=cup.name,
            )
            news.tell_all(tx, cup, text, msg("The tournament goes on"))
    return advance(tx, cup)


def retry_stalled(tx: Transaction, name: str) -> None:
    if cup := Tournaments(tx.store).find(name):
        advance(tx, cup)


def with_results(tx: Transaction, cup: Tournament) -> Tournament:
    def current(fixture: Fixture) -> Fixture:
        if (opened := tx.games.get(fixture.game.lower())) is None:
            return fixture
        return scored(fixture, _without_leavers(tx, cup, fixture, opened.match))

    rounds = (replace(each, fixtures=tuple(map(current, each.fixtures))) for each in cup.rounds)
    return replace(cup, rounds=tuple(rounds))


def _without_leavers(tx: Transaction, cup: Tournament, fixture: Fixture, match: Match) -> Match:
    """No game waits for someone who has left, even one that was on hold then or is rewound."""
    for number, index in enumerate(fixture.players, 1):
        entrant, seat = cup.entrants[index], match.seats[number]
        is_theirs = (seat.address, seat.bot) == (entrant.seat.address, entrant.seat.bot)
        if entrant.left and is_theirs and seat.resigned is None and not match.over:
            text = msg("{name} has left the tournament, and so resigns.", name=seat.name)
            match = record(tx, play.resign(match, number), Announced(text))
    return match


def _with_substitutes(tx: Transaction, cup: Tournament) -> Tournament:
    """Whoever is given a seat takes over its entry, unless they have one of their own."""
    handed = [(game, e.seat) for game, e in tx.events if isinstance(e, SeatHandedOver)]
    players = {each.game: each.players for each in cup.fixtures if each.result is None}
    for game, number in handed:
        if number > len(players.get(game, ())):
            continue
        index, new = players[game][number - 1], tx.games[game.lower()].match.seats[number]
        others = [each.seat for i, each in enumerate(cup.entrants) if i != index]
        has_entry = new.address and any(other.address == new.address for other in others)
        if not (has_entry or cup.entrants[index].left):
            seat = Seat(free_name(new.name, others), new.address, new.bot, new.level)
            cup = with_entrant(cup, index, Entrant(seat))
    return cup


def with_entrant(cup: Tournament, index: int, entrant: Entrant) -> Tournament:
    return replace(cup, entrants=(*cup.entrants[:index], entrant, *cup.entrants[index + 1 :]))
