"""Quick random games to the end, from which we estimate who owns each point."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from pbem.games.classics.go.groups import Stones, area, regions
from pbem.games.classics.grid import Grid
from pbem.games.classics.table import Stone

_GAMES = 48  # For an estimate of the dead stones.
_SAFE = 0.25  # The share of its points from which on a group lives.
_MOST_GIVEN_UP = 5  # Stones, to kill a large eye.


@dataclass(slots=True, eq=False)
class _Group:
    seat: int
    stones: list[str]
    liberties: set[str]


class _Playout:
    """A board that keeps each group's liberties, which is many times quicker than the referee's."""

    def __init__(self, grid: Grid, groups: Collection[_Group], empty: list[str]) -> None:
        copies = [_Group(each.seat, [*each.stones], {*each.liberties}) for each in groups]
        self.at = {point: group for group in copies for point in group.stones}
        self.neighbours, self.empty = grid.neighbours, [*empty]
        self.ko: str | None = None

    def finish(self, seat: int, random: Random) -> None:
        last, passes = None, 0
        for _ in range(2 * len(self.neighbours)):
            if last := (last and self._urgent(last, seat)) or self._any_move(seat, random):
                self._place(last, seat)
                passes = 0
            elif (passes := passes + 1) == 2:
                return
            else:
                self.ko = None
            seat = 3 - seat

    def owner(self, point: str) -> int:
        if group := self.at.get(point):
            return group.seat
        seats = {self.at[near].seat for near in self.neighbours[point] if near in self.at}
        return seats.pop() if len(seats) == 1 else 0

    def _urgent(self, last: str, seat: int) -> str | None:
        """The move that captures the last stone, or saves a group which it put in atari."""
        for point in (last, *self.neighbours[last]):
            if (group := self.at.get(point)) and len(group.liberties) == 1:
                [liberty] = group.liberties
                if self._is_sensible(liberty, seat, may_give_up=False):
                    return liberty
        return None

    def _any_move(self, seat: int, random: Random) -> str | None:
        empty = self.empty
        for left in range(len(empty), 0, -1):
            index = int(random.random() * left)
            if self._is_sensible(point := empty[index], seat, may_give_up=True):
                return point
            empty[index], empty[left - 1] = empty[left - 1], point
        return None

    def _is_sensible(self, point: str, seat: int, may_give_up: bool) -> bool:
        """Whether a stone is legal there, fills no eye of its own, and spoils no seki."""
        liberties, own, is_eye = {point}, [], True
        for near in self.neighbours[point]:
            if (group := self.at.get(near)) is None:
                liberties.add(near)
            elif group.seat == seat:
                own.append(group)
            elif len(group.liberties) == 1:
                return point != self.ko
            is_eye = is_eye and group in own and len(own[-1].liberties) > 1
        if is_eye or len(liberties) > 2:
            return not is_eye
        liberties = liberties.union(*(group.liberties for group in own))
        if len(liberties) != 2 or not may_give_up:
            return len(liberties) > 2
        [last] = liberties - {point}
        if all(self.at.get(near) in own for near in self.neighbours[last]):
            return False  # A group with an eye of its own is no sacrifice.
        return self._kills_an_eye({point}.union(*(group.stones for group in own)))

    def _kills_an_eye(self, stones: set[str]) -> bool:
        """Whether the space that these stones leave, once captured, is only one eye."""
        if not 3 < len(stones) <= _MOST_GIVEN_UP:
            return len(stones) <= 3
        links = [len(stones.intersection(self.neighbours[stone])) for stone in stones]
        return max(links) == len(stones) - 1 or sum(links) >= 2 * len(stones)

    def _place(self, point: str, seat: int) -> None:
        at, taken = self.at, []
        self.empty.remove(point)
        own = at[point] = _Group(seat, [point], set())
        for near in self.neighbours[point]:
            if (group := at.get(near)) is None:
                own.liberties.add(near)
                continue
            group.liberties.discard(point)
            if group.seat == seat and group is not own:
                small, own = sorted((own, group), key=lambda each: len(each.stones))
                own.stones += small.stones
                own.liberties |= small.liberties
                at.update(dict.fromkeys(small.stones, own))
            elif group.seat != seat and not group.liberties:
                taken += group.stones
                self._remove(group)
        is_ko = len(taken) == len(own.stones) == len(own.liberties) == 1
        self.ko = taken[0] if is_ko else None

    def _remove(self, group: _Group) -> None:
        self.empty += group.stones
        for stone in group.stones:
            del self.at[stone]
            for near in self.neighbours[stone]:
                if other := self.at.get(near):
                    other.liberties.add(stone)


def ownership(grid: Grid, stones: Stones, games: int, first: int | None = None) -> Counter[str]:
    """For each point, how much more often Black ends with it than White, in so many games.

    Unless `first` names the seat that begins, they take turns. The same input gives the same games.
    """
    found, random, totals = regions(grid, stones), Random(0), Counter[str]()
    unique = dict.fromkeys(found[point] for point in grid.cells if point in stones)
    groups = [_Group(each.seat, sorted(each.points), {*each.border}) for each in unique]
    empty = [point for point in grid.cells if point not in stones]
    for number in range(games):
        playout = _Playout(grid, groups, empty)
        playout.finish(first or number % 2 + 1, random)
        for point in grid.cells:
            totals[point] += (0, 1, -1)[playout.owner(point)]
    return totals


def likely_dead(grid: Grid, stones: Stones, games: int = _GAMES) -> frozenset[str]:
    """The groups whose points mostly end as the rival's, and doubtful ones that the rival encloses.

    Random moves often let a dead group escape. That both players have passed speaks against it.
    """
    shares, safe = _shares(grid, frozenset(stones.items()), games), likely_safe(grid, stones, games)
    owners = area(grid, {point: stones[point] for point in safe})
    enclosed = {point for point in stones if owners.get(point) == 3 - stones[point].seat}
    return frozenset(enclosed | {point for point in stones if shares[point] < -_SAFE})


def likely_safe(grid: Grid, stones: Stones, games: int = _GAMES) -> set[str]:
    """The groups that mostly keep their points."""
    shares = _shares(grid, frozenset(stones.items()), games)
    return {point for point in stones if shares[point] > _SAFE}


@lru_cache(maxsize=8)
def _shares(grid: Grid, placed: frozenset[tuple[str, Stone]], games: int) -> Mapping[str, float]:
    """How surely each stone's group keeps its points, from -1 to 1."""
    stones = dict(placed)
    owned, found = ownership(grid, stones, games), regions(grid, stones)

    def share(point: str) -> float:
        seat, points, _ = found[point]
        return (1 if seat == 1 else -1) * sum(owned[each] for each in points) / len(points) / games

    return {point: share(point) for point in stones}
