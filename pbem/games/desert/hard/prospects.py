"""What one caravan could still win, and how many camels away it is. Rivals' moves are ignored."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.games.desert.grid import each
from pbem.games.desert.hard.walls import Wall, Water, promise
from pbem.games.desert.position import Caravan, Position
from pbem.games.desert.state import BAZAAR_STACK

SIGHT = 6  # In camels.
FARTHEST_TRADE = 9
_MOST_ROOM = 12


class Prospect(NamedTuple):
    reach: list[int]  # The hexes within one camel, within two, and so on.
    oases: list[tuple[int, int]]  # For each new palm: the camels needed, and the hexes beside it.
    river: int  # The camels needed to cross, or 0.
    trade: list[tuple[int, int]]  # For each bazaar: the camels needed, and the points.
    walls: list[tuple[float, int, int]]  # Promise, camels needed and span, the best first.
    second_wall: float  # The promise of the best wall that lies apart from the first.
    size: int
    room: int  # How many camels it could add, up to a dozen.
    zone: int  # A piece outside these hexes changes too little to look again.


def prospect(position: Position, caravan: Caravan, walls: Sequence[Wall], water: Water) -> Prospect:
    grid, own, room = position.grid, position.caravans[caravan], position.room(caravan)
    around = grid.around
    covered = own | position.areas.get(caravan, 0)
    beside = around(own)
    unscored = palms = position.palms & ~beside & ~covered
    reach, oases, seen = [], [], 0
    for camels in range(1, SIGHT + 1):
        seen |= beside & room
        reach.append(seen)
        beside = around(seen)
        if found := beside & palms:
            palms ^= found
            oases += [(camels, around(palm) & seen) for palm in each(found)]
    zone, plans = reach[2], []
    foreign = position.camels & ~own | position.enclosed
    for wall in walls:
        missing = wall.hexes & ~own
        if missing and not wall.span & foreign and not missing & ~room:
            worth = promise(wall, position, own, unscored, water)
            if worth > 0:
                plans.append((worth, missing.bit_count(), wall.span & ~own))
                zone |= wall.span
    plans.sort(reverse=True)
    for _, entries in oases:
        zone |= entries
    return Prospect(
        reach,
        oases,
        _to_cross(position, own, reach) if (own | seen) & grid.banks else 0,
        _trade(position, own, covered, reach) if position.stocked else [],
        plans,
        next((worth for worth, _, span in plans if not span & plans[0][2]), 0.0),
        own.bit_count(),
        min(_MOST_ROOM, seen.bit_count()) if seen == reach[-2] else _MOST_ROOM,
        zone,
    )


def _distance(reach: Sequence[int], hexes: int) -> int:
    """The camels needed to stand on one of the hexes, or a great many."""
    if reach[-1] & hexes:
        for camels, within in enumerate(reach, 1):
            if within & hexes:
                return camels
    return 99


def _to_cross(position: Position, own: int, reach: Sequence[int]) -> int:
    grid = position.grid
    facing = 0
    for bit in each(own & grid.banks):
        facing |= grid.across[bit]
    if facing & own:
        return 0
    if facing & reach[0]:
        return 1
    camels = _distance(reach, grid.banks)
    for bit in each(reach[camels - 1] & grid.banks if camels < SIGHT else 0):
        if grid.across[bit] & reach[camels]:
            return camels + 1
    return 0


def _trade(
    position: Position, own: int, covered: int, reach: Sequence[int]
) -> list[tuple[int, int]]:
    grid = position.grid
    held, unvisited = 0, 0
    for village in grid.villages.values():
        if village & covered:
            held += 1
        else:
            unvisited |= village
    to_village = _distance(reach, unvisited)
    if not held and to_village > SIGHT:
        return []
    trade = []
    for site, left in position.stock.items():
        gate = grid.around(site)
        if gate & own or site & covered:
            camels, tokens = to_village, 1
        else:
            camels, tokens = _distance(reach, gate) + (0 if held else to_village), held or 1
        if camels <= FARTHEST_TRADE:
            trade.append((camels, sum(BAZAAR_STACK[max(0, left - tokens) : left])))
    return trade
