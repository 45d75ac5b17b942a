"""A tournament's length, its next round, and the names of its games."""

from string import ascii_lowercase

from pbem.errors import BadInput
from pbem.text.messages import msg
from pbem.tournaments import pairing
from pbem.tournaments.grouping import History
from pbem.tournaments.results import alive
from pbem.tournaments.standings import standings
from pbem.tournaments.table import Fixture, Round, Tournament

MOST_ENTRANTS = 256
_LONGEST_MATCH = 10  # Rounds that even the smallest league may have.


def game_name(tournament: Tournament, number: int, table: int) -> str:
    """The name of a round's game: cup-1a to cup-1z, and then cup-1aa."""
    first, last = divmod(table, len(ascii_lowercase))
    letters = (ascii_lowercase[first - 1] if first else "") + ascii_lowercase[last]
    return f"{tournament.name}-{number}{letters}"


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
    return tournament.length or usual


def next_round(tournament: Tournament) -> Round | None:
    """The round that follows those played, or None if the tournament is over."""
    if (paired := _pairing(tournament, History(tournament.rounds))) is None:
        return None
    number = len(tournament.rounds) + 1
    fixtures = (
        Fixture(game_name(tournament, number, n), each) for n, each in enumerate(paired.tables)
    )
    return Round(tuple(fixtures), tuple(paired.byes), tuple(paired.walkovers))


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
        return pairing.league(len(tournament.entrants), tournament.staying, sizes, history)
    points = {row.entrant: row.points for row in standings(tournament) if not row.left}
    return pairing.swiss(points, sizes, history)
