"""Keeping tournaments true to their games through a restore.

They are lifted out of the restored database while its games are settled one by one, as a round
that began meanwhile would take the names of games that are still to come.
"""

from collections.abc import Collection
from contextlib import suppress
from itertools import count, takewhile

from msgspec.structs import replace

from pbem.engine.games import open_unless_held
from pbem.engine.transaction import Transaction
from pbem.errors import BadInput
from pbem.match.record import Seat
from pbem.store.store import Store
from pbem.text.messages import msg
from pbem.tournaments import news
from pbem.tournaments.follow import go_on, with_results
from pbem.tournaments.results import alive
from pbem.tournaments.schedule import game_name, length_of, next_round
from pbem.tournaments.table import Entrant, Fixture, Round, Tournament, Tournaments


def lift(store: Store) -> list[Tournament]:
    saved = Tournaments(store).all()
    for cup in saved:
        Tournaments(store).remove(cup.name)
    return saved


def put_back(
    tx: Transaction, live: Store, undone: Collection[str], saved: list[Tournament]
) -> list[str]:
    """Each goes on as it is now, unless a game of it is in `undone` or the backup is further."""
    then = {cup.name.lower(): cup for cup in reversed(saved)}
    now = {cup.name.lower(): cup for cup in reversed(Tournaments(live).all())}
    lines = []
    for key in then | now:
        old, new = then.get(key), now.get(key)
        games = [fixture.game for fixture in new.fixtures] if new else []
        stands = all(name.lower() not in undone and tx.store.games.find(name) for name in games)
        if new and stands and len(games) >= len(old.fixtures if old else ()):
            if not tx.store.games.find(new.name):
                _resume(tx, new)
        elif old:
            cup = _resume(tx, _with_later_games(tx, old))
            if cup.state == "open":
                text = msg(
                    "The GM restored the server from a backup, in which the tournament {name} has "
                    'not started and you are entered. To withdraw, reply "leave {name}".',
                    name=cup.name,
                )
                news.tell_all(tx, cup, text, msg("Restored from a backup"))
            where = f"at round {len(cup.rounds)}" if cup.rounds else "open for entries"
            lines.append(f"{cup.name}: the tournament is {where}.")
        elif new:
            lines.append(f"{new.name}: the tournament is removed, as it began after the backup.")
    return lines


def _resume(tx: Transaction, cup: Tournament) -> Tournament:
    for fixture in cup.fixtures if cup.state != "off" else ():
        listing = tx.store.games.find(fixture.game)
        if listing and (cup.state == "running" or listing.status != "over"):
            open_unless_held(tx, fixture.game)
    Tournaments(tx.store).put(later := with_results(tx, cup))
    return go_on(tx, later) if later != cup or cup.state == "running" else cup


def _with_later_games(tx: Transaction, cup: Tournament) -> Tournament:
    """Rebuild, from their files, the rounds that began after the backup of a lost database."""
    if cup.state == "open" and tx.store.games.find(game_name(cup, 1, 0)):
        cup = _begun(tx, cup)
    while cup.state == "running":
        if cup.rounds:
            last = cup.rounds[-1]
            known = {fixture.game for fixture in last.fixtures}
            found = (_fixture(tx, cup, f"{g}2", g) for g in sorted(known) if f"{g}2" not in known)
            last = replace(last, fixtures=(*last.fixtures, *filter(None, found)))
            for fixture in last.fixtures:
                open_unless_held(tx, fixture.game)
            cup = with_results(tx, replace(cup, rounds=(*cup.rounds[:-1], last)))
        names = _games_of(tx, cup, len(cup.rounds) + 1)
        fixtures = tuple(filter(None, (_fixture(tx, cup, name) for name in names)))
        if not fixtures:
            break
        field = alive(cup) if cup.format == "knockout" else cup.staying
        idle = [i for i in field if not any(i in fixture.players for fixture in fixtures)]
        planned = next_round(cup) or Round(())
        byes, walkovers = (
            [i for i in each if i in idle] for each in (planned.byes, planned.walkovers)
        )
        cup = replace(cup, rounds=(*cup.rounds, Round(fixtures, tuple(byes), tuple(walkovers))))
    return cup


def _games_of(tx: Transaction, cup: Tournament, number: int) -> list[str]:
    return [*takewhile(tx.store.games.find, (game_name(cup, number, table) for table in count()))]


def _begun(tx: Transaction, cup: Tournament) -> Tournament:
    """With those who signed up after the backup, as far as round 1 shows them."""
    entrants = list(cup.entrants)
    for match in filter(None, (open_unless_held(tx, name) for name in _games_of(tx, cup, 1))):
        for seat in match.game.seats:
            if seat.address and not seat.former and cup.index_of(seat.address) is None:
                entrants.append(Entrant(Seat(seat.name, seat.address)))
    cup = replace(cup, entrants=tuple(entrants))
    with suppress(BadInput):
        return replace(cup, length=length_of(cup), state="running")
    return cup


def _fixture(
    tx: Transaction, cup: Tournament, game: str, replays: str | None = None
) -> Fixture | None:
    """Entrants are known by their address, or by a name that their seat has had."""
    match = open_unless_held(tx, game) if tx.store.games.find(game) else None
    indices = {entrant.seat.name: index for index, entrant in enumerate(cup.entrants)}
    players: list[int] = []
    for seat in match.game.seats if match else ():
        held = map(indices.get, (*(each.name for each in seat.former), seat.name))
        known = [i for i in (*held, cup.index_of(seat.address)) if i not in (None, *players)]
        if not known or known[0] is None:
            break
        players.append(known[0])
    return Fixture(game, tuple(players), replays=replays) if len(players) > 1 else None
