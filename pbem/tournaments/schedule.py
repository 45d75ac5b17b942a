"""A tournament's length, its next round, and the names of its games."""

from collections.abc import Iterable, Iterator
from itertools import count
from string import ascii_lowercase

from pbem.errors import BadInput
from pbem.text.messages import msg
from pbem.tournaments import dutch, pairing
from pbem.tournaments.grouping import History
from pbem.tournaments.results import alive
from pbem.tournaments.standings import standings
from pbem.tournaments.table import Fixture, Round, Tournament

MOST_ENTRANTS = 256
_MOST_AT_ONCE = 500  # Games. They all start in one transaction.
_LONGEST_MATCH = 10  # Rounds that even the smallest league may have.


def game_name(tournament: Tournament, number: int, table: int) -> str:
    """The name of a round's game: cup-1a to cup-1z, and then cup-1aa."""
    first, last = divmod(table, len(ascii_lowercase))
    letters = (ascii_lowercase[first - 1] if first else "") + ascii_lowercase[last]
    return f"{tournament.name}-{number}{letters}"


def free_names(tournament: Tournament, number: int) -> Iterator[str]:
    """The names for a round's further games."""
    taken = set(tournament.games)
    names = (game_name(tournament, number, table) for table in count())
    return (name for name in names if name not in taken)


def length_of(tournament: Tournament) -> int | None:
    """The rounds that this field is to play. Refuses a field that cannot start."""
    field = len(tournament.entrants)
    if field < tournament.table:
        raise BadInput(
            msg(
                "Tables of {n} need at least {n} entrants, not {given}.",
                n=tournament.table,
                given=field,
            )
        )
    if tournament.format == "knockout":
        return None
    if tournament.format == "swiss":
        usual, most = pairing.rounds_to_one(field, 2), pairing.full_league(field, [2])
    else:
        usual = pairing.full_league(field, tournament.setups)
        most = max(2 * usual, _LONGEST_MATCH)
    if tournament.length and tournament.length > most:
        raise BadInput(
            msg(
                "{field} entrants cannot play {given} rounds. Choose from 1 to {most}.",
                field=field,
                given=tournament.length,
                most=most,
            )
        )
    if (
        tournament.at_once
        and (tournament.length or usual) * (field // tournament.table) > _MOST_AT_ONCE
    ):
        raise BadInput(msg("At most {n} games can start at once.", n=_MOST_AT_ONCE))
    return tournament.length or usual


def next_round(tournament: Tournament) -> Round | None:
    """The round that follows those played, or None if the tournament is over."""
    if (paired := _pairing(tournament, History(tournament.rounds))) is None:
        return None
    number = len(tournament.rounds) + 1
    tables, walkovers = catching_up(tournament, number, range(len(tournament.entrants)))
    fixtures = map(Fixture, free_names(tournament, number), [*paired.tables, *tables])
    return Round(tuple(fixtures), tuple(paired.byes), (*paired.walkovers, *walkovers))


def laps(tournament: Tournament) -> float:
    """How often each pair meets in a league at tables of two."""
    return (tournament.length or 0) / pairing.full_league(tournament.field, [2])


def catching_up(
    tournament: Tournament, number: int, entrants: Iterable[int]
) -> tuple[list[tuple[int, ...]], list[int]]:
    """The tables and walkovers of a round for those of these entrants who joined a league late.

    Each meets all who entered before them, spread over the rounds that were left.
    """
    tables: list[tuple[int, ...]] = []
    for index in entrants if (tournament.format, tournament.table) == ("league", 2) else ():
        if since := tournament.entrants[index].since:
            games = [
                (index, other)[:: -1 if (other + lap) % 2 else 1]
                for lap in range(int(laps(tournament)))
                for other in range(index)
            ]
            tables += games[number - since :: (tournament.length or 0) - since + 1]
    staying = set(tournament.staying)
    alone = (index for table in tables if not staying.issuperset(table) for index in table)
    return [*filter(staying.issuperset, tables)], [index for index in alone if index in staying]


def _pairing(tournament: Tournament, history: History) -> pairing.Pairing | None:
    sizes = list(tournament.setups)
    if tournament.format == "knockout":
        left = alive(tournament)
        was_final = any(
            not each.byes and sum(not fixture.replays for fixture in each.fixtures) == 1
            for each in tournament.rounds[-1:]
        )
        return None if was_final or len(left) < 2 else pairing.knockout(left, sizes, history)
    if len(tournament.rounds) == tournament.length or len(tournament.staying) < min(sizes):
        return None
    if tournament.format == "league":
        staying = [i for i in tournament.staying if tournament.table > 2 or i < tournament.field]
        return pairing.league(tournament.field, staying, sizes, history)
    points = {row.entrant: row.points for row in standings(tournament) if not row.left}
    if tournament.table == 2:
        return dutch.pair(tournament, points, history)
    return pairing.swiss(list(points), sizes, history)
