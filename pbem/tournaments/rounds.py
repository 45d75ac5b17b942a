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
from pbem.tournaments import news
from pbem.tournaments.results import replays_due, scored
from pbem.tournaments.schedule import next_round
from pbem.tournaments.table import Fixture, Tournament, Tournaments


def advance(tx: Transaction, cup: Tournament) -> Tournament:
    """Store the tournament after every step that is due.

    A step is whole or not at all. One that fails undoes nothing before it: the GM is told, and it
    is tried again each hour.
    """
    cup, fault = replace(cup, is_stalled=False), None
    while cup.state == "running" and not cup.is_stalled:
        try:
            with tx.savepoint():
                later = step(tx, cup)
        except sqlite3.OperationalError:
            raise
        except Exception as error:  # A plug-in can fail in any way.
            later, fault = replace(cup, is_stalled=True), error
        if later is cup:
            break
        cup = later
    if fault:
        _alert(tx, cup, fault)
    else:
        tx.store.alerts.clear(alert_key(cup))
    Tournaments(tx.store).put(cup)
    return cup


def alert_key(cup: Tournament) -> str:
    return f"tournament:{cup.name}"


def _alert(tx: Transaction, cup: Tournament, fault: Exception) -> None:
    text = msg(
        "The tournament {name} cannot start its next games. {cause} That is tried again each "
        'hour, and at once by "pbem begin {name}".',
        name=cup.name,
        cause=fault.message if isinstance(fault, PbemError) else one_line(repr(fault))[:300],
    )
    alert(tx, alert_key(cup), text)


def _is_between_rounds(cup: Tournament) -> bool:
    return all(fixture.result for fixture in cup.fixtures)


def step(tx: Transaction, cup: Tournament) -> Tournament:
    """The tournament after one step, or the very same one if it waits for a game."""
    if due := replays_due(cup):
        tied, players = due[0]
        replay = _start(tx, cup, Fixture(f"{tied.game}2", players, replays=tied.game))
        news.replay_began(tx, cup, replay)
        *earlier, last = cup.rounds
        return replace(cup, rounds=(*earlier, replace(last, fixtures=(*last.fixtures, replay))))
    if not _is_between_rounds(cup):
        return cup
    if (coming := next_round(cup)) is None:
        news.ended(tx, cup := replace(cup, state="over"))
        return cup
    fixtures = tuple(_start(tx, cup, fixture) for fixture in coming.fixtures)
    news.round_began(tx, replace(cup, rounds=(*cup.rounds, coming)))
    return replace(cup, rounds=(*cup.rounds, replace(coming, fixtures=fixtures)))


def _start(tx: Transaction, cup: Tournament, fixture: Fixture) -> Fixture:
    """Bots alone may finish the game at once, so the fixture can come back with its result."""
    store, name = tx.store, fixture.game
    if (
        store.games.find(name)
        or name.lower() in tx.other_names()
        or store.files.path(name).exists()
    ):
        raise Refusal(msg("There already is a game, or a game file, called {game}.", game=name))
    seats = [cup.entrants[index].seat for index in fixture.players]
    while len(seats) not in cup.setups:
        seats.append(read_seat("bot", [*seats, *(entrant.seat for entrant in cup.entrants)]))
    setup = read_setup(bytes(cup.setups[len(seats)]), cup.rules_version, ruleset(cup.ruleset))
    terms = Terms(cup.ruleset, cup.options, setup, cup.timing, cup.rated)
    return scored(fixture, start_game(tx, name, terms, seats))
