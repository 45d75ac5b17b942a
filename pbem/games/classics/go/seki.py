"""Finding the eyes of groups in seki, which are no territory under Japanese rules.

The rulebook calls every group with a neutral liberty a seki, and so expects all other neutral
points to be filled. Players by mail leave them open. So a group is in seki here if it lives without
two eyes, cannot connect to a group that has them, and touches a rival group of the same kind.
"""

from collections.abc import Collection

from pbem.games.classics.go.groups import Region, Stones, beside, region_at, regions
from pbem.games.classics.grid import Grid
from pbem.games.classics.table import FIRST, SECOND, Stone

_LARGEST_SINGLE_EYE = 6  # Points. A larger space always has room for two eyes.


def seki_points(grid: Grid, living: Stones, dead: Collection[str]) -> set[str]:
    """The stones that are in seki, and the points that they surround."""
    found = regions(grid, living)
    black, white = (_short_of_eyes(grid, living, dead, found, s) for s in (FIRST, SECOND))
    pairs = ((one, other) for one in black for other in white)
    in_seki = (
        one | other for one, other in pairs if beside(grid, one) & (other | beside(grid, other))
    )
    return set[str]().union(*in_seki)


def _short_of_eyes(
    grid: Grid, living: Stones, dead: Collection[str], found: dict[str, Region], stone: Stone
) -> list[set[str]]:
    """Each cluster of one colour's stones and territory that has fewer than two eyes."""
    filled = dict(living)
    for point in (point for point, region in found.items() if not region.seat):
        filled[point] = stone
        if len(region_at(grid, filled, point).border) < 2:
            del filled[point]
    held = {p: True for p in grid.cells if found[p].seat == stone.seat or filled.get(p) == stone}
    clusters, left = [], set(held)
    while left:
        left -= (cluster := grid.region(min(left), held))
        spaces = {found[p] for p in cluster if p not in filled}
        if sum(_eyes(grid, living, dead, space) for space in spaces) < 2:
            clusters.append(cluster)
    return [cluster for cluster in clusters if not cluster.isdisjoint(living)]


def _eyes(grid: Grid, living: Stones, dead: Collection[str], space: Region) -> int:
    """How many eyes a piece of territory is good for."""
    size, empty = len(space.points), len(space.points.difference(dead))
    if size == 1:
        return int(not _is_false_eye(grid, living, min(space.points), space.seat))
    is_square = size == 4 and all(
        len(space.points & {*grid.neighbours[p]}) == 2 for p in space.points
    )
    return 2 if size > _LARGEST_SINGLE_EYE or (empty > 2 and not is_square) else 1


def _is_false_eye(grid: Grid, living: Stones, point: str, seat: int) -> bool:
    x, y = grid.cells[point]
    spots = ((x + right, y + down) for right in (-1, 1) for down in (-1, 1))
    corners = [grid.name_at(*spot) for spot in spots if all(0 <= n < grid.rows for n in spot)]
    rivals = sum(corner in living and living[corner].seat != seat for corner in corners)
    return rivals > (len(corners) == 4)
