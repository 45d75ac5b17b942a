"""Which cells matter in Hex. Random playouts alone find them too slowly."""

from collections import deque
from collections.abc import Mapping

from pbem.games.classics.grid import Grid
from pbem.games.classics.table import Stone

_FAR = 99  # The distance of a cell that cannot be reached.
_JOINS = 2  # The path through a cell that touches both edges.


def best_cells(grid: Grid, stones: Mapping[str, Stone], seat: int) -> list[str]:
    """The empty cells: one that wins or must be blocked, then those on both sides' best paths."""
    own, rival = _paths(grid, stones, seat), _paths(grid, stones, 3 - seat)

    def rank(cell: str) -> tuple[bool, bool, int, int]:
        x, y = (2 * each - grid.rows + 1 for each in grid.cells[cell])
        off_centre = x * x + x * y + y * y
        return own[cell] != _JOINS, rival[cell] != _JOINS, own[cell] + rival[cell], off_centre

    return sorted(own, key=rank)


def _paths(grid: Grid, stones: Mapping[str, Stone], seat: int) -> dict[str, int]:
    """For each empty cell, the seat's two-distances from it to both edges, added up.

    A two-distance counts on the second best neighbour, as the rival would block the best.
    """
    empty = [cell for cell in grid.cells if cell not in stones]
    links = {cell: {n for n in grid.neighbours[cell] if n not in stones} for cell in empty}
    axis, last = 2 - seat, grid.rows - 1
    edges = [{c for c in links if grid.cells[c][axis] == line} for line in (0, last)]
    left = {cell for cell, stone in stones.items() if stone.seat == seat}
    while left:
        chain = grid.region(left.pop(), stones)
        left.difference_update(chain)
        around = {n for cell in chain for n in grid.neighbours[cell] if n not in stones}
        for cell in around:
            links[cell] |= around - {cell}
        for edge, line in zip(edges, (0, last), strict=True):
            edge |= around if any(grid.cells[cell][axis] == line for cell in chain) else set()
    one, other = (_two_distances(links, edge) for edge in edges)
    return {cell: one.get(cell, _FAR) + other.get(cell, _FAR) for cell in links}


def _two_distances(links: Mapping[str, set[str]], edge: set[str]) -> dict[str, int]:
    distances, touched, queue = dict.fromkeys(edge, 1), set[str](), deque(edge)
    while queue:
        cell = queue.popleft()
        for near in links[cell].difference(distances):
            if near in touched:
                distances[near] = distances[cell] + 1
                queue.append(near)
            touched.add(near)
    return distances
