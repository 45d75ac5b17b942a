"""Taking a tournament's next steps: replays, the next round, or the end."""

import sqlite3
from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine.alerts import alert
from pbem.engine.changes import record
from pbem.engine.games import open_game, start_game
from pbem.engine.transaction import Transaction
from pbem.errors import PbemError, Refusal
from pbem.match.match import Match
from pbem.match.options import read_seat
from pbem.match.play import Terms
from pbem.match.record import Seat
from pbem.match.upgrade import read_setup
from pbem.rules.registry import ruleset
from pbem.text.messages import Message, msg
from pbem.text.names import one_line
from pbem.tournaments import words
from pbem.tournaments.results import replays_due, scored
from pbem.tournaments.schedule import free_names, next_round
from pbem.tournaments.table import Fixture, Tournament, Tournaments


def advance(tx: Transaction, tournament: Tournament) -> Tournament:
    """Store the tournament after every step that is due.

    A step is whole or not at all. One that fails undoes nothing before it: the GM is told, and it
    is tried again each hour.
    """
    tournament, fault = replace(tournament, is_stalled=False), None
    while tournament.state == "running" and not tournament.is_stalled:
        try:
            with tx.savepoint():
                later = step(tx, tournament)
        except sqlite3.OperationalError:
            raise
        except Exception as error:  # A plug-in can fail in any way.
            later, fault = replace(tournament, is_stalled=True), error
        if later is tournament:
            break
        tournament = later
    if fault:
        _alert(tx, tournament, fault)
    else:
        tx.store.alerts.clear(alert_key(tournament))
    Tournaments(tx.store).put(tournament)
    return tournament


def alert_key(tournament: Tournament) -> str:
    return f"tournament:{tournament.name}"


def _alert(tx: Transaction, tournament: Tournament, fault: Exception) -> None:
    text = msg(
        "The tournament {name} cannot start its next games. {cause} That is tried again each "
        'hour, and at once by "pbem begin {name}".',
        name=tournament.name,
        cause=fault.message if isinstance(fault, PbemError) else one_line(repr(fault))[:300],
    )
    alert(tx, alert_key(tournament), text)


def _is_between_rounds(tournament: Tournament) -> bool:
    return all(fixture.result for fixture in tournament.fixtures)


def step(tx: Transaction, tournament: Tournament) -> Tournament:
    """The tournament after one step, or the very same one if it waits for a game."""
    number = len(tournament.rounds)
    if lost := [f for f in tournament.fixtures if not (f.result or tx.store.games.find(f.game))]:
        return _with_lost_games(tx, tournament, lost)
    if due := replays_due(tournament):
        tied, players = due[0]
        name = f"{tied.game}2"
        name = next(free_names(tournament, number)) if name in tournament.annulled else name
        replay = Fixture(name, players, replays=tied.game)
        tournament = with_games(tx, tournament, [replay])
        words.replay_began(tx, tournament, replay)
        return tournament
    coming = (
        next_round(tournament) if tournament.at_once or _is_between_rounds(tournament) else None
    )
    if coming is None:
        if _is_between_rounds(tournament):
            words.ended(tx, tournament := replace(tournament, state="over"))
        return tournament
    paired = replace(tournament, rounds=(*tournament.rounds, coming))
    empty = replace(tournament, rounds=(*tournament.rounds, replace(coming, fixtures=())))
    tournament = with_games(tx, empty, coming.fixtures)
    if not (tournament.at_once and number):
        words.round_began(tx, paired)
    return tournament


def with_games(tx: Transaction, tournament: Tournament, fixtures: Sequence[Fixture]) -> Tournament:
    """Start these games, as part of the last round."""
    tournament, started = _start_all(tx, tournament, fixtures)
    return tournament.with_fixtures(*started)


def _with_lost_games(tx: Transaction, tournament: Tournament, lost: list[Fixture]) -> Tournament:
    """Start the games again that were lost with a database, each in its own round."""
    tournament, started = _start_all(tx, tournament, lost)
    anew = {fixture.game: fixture for fixture in started}
    rounds = (
        replace(each, fixtures=tuple(anew.get(f.game, f) for f in each.fixtures))
        for each in tournament.rounds
    )
    return replace(tournament, rounds=tuple(rounds))


def _start_all(
    tx: Transaction, tournament: Tournament, fixtures: Sequence[Fixture]
) -> tuple[Tournament, list[Fixture]]:
    """During a pause, the new games stand too."""
    started = [_start(tx, tournament, fixture) for fixture in fixtures]
    if tournament.paused is not None:
        running = [each.game for each in started if each.result is None]
        for name in running:
            record(tx, open_game(tx, name).changed(paused=True))
        tournament = replace(tournament, paused=(*dict.fromkeys((*tournament.paused, *running)),))
    return tournament, started


def _start(tx: Transaction, tournament: Tournament, fixture: Fixture) -> Fixture:
    """Start the fixture's game, unless it is there already. It may come back with a result."""
    store, name = tx.store, fixture.game
    seats = [tournament.entrants[index].seat for index in fixture.players]
    while len(seats) not in tournament.setups:
        seats.append(read_seat("bot", [*seats, *(entrant.seat for entrant in tournament.entrants)]))
    if store.games.find(name) and _is_that_game(kept := open_game(tx, name), tournament, seats):
        return scored(tournament, fixture, kept)
    if (
        store.games.find(name)
        or name.lower() in tx.other_names()
        or store.files.path(name).exists()
    ):
        raise Refusal(msg("There already is a game, or a game file, called {game}.", game=name))
    setup = read_setup(
        bytes(tournament.setups[len(seats)]), tournament.rules_version, ruleset(tournament.ruleset)
    )
    terms = Terms(
        tournament.ruleset, tournament.options, setup, tournament.timing, tournament.rated
    )
    why = msg("This is a game of the tournament {name}.", name=tournament.name)
    return scored(tournament, fixture, start_game(tx, name, terms, seats, why))


def _is_that_game(match: Match, tournament: Tournament, seats: Sequence[Seat]) -> bool:
    """Whether this is the game that the tournament would start, from before a lost database."""

    def is_same(held: Seat, seat: Seat) -> bool:
        return held.former[0].name == seat.name if held.former else held.address == seat.address

    terms = (match.game.ruleset, match.game.options, len(match.seats))
    if terms != (tournament.ruleset, tournament.options, len(seats)):
        return False
    acts = (act.text for act in match.game.acts)
    is_annulled = any(isinstance(act, dict) and act["id"] == taken_out("").id for act in acts)
    return not is_annulled and all(map(is_same, match.game.seats, seats))


def taken_out(game: str) -> Message:
    """Stored games are known as annulled by these words, so they must not change."""
    return msg("A ruling on {game} has taken this game out of the tournament.", game=game)
