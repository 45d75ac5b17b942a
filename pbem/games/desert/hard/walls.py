"""The enclosures that a caravan could build: where its wall would run, and what lies inside."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from pbem.games.desert.grid import Grid, each
from pbem.games.desert.position import Caravan, Position

_LONGEST_ARM = 6
_LONGEST_WALL = 8
_MOST_ARMS = 24
_MOST_PAIRED = 12
_MOST_KEPT = 20
_TOKENS = {"1": 0.6, "2": 1.6, "3": 3.0, "g": 4.5, "x": 2.5}
_PALM = 2.5  # Only half, since a caravan could reach it without a wall too.


class Wall(NamedTuple):
    hexes: int
    inside: int
    span: int  # Both together. Any other camel here spoils the plan.


class Water(dict[int, float]):
    """The worth of each set of water holes. Rich ones count for more, as each costs a camel."""

    def __init__(self, position: Position) -> None:
        self.tokens = position.water

    def __missing__(self, holes: int) -> float:
        self[holes] = worth = sum(_TOKENS[self.tokens[hole]] for hole in each(holes))
        return worth


def promise(wall: Wall, position: Position, own: int, palms: int, water: Water) -> float:
    """What a wall is worth while it is unfinished. `palms` are those that `own` has not scored."""
    cost = (wall.hexes & ~own).bit_count()
    gain = (wall.inside & ~own).bit_count() + 0.7 * water[wall.span & position.holes]
    if wall.inside & palms:
        gain += _PALM * (wall.inside & palms).bit_count()
    return (gain - 0.6 * cost) * 0.8**cost


def walls_of(position: Position, caravan: Caravan, water: Water) -> list[Wall]:
    """The most promising walls, each of one or two arms from the caravan to a fence."""
    grid, own = position.grid, position.caravans[caravan]
    empty = grid.land & ~position.camels & ~position.enclosed
    spoilt = grid.around(position.camels & ~own) & empty
    fence = grid.around(grid.rock) | grid.rim
    arms = list(_arms(grid, own, position.room(caravan), fence & grid.around(empty & ~spoilt)))
    arms = arms[:_MOST_ARMS]
    found = {}
    for hexes in arms:
        if inside := _shut_in(grid, own, hexes, empty, spoilt):
            found[hexes] = inside
    loose = [arm for arm in arms if arm not in found][:_MOST_PAIRED]
    for one, other in combinations(loose, 2):
        hexes = one | other
        if hexes.bit_count() > _LONGEST_WALL or grid.around(one & fence) & other & fence:
            continue
        if inside := _shut_in(grid, own, hexes, empty, spoilt):
            found[hexes] = inside
    palms = position.palms & ~grid.around(own)
    walls = [Wall(hexes, inside, hexes | inside) for hexes, inside in found.items()]
    walls.sort(key=lambda wall: -promise(wall, position, own, palms, water))
    return walls[:_MOST_KEPT]


def _shut_in(grid: Grid, own: int, wall: int, empty: int, spoilt: int) -> int:
    """The hexes that this wall would cut off from every other camel."""
    around, inside, outside = grid.around, empty & ~wall & ~spoilt, spoilt & ~wall
    beside = around(wall)
    while inside & beside:
        outside = around(outside) & inside
        if not outside:
            return grid.flood(inside & beside, inside)
        inside ^= outside
    return 0


def _arms(grid: Grid, own: int, room: int, ends: int) -> Iterator[int]:
    """The two outermost shortest paths to each of `ends`, the nearest first."""
    rings, seen = [own], own
    for _ in range(_LONGEST_ARM):
        ring = grid.around(rings[-1]) & room & ~seen
        for end in each(ring & ends):
            paths = {_way_back(grid, end, rings, ends, low): None for low in (True, False)}
            yield from filter(None, paths)
        rings.append(ring)
        seen |= ring


def _way_back(grid: Grid, end: int, rings: list[int], ends: int, low: bool) -> int:
    """A path from `end` to the caravan, or nothing if its last step runs along the fence."""
    path, step, barred = end, end, ends
    for ring in rings[:0:-1]:
        steps = grid.around(step) & ring & ~barred
        if not steps:
            return 0
        step, barred = steps & -steps if low else 1 << steps.bit_length() - 1, 0
        path |= step
    return path
