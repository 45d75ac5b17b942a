"""Groups of stones and empty areas on a Go board."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from pbem.games.classics.grid import Grid
from pbem.games.classics.table import Stone

Stones = Mapping[str, Stone]


class Region(NamedTuple):
    """A group of stones, or an empty area."""

    seat: int  # Whose stones they are, or whose alone border the area. Otherwise 0.
    points: frozenset[str]
    border: frozenset[str]  # A group's liberties, or the stones around an area.


def region_at(grid: Grid, stones: Stones, start: str) -> Region:
    points, stone = frozenset(grid.region(start, stones)), stones.get(start)
    around = beside(grid, points)
    border = frozenset(around.difference(stones) if stone else around)
    seats = {stone.seat} if stone else {stones[point].seat for point in border}
    return Region(seats.pop() if len(seats) == 1 else 0, points, border)


def regions(grid: Grid, stones: Stones) -> dict[str, Region]:
    """The region of each point."""
    found: dict[str, Region] = {}
    for start in grid.cells:
        if start not in found:
            region = region_at(grid, stones, start)
            found |= dict.fromkeys(region.points, region)
    return found


def beside(grid: Grid, points: Collection[str]) -> set[str]:
    """The other points that touch these."""
    neighbours = grid.neighbours
    return {near for point in points for near in neighbours[point]}.difference(points)


def area(grid: Grid, stones: Stones) -> dict[str, int]:
    """The seat for which each point counts, if every stone on the board is alive."""
    return {point: region.seat for point, region in regions(grid, stones).items() if region.seat}


def without(stones: Stones, dead: Collection[str]) -> dict[str, Stone]:
    return {point: stone for point, stone in stones.items() if point not in dead}


def in_order(points: Iterable[str]) -> list[str]:
    """The points by column, and then by row."""
    return sorted(points, key=lambda point: (point[0], int(point[1:])))
