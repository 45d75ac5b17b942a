"""The option `leaders=auto`: every leader is put down before the first turn.

Good hexes are picked one by one, apart from each other. The leaders are dealt onto them, and then
swapped until the seats' prospects are level, their order of play counted in, and no colour or seat
is bunched.

`pbem verify` runs this again on stored games. So it uses whole numbers only, shares nothing with
the bots, and may change only with a new edition of the rules.
"""

from collections.abc import Iterator
from itertools import combinations

from pbem.games.desert.grid import Grid, each, grid_of
from pbem.games.desert.position import Caravan, Position
from pbem.games.desert.state import Setup
from pbem.rules import Dice

_NEARNESS = (10, 7, 4, 2)  # What a prize counts at one to four steps.
_WATER = {"1": 2, "2": 4, "3": 6, "g": 9, "x": 5}  # These five are in half points.
_PALM, _BAZAAR, _MARKET, _BANK, _SAND = 10, 6, 20, 2, 1
_CROWD = 16  # What a leader nearby takes off a hex.
_JITTER = 40  # The most that the dice add to a hex.
_CAMEL = 200  # What it is worth to be one camel ahead.
_PALM_GAP = 40  # What it costs that a seat has one more palm a camel away than another.
_SAME_COLOUR, _SAME_SEAT = 12, 4  # What it costs that two such leaders are near each other.


def safe_hexes(setup: Setup) -> int:
    """Hexes that can all hold a leader at once, wherever the palms and the water fall."""
    grid = grid_of(setup.map)
    closed = grid.sites("OPB" if "bazaars" in setup.modules else "OP")
    ground = grid.land & ~(closed | grid.around(closed) | grid.sites("w123"))
    ground, found = _with_a_way_out(grid, ground), 0
    while ground:
        bit = min(each(ground), key=lambda bit: (grid.around(bit) & ground).bit_count())
        found |= bit
        ground &= ~(bit | grid.around(bit))
    return found


def place_leaders(setup: Setup, position: Position, dice: Dice) -> None:
    """Put down every leader. The map must have a safe hex for each."""
    leaders = [(seat, colour) for seat in setup.seats for colour in setup.colours_of(seat)]
    spots = _spots(position, position.leader_ground(), len(leaders), dice)
    if len(spots) < len(leaders):  # On a cramped map, the best hexes crowd out too many others.
        spots = _spots(position, safe_hexes(setup), len(leaders), dice)
    dealt = _levelled(setup, position, spots, dice.shuffled(leaders))
    for leader, bit in zip(dealt, spots, strict=True):
        position.put_leader(leader, bit)


def _with_a_way_out(grid: Grid, hexes: int) -> int:
    return sum(bit for bit in each(hexes) if (grid.around(bit) & grid.land).bit_count() > 1)


def _rings(position: Position, bit: int) -> Iterator[tuple[int, int]]:
    """Each nearness, with the hexes at that many steps. No path leads over a palm or bazaar."""
    grid, seen, ring = position.grid, bit, bit
    for nearness in _NEARNESS:
        ring = grid.around(ring & ~(position.palms | position.stocked)) & grid.land & ~seen
        seen |= ring
        yield nearness, ring


def _worth(position: Position, bit: int, rivals: int = 0) -> int:
    """The prizes near a hex. Water and sand count only where none of `rivals` is nearer."""
    grid, worth, lost = position.grid, 0, rivals
    rings = list(_rings(position, bit))
    villages = position.villages_on(bit + sum(ring for _, ring in rings))
    for nearness, ring in rings:
        own = ring & ~lost
        worth += nearness * (
            sum(_WATER[position.water[hole]] for hole in each(own & position.holes))
            + _PALM * (ring & position.palms).bit_count()
            + (_MARKET if villages else _BAZAAR) * (ring & position.stocked).bit_count()
            + _BANK * bool(ring & grid.banks)
            + _SAND * own.bit_count() // 2
        )
        lost |= grid.around(lost) & grid.land
    return worth


def _spots(position: Position, ground: int, count: int, dice: Dice) -> list[int]:
    """Up to `count` good hexes, of which no two touch."""
    grid, spots = position.grid, list[int]()
    ground = _with_a_way_out(grid, ground)
    appeal = {bit: _worth(position, bit) + dice.below(_JITTER) for bit in each(ground)}
    while ground and len(spots) < count:
        best = max(each(ground), key=appeal.__getitem__)
        spots.append(best)
        ground &= ~(best | grid.around(best))
        for nearness, ring in _rings(position, best):
            for bit in each(ring & ground):
                appeal[bit] -= _CROWD * nearness
    return spots


def _tempo(setup: Setup) -> dict[int, int]:
    """What each seat loses by moving later in a round of two camels, and by opening with one."""
    return {
        seat: -_CAMEL * 2 * (seat - 1) // setup.players - _CAMEL * (seat <= setup.short_opening)
        for seat in setup.seats
    }


def _gap(deal: list[Caravan], values: list[int], head_starts: dict[int, int]) -> int:
    """How far the seat with the most of these values is ahead of that with the least."""
    totals = dict(head_starts)
    for (seat, _), value in zip(deal, values, strict=True):
        totals[seat] += value
    return max(totals.values()) - min(totals.values())


def _levelled(
    setup: Setup, position: Position, spots: list[int], dealt: list[Caravan]
) -> list[Caravan]:
    """The leader for each spot, after every swap of two that makes the deal better."""
    worths = [_worth(position, bit, sum(spots) - bit) for bit in spots]
    around = position.grid.around
    palms = [(around(around(bit)) & position.palms).bit_count() for bit in spots]
    tempo, even = _tempo(setup), dict.fromkeys(setup.seats, 0)
    close = [
        (spots.index(other), here, nearness)
        for here, bit in enumerate(spots)
        for nearness, ring in _rings(position, bit)
        for other in each(ring & sum(spots[:here]))
    ]

    def flaws(deal: list[Caravan]) -> int:
        bunching = sum(
            nearness * (_SAME_SEAT * (deal[a][0] == deal[b][0]))
            + nearness * (_SAME_COLOUR * (deal[a][1] == deal[b][1]))
            for a, b, nearness in close
        )
        return _gap(deal, worths, tempo) + _PALM_GAP * _gap(deal, palms, even) + bunching

    least, improved = flaws(dealt), True
    while improved:
        improved = False
        for a, b in combinations(range(len(spots)), 2):
            trial = dealt.copy()
            trial[a], trial[b] = dealt[b], dealt[a]
            if (found := flaws(trial)) < least:
                dealt, least, improved = trial, found, True
    return dealt
