"""What the rounds so far mean for the next: who has met, sat where, and sat out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations

from pbem.tournaments.table import Round

Table = tuple[int, ...]  # Entrants, in seat order.
_MOST_PERMUTED = 5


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
