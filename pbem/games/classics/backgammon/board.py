"""The checkers as one side sees them, and the plays that a roll allows."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

Hop = tuple[int, int]  # From a point, and to one. Each side counts the points down to its home.
Play = tuple[Hop, ...]  # Sorted from the back, which is an order in which the hops can be made.
Side = tuple[int, ...]  # The checkers on each of a side's own points, from `OFF` to `BAR`.
BAR, OFF, HOME, CHECKERS = 25, 0, 6, 15
START: Side = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(point, 0) for point in range(BAR + 1))


class Board(NamedTuple):
    own: Side
    rival: Side

    @property
    def turned(self) -> "Board":
        return Board(self.rival, self.own)

    def rivals_on(self, point: int) -> int:
        return self.rival[BAR - point] if OFF < point < BAR else 0

    @property
    def blots(self) -> set[int]:
        """The points on which a rival's checker stands alone."""
        return {point for point in range(1, BAR) if self.rivals_on(point) == 1}

    @property
    def is_race(self) -> bool:
        """Whether the sides have passed each other, so that nothing can be hit any more."""
        return rearmost(self.own) + rearmost(self.rival) <= BAR

    def after(self, hops: Iterable[Hop]) -> "Board":
        own, rival = list(self.own), list(self.rival)
        for start, end in hops:
            own[start] -= 1
            own[end] += 1
            if end != OFF and rival[BAR - end] == 1:
                rival[BAR - end], rival[BAR] = 0, rival[BAR] + 1
        return Board(tuple(own), tuple(rival))


def pips(side: Side) -> int:
    return sum(point * count for point, count in enumerate(side))


def rearmost(side: Side) -> int:
    return next(point for point in range(BAR, -1, -1) if side[point])


def loss_of(side: Side) -> int:
    """What it costs to lose with these checkers: 1, 2 for a gammon, or 3 for a backgammon."""
    return 1 if side[OFF] else 3 if rearmost(side) >= BAR - HOME else 2


def worst_loss(board: Board) -> int:
    """The most that the side can still lose, as a checker that is hit goes back to the bar."""
    return loss_of(board.own) if board.is_race or board.own[OFF] else 3


@lru_cache(maxsize=32)
def plays(board: Board, dice: tuple[int, ...]) -> tuple[Play, ...]:
    """Every legal play. It uses as many dice as it can, and the higher if only one fits."""
    high, low = max(dice), min(dice)
    orders = [(high,) * 4] if high == low else [(high, low), (low, high)]
    found = [(hops, order[0]) for order in orders for hops in _sequences(board, order, BAR)]
    most = max(len(hops) for hops, _ in found)
    found = [(hops, die) for hops, die in found if len(hops) == most]
    first = max(die for _, die in found)
    legal = {tuple(sorted(hops, reverse=True)) for hops, die in found if most > 1 or die == first}
    return tuple(sorted(legal, reverse=True))


def _sequences(board: Board, dice: Sequence[int], furthest: int) -> Iterator[tuple[Hop, ...]]:
    """The dice in this order, as far as they fit. No hop starts behind `furthest`."""
    hops = [hop for hop in _hops(board, dice[0]) if hop[0] <= furthest] if dice else []
    if not hops:
        yield ()
    for hop in hops:
        limit = hop[0] if dice[1:2] == dice[:1] else BAR  # Each play of a double is found once.
        yield from ((hop, *rest) for rest in _sequences(board.after([hop]), dice[1:], limit))


def _hops(board: Board, die: int) -> Iterator[Hop]:
    back = rearmost(board.own)
    for start in (BAR,) if back == BAR else range(back, OFF, -1):
        if not board.own[start]:
            continue
        if start > die and board.rivals_on(start - die) < 2:
            yield start, start - die
        elif start <= die and back <= HOME and start in (die, back):
            yield start, OFF
