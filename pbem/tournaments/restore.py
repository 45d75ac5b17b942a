"""Keeping tournaments true to their games through a restore, or the loss of the database.

They are lifted out of the restored database while its games are settled one by one, as a round
that began meanwhile would take the names of games that are still to come.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from pbem.engine.changes import record
from pbem.engine.edits import read_game
from pbem.engine.events import Announced
from pbem.engine.games import open_unless_held
from pbem.engine.transaction import Transaction
from pbem.errors import PbemError, Refusal
from pbem.match.record import Ruling
from pbem.members.membership import enrol
from pbem.store.files import digest
from pbem.store.store import Store
from pbem.text.messages import joined, msg
from pbem.tournaments import words
from pbem.tournaments.entries import begin
from pbem.tournaments.follow import go_on, with_results
from pbem.tournaments.results import scored
from pbem.tournaments.table import Tournament, Tournaments, tournament_in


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

    Each keeps its latest state, unless one of its games is in `undone` or the backup is further on.
    """
    lost, lines = Tournaments(live).lost(since=tx.store.brackets.as_of())
    then = {each.name.lower(): each for each in reversed(saved.tournaments)}
    now = {each.name.lower(): each for each in (*reversed(Tournaments(live).all()), *lost)}
    for key in then | now:
        old, new = then.get(key), now.get(key)
        stands = new and not any(fixture.game.lower() in undone for fixture in new.fixtures)
        if new and stands and not (old and len(old.games) > len(new.games)):
            if tx.store.games.find(new.name):
                Tournaments(tx.store).remove(new.name)
                lines.append(f"{new.name}: the tournament is removed, as a game has its name.")
            elif new in lost:
                _give_results_again(tx, live, new)
                lines += _recover(tx, new, saved)
            else:
                found = _named_after(tx, new)
                lines += _misfits(tx, new, _resume(tx, new, saved), found)
        elif old:
            lines += _set_back(tx, old, saved)
        elif new:
            Tournaments(tx.store).remove(new.name)
            lines.append(f"{new.name}: the tournament is removed, as it began after the backup.")
    return lines


def take_back_lost(tx: Transaction) -> None:
    """After a lost database and no restore, a tournament returns with the games that were adopted.

    If the GM has moved all of its games away, its file goes too.
    """
    for tournament in Tournaments(tx.store).lost().tournaments:
        is_wanted = tournament.state == "open" or _named_after(tx, tournament)
        if is_wanted and not (tx.store.games.find(tournament.name) or tx.named(tournament.name)):
            lines = _recover(tx, tournament, Lifted([], {}))
            text = msg("The database lacked a tournament, which is now back from its file.")
            tx.tell_gms(joined([text, *lines], "\n"), msg("Something needs the GM"))
        else:
            Tournaments(tx.store).remove(tournament.name)


def _recover(tx: Transaction, latest: Tournament, saved: Lifted) -> list[str]:
    for index in latest.staying:
        enrol(tx, latest.entrants[index].seat)
    found, tournament = _named_after(tx, latest), _resume(tx, latest, saved)
    return [_standing(tournament), *_misfits(tx, latest, tournament, found)]


def _give_results_again(tx: Transaction, live: Store, tournament: Tournament) -> None:
    """Rule on the games that only the backup has, if the tournament knows a later result."""
    for fixture in tournament.fixtures:
        name, result = fixture.game, fixture.result
        if not result or not tx.store.games.find(name) or _has_file(live, name):
            continue
        match = open_unless_held(tx, name)
        if not match or scored(tournament, fixture, match).result == result:
            continue
        text = msg("This game's latest file was lost, so it gets the tournament's result for it.")
        if result.kind != "none":
            ended = match if match.over else match.ended_by("ruling")
            ruled = ended.changed(ruling=Ruling(result.places, result.kind == "draw"))
            record(tx, ruled, Announced(text, topic=msg("A ruling")))
        elif not match.over:
            record(tx, match.ended_by("gm"), Announced(text))


def _has_file(live: Store, game: str) -> bool:
    with suppress(Refusal):
        return bool(read_game(live.files.path(game)))
    return False


def _set_back(tx: Transaction, old: Tournament, saved: Lifted) -> list[str]:
    """Go on from the backup's state. Later games count if they are those that it would start."""
    found, tournament = _named_after(tx, old), _resume(tx, old, saved)
    if tournament.state == "open" and found:
        with suppress(PbemError), tx.savepoint():
            tournament = begin(tx, tournament)
    if tournament.state == "open":
        text = msg(
            "The GM restored the server from a backup, in which the tournament {name} has "
            'not started and you are entered. To withdraw, reply "leave {name}".',
            name=tournament.name,
        )
        words.tell_all(tx, tournament, text, msg("Restored from a backup"))
    return [_standing(tournament), *_misfits(tx, old, tournament, found)]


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


def _standing(tournament: Tournament) -> str:
    where = f"at round {len(tournament.rounds)}" if tournament.rounds else "open for entries"
    return f"{tournament.name}: the tournament is {where}."


def _misfits(tx: Transaction, before: Tournament, after: Tournament, found: list[str]) -> list[str]:
    """Each way in which the games that were `found` did not fit the tournament."""
    lines, results = [], {fixture.game: fixture.result for fixture in after.fixtures}
    for fixture in before.fixtures:
        game, outcome = fixture.game, words.outcome(before, fixture)
        if game not in found and fixture.result:
            lines.append(f"{game} has no file, but its result stands: {outcome}.")
        elif game not in found and tx.store.games.find(game):
            lines.append(f"{game} has no file, and starts again.")
        elif fixture.result not in (None, results[game]):
            lines.append(f"{game} no longer has the result that was recorded: {outcome}.")
    if strays := sorted(set(found) - set(after.games)):
        lines.append(f"these games are no part of it: {', '.join(strays)}.")
    if after.is_stalled:
        lines.append('it cannot go on yet. "pbem status" says why.')
    return [f"{after.name}: {line}" for line in lines]
