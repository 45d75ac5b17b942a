"""A tournament's length, its next round, and the names of its games."""

from string import ascii_lowercase

from pbem.errors import BadInput
from pbem.text.messages import msg
from pbem.tournaments import pairing
from pbem.tournaments.history import History
from pbem.tournaments.results import alive
from pbem.tournaments.standings import standings
from pbem.tournaments.table import Fixture, Round, Tournament

MOST_ENTRANTS = 256
_LONGEST_MATCH = 10  # Rounds that even the smallest league may have.


def game_name(cup: Tournament, number: int, table: int) -> str:
    """cup-1a to cup-1z, and then cup-1aa."""
    first, last = divmod(table, len(ascii_lowercase))
    return (
        f"{cup.name}-{number}{ascii_lowercase[first - 1] if first else ''}{ascii_lowercase[last]}"
    )


def length_of(cup: Tournament) -> int | None:
    """The rounds that this field is to play. Refuses a field that cannot start."""
    field = len(cup.entrants)
    if field < cup.table:
        raise BadInput(
            msg("Tables of {n} need at least {n} entrants, not {given}.", n=cup.table, given=field)
        )
    if cup.format == "knockout":
        return None
    if cup.format == "swiss":
        usual, most = pairing.rounds_to_one(field, 2), pairing.full_league(field, [2])
    else:
        usual = pairing.full_league(field, cup.setups)
        most = max(2 * usual, _LONGEST_MATCH)
    if cup.length and cup.length > most:
        raise BadInput(
            msg(
                "{field} entrants cannot play {given} rounds. Choose from 1 to {most}.",
                field=field,
                given=cup.length,
                most=most,
            )
        )
    return cup.length or usual


def next_round(cup: Tournament) -> Round | None:
    """The round that follows those played, or None if the tournament is over."""
    if (paired := _pairing(cup, History(cup.rounds))) is None:
        return None
    number = len(cup.rounds) + 1
    fixtures = (Fixture(game_name(cup, number, n), each) for n, each in enumerate(paired.tables))
    return Round(tuple(fixtures), tuple(paired.byes), tuple(paired.walkovers))


def _pairing(cup: Tournament, history: History) -> pairing.Pairing | None:
    sizes = list(cup.setups)
    if cup.format == "knockout":
        left = alive(cup)
        was_final = any(
            not each.byes and sum(not fixture.replays for fixture in each.fixtures) == 1
            for each in cup.rounds[-1:]
        )
        return None if was_final or len(left) < 2 else pairing.knockout(left, sizes, history)
    if len(cup.rounds) == cup.length or len(cup.staying) < min(sizes):
        return None
    if cup.format == "league":
        return pairing.league(len(cup.entrants), cup.staying, sizes, history)
    points = {row.entrant: row.points for row in standings(cup) if not row.left}
    return pairing.swiss(points, sizes, history)
