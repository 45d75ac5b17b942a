"""Who has met whom, and dividing a field among tables of more than two."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, pairwise, permutations

from pbem.tournaments.table import Round

Table = tuple[int, ...]  # Entrants, in seat order.
_MOST_PERMUTED = 5
_MOST_SWAPS = 30_000  # Tried for one round. It bounds the time, whatever the field.
_TIMES_IN_FOUR = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))  # The finite field.


class History:
    def __init__(self, rounds: Sequence[Round]) -> None:
        self.rounds = len(rounds)
        self.byes = Counter(index for each in rounds for index in each.byes)
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        self.seats: dict[int, list[int]] = defaultdict(list)  # From 0, earliest first.
        for fixture in (fixture for each in rounds for fixture in each.fixtures):
            for seat, index in enumerate(fixture.players):
                self.seats[index].append(seat)
                self.met[index].update(other for other in fixture.players if other != index)

    def lead(self, index: int) -> int:
        """How many more games they had in the first seat than in the second."""
        return self.seats[index].count(0) - self.seats[index].count(1)

    def seated(self, players: Iterable[int]) -> Table:
        """The order that puts them where they have sat least, and then not where they sat last."""
        table = tuple(players)
        turned = (table[shift:] + table[:shift] for shift in range(len(table)))
        costs = {
            (seat, index): 100 * self.seats[index].count(seat) + (self.seats[index][-1:] == [seat])
            for index in table
            for seat in range(len(table))
        }
        orders = permutations(table) if len(table) <= _MOST_PERMUTED else turned
        return min(orders, key=lambda order: sum(costs[place] for place in enumerate(order)))


def table_sizes(players: int, allowed: Collection[int]) -> list[int]:
    """The tables that seat the most, then the fewest of them, then the most even. Largest first."""
    best: dict[int, list[int]] = {0: []}
    for seated in range(1, players + 1):
        if ways := [[*best[seated - size], size] for size in allowed if seated - size in best]:
            best[seated] = min(ways, key=lambda way: (len(way), sum(size**2 for size in way)))
    return sorted(best[max(best)], reverse=True)


def in_order(players: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    return [list(players[start:end]) for start, end in pairwise([0, *accumulate(sizes)])]


def by_design(players: Sequence[int], sizes: Sequence[int], number: int) -> list[list[int]] | None:
    """Round `number`, from 0, of a schedule with no repeat, if the field has such a shape.

    Players stand in a grid with a row for each seat. A table is a line through it, and each round
    has its own slope, so no two lines share two players. That takes a finite field as wide as it.
    """
    width, seats = len(sizes), sizes[0]
    is_field = width == 4 or all(width % factor for factor in range(2, width))
    if not (is_field and seats == sizes[-1] <= width and number < width):
        return None

    def column(start: int, row: int) -> int:
        return start ^ _TIMES_IN_FOUR[number][row] if width == 4 else (start + number * row) % width

    return [
        [players[row * width + column(start, row)] for row in range(seats)]
        for start in range(width)
    ]


def without_repeats(start: list[list[int]], history: History) -> list[list[int]]:
    """The tables after swaps that part those who have met. Near tables are tried first."""
    tables, rng = [list(table) for table in start], random.Random(history.rounds)
    met = {index: dict(history.met[index]) for table in tables for index in table}

    def meetings(index: int, table: list[int], without: int) -> int:
        return sum(met[index].get(other, 0) for other in table if other != without)

    cost = least = sum(meetings(index, table, index) for table in tables for index in table) // 2
    best = start
    for tried in range(min(_MOST_SWAPS, 400 * len(tables) * (len(tables) - 1))):
        if not cost:
            break
        here = rng.randrange(len(tables))
        there = here + rng.choice((-1, 1)) * rng.randint(1, min(len(tables) - 1, 1 + tried // 300))
        if not 0 <= there < len(tables):
            continue
        one, other = tables[here], tables[there]
        a, b = rng.choice(one), rng.choice(other)
        if not (own := meetings(a, one, a)):
            continue
        change = meetings(a, other, b) + meetings(b, one, a) - own - meetings(b, other, b)
        if change <= 0 or rng.random() < 0.02**change:  # A rare step back leaves a dead end.
            one[one.index(a)], other[other.index(b)] = b, a
            if (cost := cost + change) < least:
                least, best = cost, [list(table) for table in tables]
    return best
