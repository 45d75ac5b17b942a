"""Each entrant's results in a grid: against each opponent in a league of pairs, or by round."""

from collections import Counter
from fractions import Fraction

from pbem.tournaments.results import duels
from pbem.tournaments.standings import figure, standings
from pbem.tournaments.table import Tournament


def rows(tournament: Tournament) -> list[list[str]]:
    """A row of headings, and then for each entrant their number, name, results and points."""
    table = standings(tournament)
    numbers = {row.entrant: str(number) for number, row in enumerate(table, 1)}
    if (tournament.format, tournament.table) == ("league", 2):
        columns, cells = [*numbers.values()], _by_opponent(tournament, numbers)
    else:
        columns = [str(number) for number in range(1, len(tournament.rounds) + 1)]
        cells = _by_round(tournament, numbers)
    lines = (
        [numbers[i], name, *(cells.get((i, column), ".") for column in columns), figure(points)]
        for i, _, name, points, *_ in table
    )
    return [["", "", *columns, "="], *lines]


def _by_opponent(tournament: Tournament, numbers: dict[int, str]) -> dict[tuple[int, str], str]:
    cells = dict.fromkeys(numbers.items(), "x")
    for fixture in tournament.fixtures:
        for index, taken in duels(fixture).items():
            for rival, points in taken.items():
                key = index, numbers[rival]
                cells[key] = cells.get(key, "") + figure(points)
    met = Counter(frozenset(fixture.players) for fixture in tournament.fixtures)
    gone = [index for index in numbers if tournament.entrants[index].left]
    for index in (index for each in tournament.rounds for index in each.walkovers):
        if rivals := [rival for rival in gone if rival != index]:
            rival = min(rivals, key=lambda other: met[frozenset((index, other))])
            met[frozenset((index, rival))] += 1
            cells[index, numbers[rival]] = cells.get((index, numbers[rival]), "") + "+"
    return cells


def _by_round(tournament: Tournament, numbers: dict[int, str]) -> dict[tuple[int, str], str]:
    """For pairs, a cell such as `5w1` has the opponent, the seat and the points."""
    cells: dict[tuple[int, str], str] = {}
    for number, played in enumerate(tournament.rounds, 1):
        cells |= {(index, str(number)): "+" for index in (*played.byes, *played.walkovers)}
        for fixture in played.fixtures:
            taken = duels(fixture)
            for seat, index in enumerate(fixture.players):
                cell = figure(sum(taken[index].values(), Fraction())) if taken else "."
                if tournament.table == 2:
                    cell = numbers[fixture.players[1 - seat]] + "wb"[seat] + cell
                cells[index, str(number)] = cell
    return cells


def as_text(tournament: Tournament) -> str:
    """The grid for a fixed-width font. It is empty until a game has a result."""
    if not any(fixture.result for fixture in tournament.fixtures):
        return ""
    grid = rows(tournament)
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    lines = (
        (cell.ljust(widths[n]) if n == 1 else cell.rjust(widths[n]) for n, cell in enumerate(row))
        for row in grid
    )
    return "\n".join(map(" ".join, lines))
