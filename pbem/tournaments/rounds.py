"""Taking a tournament's next steps: replays, the next round, or the end."""

import sqlite3

from msgspec.structs import replace

from pbem.engine.alerts import alert
from pbem.engine.games import start_game
from pbem.engine.transaction import Transaction
from pbem.errors import PbemError, Refusal
from pbem.match.options import read_seat
from pbem.match.play import Terms
from pbem.match.upgrade import read_setup
from pbem.rules.registry import ruleset
from pbem.text.messages import msg
from pbem.text.names import one_line
from pbem.tournaments import words
from pbem.tournaments.results import replays_due, scored
from pbem.tournaments.schedule import next_round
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
    if due := replays_due(tournament):
        tied, players = due[0]
        replay = _start(tx, tournament, Fixture(f"{tied.game}2", players, replays=tied.game))
        words.replay_began(tx, tournament, replay)
        *earlier, last = tournament.rounds
        return replace(
            tournament, rounds=(*earlier, replace(last, fixtures=(*last.fixtures, replay)))
        )
    if not _is_between_rounds(tournament):
        return tournament
    if (coming := next_round(tournament)) is None:
        words.ended(tx, tournament := replace(tournament, state="over"))
        return tournament
    fixtures = tuple(_start(tx, tournament, fixture) for fixture in coming.fixtures)
    words.round_began(tx, replace(tournament, rounds=(*tournament.rounds, coming)))
    return replace(tournament, rounds=(*tournament.rounds, replace(coming, fixtures=fixtures)))


def _start(tx: Transaction, tournament: Tournament, fixture: Fixture) -> Fixture:
    """Start the fixture's game. Bots may finish it at once, so it can come back with a result."""
    store, name = tx.store, fixture.game
    if (
        store.games.find(name)
        or name.lower() in tx.other_names()
        or store.files.path(name).exists()
    ):
        raise Refusal(msg("There already is a game, or a game file, called {game}.", game=name))
    seats = [tournament.entrants[index].seat for index in fixture.players]
    while len(seats) not in tournament.setups:
        seats.append(read_seat("bot", [*seats, *(entrant.seat for entrant in tournament.entrants)]))
    setup = read_setup(
        bytes(tournament.setups[len(seats)]), tournament.rules_version, ruleset(tournament.ruleset)
    )
    terms = Terms(
        tournament.ruleset, tournament.options, setup, tournament.timing, tournament.rated
    )
    why = msg("This is your next game in the tournament {name}.", name=tournament.name)
    return scored(fixture, start_game(tx, name, terms, seats, why))
