"""Keeping tournaments true to their games through a restore.

They are lifted out of the restored database while its games are settled one by one, as a round
that began meanwhile would take the names of games that are still to come.
"""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from pbem.engine.games import open_unless_held
from pbem.engine.transaction import Transaction
from pbem.errors import BadInput
from pbem.match.record import Seat
from pbem.store.files import digest
from pbem.store.store import Store
from pbem.text.messages import msg
from pbem.tournaments import words
from pbem.tournaments.follow import (
    go_on,
    left_and_resigns,
    with_entrant,
    with_results,
    with_substitute,
)
from pbem.tournaments.results import alive, replays_due, scored
from pbem.tournaments.rounds import with_games
from pbem.tournaments.rulings import is_annulled
from pbem.tournaments.schedule import free_names, length_of, next_round
from pbem.tournaments.table import Entrant, Fixture, Round, Tournament, Tournaments, tournament_in


class Lifted(NamedTuple):
    tournaments: list[Tournament]
    games: dict[str, bytes]  # A digest of each, as the backup has it.


def lift(store: Store) -> Lifted:
    saved = Tournaments(store).all()
    for tournament in saved:
        Tournaments(store).remove(tournament.name)
    names = (name for tournament in saved for name in tournament.games if store.games.find(name))
    return Lifted(saved, {name: _digest_of(store, name) for name in names})


def _digest_of(store: Store, game: str) -> bytes:
    return digest(store.files.committed(game).record)


def put_back(tx: Transaction, live: Store, undone: Collection[str], saved: Lifted) -> list[str]:
    """Put the tournaments back, and return lines for the GM.

    Each keeps its live state, unless one of its games is in `undone` or the backup is further on.
    """
    then = {tournament.name.lower(): tournament for tournament in reversed(saved.tournaments)}
    now = {tournament.name.lower(): tournament for tournament in reversed(Tournaments(live).all())}
    lines = []
    for key in then | now:
        old, new = then.get(key), now.get(key)
        games = [fixture.game for fixture in new.fixtures] if new else []
        stands = all(name.lower() not in undone and tx.store.games.find(name) for name in games)
        if new and stands and not (old and len(old.games) > len(new.games)):
            if not tx.store.games.find(new.name):
                _resume(tx, new, saved)
        elif old:
            found = _named_after(tx, old)
            rebuilt = _with_later_games(tx, _with_rulings(tx, old, saved))
            tournament = _resume(tx, rebuilt, saved)
            if tournament.state == "open":
                text = msg(
                    "The GM restored the server from a backup, in which the tournament {name} has "
                    'not started and you are entered. To withdraw, reply "leave {name}".',
                    name=tournament.name,
                )
                words.tell_all(tx, tournament, text, msg("Restored from a backup"))
            where = (
                f"at round {len(tournament.rounds)}" if tournament.rounds else "open for entries"
            )
            lines.append(f"{tournament.name}: the tournament is {where}.")
            lines += _gaps(old, rebuilt, found)
            if strays := sorted(set(found) - set(tournament.games)):
                lines.append(f"{old.name}: these games are no part of it: {', '.join(strays)}.")
        elif new:
            lines.append(f"{new.name}: the tournament is removed, as it began after the backup.")
    return lines


def _gaps(old: Tournament, rebuilt: Tournament, found: list[str]) -> list[str]:
    """Lines on what the games' files could not show. A lost withdrawal looks like a lost file."""
    lines = []
    if anew := [name for name in rebuilt.games if name not in (*found, *old.games)]:
        lines.append(f"{old.name}: started again, as no file was found: {', '.join(anew)}.")
    for number, each in enumerate(rebuilt.rounds, 1):
        placed = {*each.byes, *each.walkovers, *(i for f in each.fixtures for i in f.players)}
        idle = [i for i in rebuilt.staying if i not in placed and i < rebuilt.field]
        if idle and number > len(old.rounds) and rebuilt.format != "knockout":
            names = ", ".join(rebuilt.names(idle))
            lines.append(f"{old.name}: no game or bye was found in round {number} for {names}.")
    advice = f'{old.name}: if anyone has withdrawn since the backup, give "withdraw" again.'
    return [*lines, advice] if lines else []


def _resume(tx: Transaction, tournament: Tournament, saved: Lifted) -> Tournament:
    for fixture in tournament.fixtures if tournament.state != "off" else ():
        listing = tx.store.games.find(fixture.game)
        is_open = listing and (tournament.state == "running" or listing.status != "over")
        # A finished game may have got another result since the backup.
        if is_open or (
            listing and saved.games.get(fixture.game) != _digest_of(tx.store, fixture.game)
        ):
            open_unless_held(tx, fixture.game)
    Tournaments(tx.store).put(later := with_results(tx, tournament))
    return go_on(tx, later) if later != tournament or tournament.state == "running" else tournament


def _named_after(tx: Transaction, tournament: Tournament) -> list[str]:
    return [name for name in tx.store.games.names() if tournament_in(name) == tournament.name]


def _with_rulings(tx: Transaction, tournament: Tournament, saved: Lifted) -> Tournament:
    """Take out of a knockout what rulings since the backup have undone, so that it is rebuilt."""
    if tournament.format != "knockout" or tournament.state == "off":
        return tournament
    names = (n for n in _named_after(tx, tournament) if n not in tournament.annulled)
    changed = (n for n in names if saved.games.get(n) != _digest_of(tx.store, n))
    games = {name: match for name in changed if (match := open_unless_held(tx, name))}
    annulled = [name for name, match in games.items() if is_annulled(match)]
    tournament = replace(tournament, annulled=(*tournament.annulled, *annulled))

    def is_overturned(fixture: Fixture) -> bool:
        match = games.get(fixture.game)
        return bool(match and match.game.ruling and scored(tournament, fixture, match) != fixture)

    for number, played in enumerate(tournament.rounds):
        kept = tuple(each for each in played.fixtures if each.game not in annulled)
        if kept != played.fixtures or any(map(is_overturned, kept)):
            is_paired_anew = any(f.game in annulled and not f.replays for f in played.fixtures)
            own = () if is_paired_anew else (replace(played, fixtures=kept),)
            return replace(tournament, state="running", rounds=(*tournament.rounds[:number], *own))
    return tournament


def _with_later_games(tx: Transaction, tournament: Tournament) -> Tournament:
    """Rebuild, from their files, the rounds that began after the backup of a lost database."""
    if tournament.state == "open" and _games_of(tx, tournament, 1):
        tournament = _begun(tx, tournament)
    while tournament.state == "running":
        if tournament.rounds:
            tournament = _settled(tx, _with_latecomers(tx, tournament))
            tournament = _settled(tx, _with_replays(tx, tournament))
        number = len(tournament.rounds) + 1
        names = [n for n in _games_of(tx, tournament, number) if n not in tournament.annulled]
        tournament = _with_entrants(tx, tournament, names, number)
        fixtures: tuple[Fixture, ...] = ()
        for fixture in filter(None, (_fixture(tx, tournament, name) for name in names)):
            fixtures += () if _tie_before(tournament, fixtures, fixture) else (fixture,)
        if not fixtures:
            break
        tournament = _with_round(tx, tournament, fixtures)
    return tournament


def _with_round(
    tx: Transaction, tournament: Tournament, fixtures: tuple[Fixture, ...]
) -> Tournament:
    """Add the round that has these games, and settle what became of those who are in none."""
    number, is_knockout = len(tournament.rounds) + 1, tournament.format == "knockout"
    field = alive(tournament) if is_knockout else tournament.staying
    idle = [i for i in field if not any(i in fixture.players for fixture in fixtures)]
    planned = next_round(tournament) or Round(())
    is_last = not _games_of(tx, tournament, number + 1)
    can_replay = is_last or tournament.format == "league"  # No later pairing rests on its result.
    lost = [f.players for f in planned.fixtures if can_replay and set(f.players) <= set(idle)]
    byes, walkovers = ([i for i in each if i in idle] for each in (planned.byes, planned.walkovers))
    if is_knockout and (is_last or len(idle) == len(planned.byes)):
        # A ruling or a withdrawal has changed who sits out, and nobody drops out for that.
        byes = [i for i in idle if not any(i in players for players in lost)]
    rounds = (*tournament.rounds, Round(fixtures, tuple(byes), tuple(walkovers)))
    tournament = replace(tournament, rounds=rounds)
    return with_games(tx, tournament, list(map(Fixture, free_names(tournament, number), lost)))


def _with_replays(tx: Transaction, tournament: Tournament) -> Tournament:
    """Add the games that replay a tie of the last round. After a ruling, one has a table's name."""
    tables = _games_of(tx, tournament, len(tournament.rounds))
    names = [n for n in (*tables, *(f"{game}2" for game in tables)) if n not in tournament.games]
    for fixture in filter(None, (_fixture(tx, tournament, name) for name in names)):
        if tied := _tie_before(tournament, tournament.rounds[-1].fixtures, fixture):
            tournament = tournament.with_fixtures(replace(fixture, replays=tied))
    return tournament


def _tie_before(tournament: Tournament, others: Iterable[Fixture], fixture: Fixture) -> str | None:
    """The game of a knockout's round whose players meet again in this one."""
    same = (each.game for each in others if set(fixture.players) <= set(each.players))
    return next(same, None) if tournament.format == "knockout" else None


def _games_of(tx: Transaction, tournament: Tournament, number: int) -> list[str]:
    """The games of a round's tables, in order. There may be gaps, where a file was lost."""
    table = re.compile(rf"{re.escape(tournament.name)}-{number}[a-z]+")
    return sorted(filter(table.fullmatch, tx.store.games.names()), key=lambda n: (len(n), n))


def _begun(tx: Transaction, tournament: Tournament) -> Tournament:
    """Start the tournament, adding the later entrants whom the games of round 1 show."""
    tournament = _with_entrants(tx, tournament, _games_of(tx, tournament, 1), 0)
    with suppress(BadInput):
        return replace(tournament, length=length_of(tournament), state="running")
    return tournament


def _with_latecomers(tx: Transaction, tournament: Tournament) -> Tournament:
    """Add the games that late entrants have got in a league's last round."""
    number = len(tournament.rounds)
    names = _games_of(tx, tournament, number) if tournament.format == "league" else []
    names = [name for name in names if name not in tournament.games]
    tournament = _with_entrants(tx, tournament, names, number)
    return tournament.with_fixtures(*filter(None, (_fixture(tx, tournament, n) for n in names)))


def _with_entrants(
    tx: Transaction, tournament: Tournament, games: list[str], since: int
) -> Tournament:
    """Add whoever has begun one of these games without an entry."""
    for match in filter(None, (open_unless_held(tx, name) for name in games)):
        for seat in (seat for seat in match.game.seats if seat.address and not seat.former):
            others = [each.seat for each in tournament.entrants]
            is_known = any(seat.address == other.address for other in others)
            if not (is_known or (since and any(seat.name == other.name for other in others))):
                new = Entrant(Seat(seat.name, seat.address), since=since)
                tournament = replace(tournament, entrants=(*tournament.entrants, new))
    return tournament


def _settled(tx: Transaction, tournament: Tournament) -> Tournament:
    """Take over the substitutes, withdrawals and results that its games have gained."""
    for fixture in (each for each in tournament.fixtures if each.result is None):
        if not (match := open_unless_held(tx, fixture.game)):
            continue
        for index, seat in zip(fixture.players, match.game.seats, strict=False):
            if seat.former:
                tournament = with_substitute(tournament, index, seat)
            if any(act.message == left_and_resigns(seat) for act in match.game.acts):
                gone = replace(tournament.entrants[index], left=True)
                tournament = with_entrant(tournament, index, gone)
    return with_results(tx, tournament)


def _fixture(tx: Transaction, tournament: Tournament, game: str) -> Fixture | None:
    """Rebuild a fixture from its game. Bots that only fill the table have no entry."""
    match = open_unless_held(tx, game) if tx.store.games.find(game) else None
    seats = match.game.seats if match else ()
    found = [_first_holder(tournament, seat) for seat in seats]
    if any(seat.former and index is None for seat, index in zip(seats, found, strict=True)):
        found = _as_paired(tournament, game, found)
    players = tuple(index for index in found if index is not None)
    is_whole = len({*players}) == len(players) > 1 and None not in found[: len(players)]
    return Fixture(game, players) if is_whole else None


def _first_holder(tournament: Tournament, seat: Seat) -> int | None:
    """The entrant who began in this seat. Whoever took it over may have an entry of their own."""
    entered = list(enumerate(entrant.seat for entrant in tournament.entrants))
    by_name = {each.name: index for index, each in entered}
    if seat.former:
        return by_name.get(seat.former[0].name)
    by_address = (index for index, each in entered if seat.address and each.address == seat.address)
    return next(by_address, by_name.get(seat.name))


def _as_paired(tournament: Tournament, game: str, found: list[int | None]) -> list[int | None]:
    """Complete a table from the pairing, as a former holder's name may be newer than the backup."""
    coming = (next_round(tournament) or Round(())).fixtures
    tables = [each.players for each in coming if each.game == game]
    tables += [players for _, players in replays_due(tournament)]
    tables += [each.players for each in coming]
    fitting = (t for t in tables if all(i in (None, j) for i, j in zip(found, t, strict=False)))
    return [*next(fitting, found)]
