"""Which Go moves are worth playing, by rules of thumb."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import islice

from pbem.games.classics.go.groups import Region, Stones, regions
from pbem.games.classics.grid import Grid

_REACH = 3  # How far a stone's influence goes.
_LINES = {0: -3.0, 1: -1.0, 2: 1.0, 3: 1.0}  # The worth of a move by its distance from the edge.
_MOST_THROWN_IN = 3  # Stones. More could leave room for two eyes once they are captured.
_MOST_NAMED = 5
_MARGIN = 4.0  # A move that is worth this much less than the best is not searched.


def worthwhile(
    grid: Grid,
    stones: Stones,
    seat: int,
    points: Iterable[str],
    is_ending: bool,
    is_legal: Callable[[str], bool],
) -> list[str]:
    """The best legal ones among these points, best first. With none, it is time to pass.

    `is_ending` says that the rival has passed, so that only dead stones and the borders are left
    to settle, and an invasion would waste mails.
    """
    view = _View(grid, stones, seat)
    worths = {p: view.worth(p) for p in points if not view.is_pointless(p, is_ending)}
    legal = filter(is_legal, sorted(worths, key=lambda point: -worths[point]))
    best = list(islice(legal, _MOST_NAMED))
    return [point for point in best if worths[point] >= worths[best[0]] - _MARGIN]


def is_harmless(
    grid: Grid, found: Mapping[str, Region], stones: Stones, seat: int, point: str
) -> bool:
    """Whether a stone there captures, or else fills no eye of its own and keeps two liberties."""
    around = grid.neighbours[point]
    groups = [found[near] for near in around if near in stones]
    own = [group for group in groups if group.seat == seat]
    if any(len(group.border) == 1 for group in groups if group.seat != seat):
        return True
    liberties = {near for near in around if near not in stones}.union(*(g.border for g in own))
    return len(own) < len(around) and len(liberties - {point}) > 1


@cache
def _nearby(grid: Grid) -> dict[str, list[tuple[str, float]]]:
    """The points that a stone on each influences, and how strongly."""
    names = {spot: name for name, spot in grid.cells.items()}
    span = range(-_REACH, _REACH + 1)
    ways = [(x, y, far) for x in span for y in span if (far := abs(x) + abs(y)) <= _REACH]
    return {
        name: [
            (near, 2.0 ** (1 - far))
            for right, down, far in ways
            if (near := names.get((x + right, y + down)))
        ]
        for name, (x, y) in grid.cells.items()
    }


class _View:
    """A position as the seat to move sees it."""

    def __init__(self, grid: Grid, stones: Stones, seat: int) -> None:
        self.grid, self.stones, self.seat = grid, stones, seat
        self.regions = regions(grid, stones)
        self.influence = dict.fromkeys(grid.cells, 0.0)
        for cell, stone in stones.items():
            for near, strength in _nearby(grid)[cell]:
                self.influence[near] += strength if stone.seat == seat else -strength

    def groups_at(self, point: str) -> tuple[set[Region], set[Region]]:
        """Our groups beside the point, and the rival's."""
        groups = {self.regions[n] for n in self.grid.neighbours[point] if n in self.stones}
        own = {group for group in groups if group.seat == self.seat}
        return own, groups - own

    def liberties(self, point: str, own: Iterable[Region]) -> set[str]:
        """Those of a stone on this point, apart from any that it wins by a capture."""
        free = {near for near in self.grid.neighbours[point] if near not in self.stones}
        return free.union(*(group.border for group in own)) - {point}

    def has_two_eyes(self, group: Region) -> bool:
        eyes = {self.regions[point] for point in group.border if self.regions[point].seat}
        return len(eyes) > 1 or any(len(eye.points) > 6 for eye in eyes)

    def is_pointless(self, point: str, is_ending: bool) -> bool:
        (own, rival), area = self.groups_at(point), self.regions[point]
        if any(len(group.border) == 1 for group in rival):
            return False
        if len(left := self.liberties(point, own)) < 2:  # Only to fill a dead group's last eye.
            is_cheap = sum(len(group.points) for group in own) < _MOST_THROWN_IN
            return not (is_cheap and len(rival) == 1 and rival.pop().border == {point, *left})
        is_enclosed = area.seat and (is_ending or len(area.points) * 3 < len(self.grid.cells))
        if is_enclosed and area.seat == self.seat:
            return all(len(group.border) > 1 for group in own)
        if is_enclosed:
            return all(self.has_two_eyes(self.regions[stone]) for stone in area.border)
        is_attack = any(not self.has_two_eyes(group) for group in rival)
        is_held = any(map(self.has_two_eyes, own))
        return is_ending and not (rival and (is_attack or is_held or self.influence[point] >= 0))

    def worth(self, point: str) -> float:
        (own, rival), influence = self.groups_at(point), self.influence
        liberties = len(self.liberties(point, own))
        worth = (
            sum(
                _held(influence[near] + strength) - _held(influence[near])
                for near, strength in _nearby(self.grid)[point]
                if near not in self.stones
            )
            / 2
        )
        line = min(min(at, self.grid.rows - 1 - at) for at in self.grid.cells[point])
        worth += _LINES.get(line, 0) - (2 if liberties == 2 else 0)
        for group in rival:
            size, left = len(group.points), len(group.border) - 1
            if left < 3:
                worth += 12 + 3 * size if left == 0 else (1 + min(size, 4)) / left**2
        for group in own:
            size, had = len(group.points), len(group.border)
            if had < 3 and liberties > had:
                worth += (10 + 3 * size) / had**2 / (1 if liberties > 2 else 3)
        return worth + 1.5 * (len(own) > 1) + (len(rival) > 1)


def _held(influence: float) -> float:
    """How surely a point is ours, from -1 to 1."""
    return influence / (0.5 + abs(influence))
