"""Groups and areas on a Go board, to explain what the engine has decided and to guide the bot."""

from collections.abc import Mapping
from typing import NamedTuple

from pbem.games.classics.grid import Grid
from pbem.games.classics.table import Stone


class Region(NamedTuple):
    """A group of stones, or an empty area."""

    seat: int  # Whose stones they are, or whose alone border the area. Otherwise 0.
    points: frozenset[str]
    border: frozenset[str]  # A group's liberties, or the stones around an area.


def regions(grid: Grid, stones: Mapping[str, Stone]) -> dict[str, Region]:
    """The region of each point."""
    found: dict[str, Region] = {}
    neighbours = grid.neighbours
    for start in grid.cells:
        if start not in found:
            points, stone = frozenset(grid.region(start, stones)), stones.get(start)
            around = {near for point in points for near in neighbours[point]} - points
            border = frozenset(around.difference(stones) if stone else around)
            seats = {stone.seat} if stone else {stones[point].seat for point in border}
            seat = seats.pop() if len(seats) == 1 else 0
            found |= dict.fromkeys(points, Region(seat, points, border))
    return found


def area(grid: Grid, stones: Mapping[str, Stone]) -> dict[str, int]:
    """The seat for which each point counts, if every stone on the board is alive."""
    return {point: region.seat for point, region in regions(grid, stones).items() if region.seat}
