"""What one game's result is worth, and who goes on from it in a knockout."""

from fractions import Fraction

from msgspec.structs import replace

from pbem.match.absence import has_played
from pbem.match.match import Match
from pbem.rules import Result
from pbem.tournaments.table import Fixture, Tournament


def scored(tournament: Tournament, fixture: Fixture, match: Match) -> Fixture:
    """The fixture with its game's result, less the words, which may name a player."""
    result = match.result and replace(_by_entrants(tournament, fixture, match), reason="")
    if result == fixture.result:
        return fixture
    seats = dict(enumerate(fixture.players, 1)) if result else {}
    played = tuple(index for seat, index in seats.items() if has_played(match, seat))
    lost = {seat for seat in seats if match.seats[seat].forfeit and match.places().get(seat) != 1}
    absent = tuple(index for seat, index in seats.items() if seat in lost)
    return replace(fixture, result=result, played=played, absent=absent)


def _by_entrants(tournament: Tournament, fixture: Fixture, match: Match) -> Result:
    """The game's result, in which a person comes last whose seat the bot holds at the end."""
    result = match.result
    assert result
    gone = {
        seat
        for seat, index in enumerate(fixture.players, 1)
        if match.seats[seat].bot and not tournament.entrants[index].seat.bot
    }
    if not gone or match.game.ruling or result.kind == "none":
        return result
    if tournament.edition < 2 and fixture.result == replace(result, reason=""):
        return result  # An earlier release has counted it so.
    merit = [
        -len(match.seats) - 1 if n in gone else -place for n, place in enumerate(result.places, 1)
    ]
    places = Result.by_score(merit).places
    kind = "none" if len(gone) == len(places) else "win" if places.count(1) == 1 else result.kind
    return replace(result, places=places, kind=kind)


def _team(result: Result, seat: int) -> tuple[int, ...]:
    """The seats on this seat's side.

    A team of the whole table is split, so that it is a tie and a knockout can end.
    """
    teams = (team for team in result.teams if len(team) < len(result.places))
    return next((team for team in teams if seat in team), (seat,))


def duels(fixture: Fixture) -> dict[int, dict[int, Fraction]]:
    """The points that each entrant took from each opponent.

    A game offers each entrant one point, split among their opponents.
    """
    result = fixture.result
    if result is None or result.kind == "none":
        return {}
    seats, taken = dict(enumerate(fixture.players, 1)), {}
    for seat, index in seats.items():
        own = result.places[seat - 1]
        rivals = {seats[n]: result.places[n - 1] for n in seats if n not in _team(result, seat)}
        taken[index] = {
            rival: Fraction((own < place) + (own <= place), 2 * len(rivals))
            for rival, place in rivals.items()
        }
    return taken


def leaders(fixture: Fixture) -> list[list[int]]:
    """The sides that share the best place. No result leaves them all level."""
    result = fixture.result
    seats = dict(enumerate(fixture.players, 1))
    if result is None:
        return []
    places = {seat: 1 if result.kind == "none" else result.places[seat - 1] for seat in seats}
    sides: dict[tuple[int, ...], list[int]] = {}
    for seat, index in seats.items():
        if places[seat] == min(places.values()):
            sides.setdefault(_team(result, seat), []).append(index)
    return list(sides.values())


def _still_in(tournament: Tournament, fixture: Fixture) -> list[list[int]]:
    """The leading sides, less those who have left. No loser takes a withdrawn winner's place."""
    staying = set(tournament.staying)
    sides = leaders(fixture)
    return [kept for side in sides if (kept := [index for index in side if index in staying])]


def replays_due(tournament: Tournament) -> list[tuple[Fixture, tuple[int, ...]]]:
    """The last round's tied games that lack a replay, each with its players in reverse order."""
    if tournament.format != "knockout" or not tournament.rounds:
        return []
    fixtures = tournament.rounds[-1].fixtures
    replayed = {each.replays for each in fixtures}
    return [
        (each, tuple(i for i in reversed(each.players) if any(i in side for side in sides)))
        for each in fixtures
        if not each.replays
        and each.game not in replayed
        and len(sides := _still_in(tournament, each)) > 1
    ]


def alive(tournament: Tournament) -> list[int]:
    """Those whom the last round of a knockout has not put out, in order of seeding."""
    if not tournament.rounds:
        return tournament.staying
    last = tournament.rounds[-1]
    found, replays = set(last.byes), {each.replays: each for each in last.fixtures}
    for fixture in (each for each in last.fixtures if not each.replays):
        sides, replay = _still_in(tournament, fixture), replays.get(fixture.game)
        if fixture.result is None:
            found.update(fixture.players)
        elif len(sides) > 1 and replay and replay.result:
            found.update(min(_still_in(tournament, replay), key=min, default=()))
        else:
            found.update(*sides)
    return sorted(found.intersection(tournament.staying))


def is_unplayed(tournament: Tournament, fixture: Fixture) -> bool:
    """Whether a finished game has no result, or a person made no turn in it, as in a forfeit."""
    people = (index for index in fixture.players if tournament.entrants[index].seat.address)
    return not duels(fixture) or any(index not in fixture.played for index in people)
