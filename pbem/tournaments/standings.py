"""The standings, worked out from the results each time, so that a rewind takes points back."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import chain, permutations
from typing import NamedTuple

from pbem.tournaments.results import alive, duels, is_unplayed, leaders
from pbem.tournaments.table import Tournament


class Standing(NamedTuple):
    entrant: int
    place: int  # From 1. Entrants who tie on every count share a place.
    name: str
    points: Fraction
    played: int
    wins: int
    tiebreak: Fraction
    left: bool
    out_in: int | None  # The round that put them out of a knockout.


def standings(tournament: Tournament) -> list[Standing]:
    """Every entrant's standing, best first."""
    everyone = range(len(tournament.entrants))
    points: dict[int, Fraction] = defaultdict(Fraction)
    games: dict[int, list[dict[int, Fraction]]] = defaultdict(list)
    wins: Counter[int] = Counter()
    for each in tournament.rounds:
        for index in (*each.byes, *each.walkovers):
            points[index] += 1 if index in each.walkovers else bye_points(tournament)
    for fixture in tournament.fixtures:
        for index, taken in duels(fixture).items():
            points[index] += sum(taken.values())
            games[index].append(taken)
        if fixture.result and fixture.result.kind == "win" and len(top := leaders(fixture)) == 1:
            wins.update(top[0])
    tiebreak = [_tiebreak(tournament, games[index], points) for index in everyone]
    if (tournament.format, tournament.table) == ("swiss", 2) and tournament.edition > 1:
        tiebreak = _buchholz(tournament, points)
    out_in = _rounds_lost(tournament)
    first = [(out_in.get(i, len(tournament.rounds) + 1), points[i], tiebreak[i]) for i in everyone]

    def merit(index: int) -> tuple[object, ...]:
        direct = (n for game in games[index] for i, n in game.items() if first[i] == first[index])
        return *first[index], sum(direct), wins[index], not tournament.entrants[index].left

    merits = [merit(index) for index in everyone]
    order = sorted(everyone, key=merits.__getitem__, reverse=True)
    places = {merits[index]: place for place, index in reversed(list(enumerate(order, 1)))}
    return [
        Standing(
            entrant=index,
            place=places[merits[index]],
            name=tournament.entrants[index].seat.name,
            points=points[index],
            played=len(games[index]),
            wins=wins[index],
            tiebreak=tiebreak[index],
            left=tournament.entrants[index].left,
            out_in=out_in.get(index),
        )
        for index in order
    ]


def bye_points(tournament: Tournament) -> Fraction:
    """What a bye is worth: 1 in a Swiss, and the average of a half in a league of larger tables.

    In a league of pairs all sit out equally often, so there it is worth nothing.
    """
    if tournament.format == "league" and tournament.table > 2:
        return Fraction(1, 2)
    return Fraction(tournament.format == "swiss")


def _tiebreak(
    tournament: Tournament, games: list[dict[int, Fraction]], points: dict[int, Fraction]
) -> Fraction:
    """Buchholz in a Swiss, and Sonneborn-Berger in a league."""
    if tournament.format == "knockout":
        return Fraction()
    shares = (
        points[rival] * (taken if tournament.format == "league" else Fraction(1, len(game)))
        for game in games
        for rival, taken in game.items()
    )
    return sum(shares, Fraction())


def _buchholz(tournament: Tournament, points: dict[int, Fraction]) -> list[Fraction]:
    """Buchholz with FIDE's rule of August 2024 for unplayed rounds.

    One's own counts as a game against someone with one's own points. Each round that an opponent
    missed by withdrawing counts as their draw.
    """
    everyone, rounds = range(len(tournament.entrants)), tournament.rounds
    adjusted, last = dict(points), dict.fromkeys(everyone, 0)
    for number, each in enumerate(rounds, 1):
        last |= dict.fromkeys(chain(each.byes, *(f.players for f in each.fixtures)), number)
    for index in (i for i in everyone if tournament.entrants[i].left):
        adjusted[index] = points[index] + Fraction(len(rounds) - last[index], 2)
    scores = [len(rounds) * points[index] for index in everyone]
    for fixture in tournament.fixtures:
        for index, rival in permutations(fixture.players):
            if fixture.result is None:  # That round does not count yet.
                scores[index] -= points[index]
            elif not is_unplayed(tournament, fixture):
                scores[index] += adjusted.get(rival, 0) - points[index]
    return scores


def _rounds_lost(tournament: Tournament) -> dict[int, int]:
    if tournament.format != "knockout":
        return {}
    last: dict[int, int] = {}
    for number, each in enumerate(tournament.rounds, 1):
        for players in (each.byes, *(fixture.players for fixture in each.fixtures)):
            last |= dict.fromkeys(players, number)
    still_in = set(alive(tournament))
    return {i: last.get(i, 0) for i in range(len(tournament.entrants)) if i not in still_in}


def winners(tournament: Tournament, table: list[Standing]) -> list[str]:
    """The names of the best placed of those who stayed. Nobody wins who only ever forfeited."""
    absent = {index for fixture in tournament.fixtures for index in fixture.absent}
    absent -= {index for fixture in tournament.fixtures for index in fixture.played}
    stayed = [r for r in table if not r.left and r.out_in is None and r.entrant not in absent]
    return [
        row.name for row in stayed if tournament.state == "over" and row.place == stayed[0].place
    ]


def as_number(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else round(float(points), 2)


_FRACTIONS = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}
_FRACTIONS |= {Fraction(1, 3): "⅓", Fraction(2, 3): "⅔"}


def figure(points: Fraction) -> str:
    whole, part = divmod(points, 1)
    return f"{whole or ''}{_FRACTIONS[part]}" if part in _FRACTIONS else str(as_number(points))


def as_json(tournament: Tournament) -> dict[str, object]:
    table = standings(tournament)
    return {
        "name": tournament.name,
        "ruleset": tournament.ruleset,
        "format": tournament.format,
        "state": "called off" if tournament.state == "off" else tournament.state,
        "over": tournament.state in ("over", "off"),
        "round": len(tournament.rounds),
        "rounds": tournament.length,
        "games": [fixture.game for fixture in tournament.fixtures],
        "winners": winners(tournament, table),
        "table": [
            {
                "player": row.name,
                "points": as_number(row.points),
                "played": row.played,
                "place": row.place,
                "wins": row.wins,
                "tiebreak": as_number(row.tiebreak),
                "withdrawn": row.left,
            }
            for row in table
        ],
    }
