"""What a corrected result does to a knockout. In other formats, pairings that are made stand."""

from typing import NamedTuple

from msgspec.structs import replace

from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.games import open_game
from pbem.engine.transaction import Transaction
from pbem.match.match import Match
from pbem.text.messages import msg
from pbem.tournaments.follow import go_on, with_results
from pbem.tournaments.results import alive, leaders, replays_due, scored
from pbem.tournaments.rounds import taken_out, with_games
from pbem.tournaments.schedule import free_names
from pbem.tournaments.table import Fixture, Round, Tournament


class Correction(NamedTuple):
    kept: Tournament  # With the new result, and without the games that it annuls.
    annulled: list[Fixture]
    again: list[tuple[int, ...]]  # Tables to start at once, in the last round that is kept.


def correction(tournament: Tournament, match: Match) -> Correction:
    """Work out what follows if a game of the tournament ends as this one does."""
    number, fixture = next(
        (n, f)
        for n, each in enumerate(tournament.rounds, 1)
        for f in each.fixtures
        if f.game == match.name
    )
    new = scored(tournament, fixture, match)
    if tournament.format != "knockout" or fixture.result is None:
        return Correction(tournament, [], [])
    played = tournament.rounds[number - 1]
    is_tied = len(leaders(new)) > 1
    fixtures = (
        new if f is fixture else f for f in played.fixtures if is_tied or f.replays != new.game
    )
    before = replace(tournament, rounds=tournament.rounds[:number])
    kept = replace(before, rounds=(*before.rounds[:-1], replace(played, fixtures=tuple(fixtures))))
    out, through = (set(alive(a)) - set(alive(b)) for a, b in ((before, kept), (kept, before)))
    later, again = tournament.rounds[number:], []
    if not (out or through):
        kept = replace(kept, rounds=(*kept.rounds, *later))
    elif later and len(out) == len(through) == 1 and not replays_due(kept):
        [old], [winner] = out, through  # One takes the other's place, and other games go on.
        theirs = [f for f in later[0].fixtures if old in f.players and not f.replays]
        gone = {f.game for f in theirs}
        others = tuple(f for f in later[0].fixtures if not gone & {f.game, f.replays})
        byes = tuple(winner if index == old else index for index in later[0].byes)
        again = [tuple(winner if index == old else index for index in f.players) for f in theirs]
        kept = replace(kept, rounds=(*kept.rounds, Round(others, byes)))
    staying = {each.game for each in kept.fixtures}
    return Correction(kept, [f for f in tournament.fixtures if f.game not in staying], again)


def effect_of(found: Correction) -> str | None:
    text = msg(
        "That annuls later games of the tournament {name}: {games}. Those that still run end with "
        "no result, and finished ones stay rated. The tournament goes on from the corrected one.",
        name=found.kept.name,
        games=[each.game for each in found.annulled],
    )
    return text if found.annulled else None


def carry_out(tx: Transaction, found: Correction, game: str) -> None:
    """Annul the games, and start those that replace them. The ruling has been recorded."""
    tournament, names = found.kept, [each.game for each in found.annulled]
    if tournament.format != "knockout":
        return
    news = Announced(taken_out(game), topic=msg("A ruling"))
    for match in (open_game(tx, name) for name in names if tx.store.games.find(name)):
        record(tx, match if match.over else match.ended_by("gm"), news)
    tournament = replace(tournament, annulled=(*tournament.annulled, *names))
    fixtures = list(map(Fixture, free_names(tournament, len(tournament.rounds)), found.again))
    go_on(tx, with_results(tx, with_games(tx, tournament, fixtures)))
