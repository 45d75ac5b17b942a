"""The pieces on the board, and what placing one does.

In a state's rows each hex is two characters: `..` sand, `##` mountain, `()` palm, `~1` to `~3`
water, `~g` trade goods, `~x` extra camel, `$1` to `$3` a bazaar's tokens left, `r2` a red camel
of seat 2, and `R2` its leader.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from pbem.games.desert.grid import Grid, each
from pbem.games.desert.state import BAZAAR_STACK, COLOURS, OASIS, RIVER, Colour, Enclosure

COLOUR_OF = {colour[0]: colour for colour in COLOURS}
Caravan = tuple[int, Colour]


class Gain(NamedTuple):
    """What one camel won."""

    water: list[str]
    oases: int
    river: bool
    bazaars: list[tuple[int, int]]  # The site and the token.
    regions: list[int]

    @property
    def points(self) -> int:
        """Points taken at once, as chips."""
        water = sum(int(token) for token in self.water if token.isdigit())
        trade = sum(token for _, token in self.bazaars)
        return water + OASIS * self.oases + RIVER * self.river + trade


class Position:
    def __init__(self, grid: Grid, rows: Sequence[str], enclosures: Sequence[Enclosure]) -> None:
        self.grid = grid
        self.caravans: dict[Caravan, int] = {}
        self.water: dict[int, str] = {}
        self.stock: dict[int, int] = {}
        self.colours = dict.fromkeys(COLOURS, 0)
        self.leaders = self.palms = 0
        for bits, row in zip(grid.rows, rows, strict=True):
            for bit, cell in zip(bits, row.split(), strict=True):
                if cell != "..":
                    self._read(bit, cell)
        self.camels = sum(self.colours.values())
        self.holes, self.stocked = sum(self.water), sum(self.stock)
        self.areas: dict[Caravan, int] = {}
        for enclosure in enclosures:
            owner = enclosure.seat, enclosure.colour
            self.areas[owner] = self.areas.get(owner, 0) | grid.hexes(enclosure.hexes)
        self.enclosed = sum(self.areas.values())

    def _read(self, bit: int, cell: str) -> None:
        if cell[0] == "~":
            self.water[bit] = cell[1]
        elif cell[0] == "$":
            self.stock[bit] = int(cell[1])
        elif cell == "()":
            self.palms |= bit
        elif cell != "##":
            caravan = int(cell[1]), COLOUR_OF[cell[0].lower()]
            self.caravans[caravan] = self.caravans.get(caravan, 0) | bit
            self.colours[caravan[1]] |= bit
            if cell[0].isupper():
                self.leaders |= bit

    def rows(self) -> tuple[str, ...]:
        cells = [[".."] * self.grid.width for _ in self.grid.rows]

        def draw(hexes: int, cell: str) -> None:
            for bit in each(hexes):
                column, row = self.grid.place[bit]
                cells[row][column] = cell

        draw(self.grid.rock, "##")
        draw(self.palms, "()")
        for bit, token in self.water.items():
            draw(bit, f"~{token}")
        for bit, left in self.stock.items():
            draw(bit, f"${left}")
        for (seat, colour), hexes in self.caravans.items():
            draw(hexes & ~self.leaders, f"{colour[0]}{seat}")
            draw(hexes & self.leaders, f"{colour[0].upper()}{seat}")
        return tuple(" ".join(row) for row in cells)

    def copy(self) -> Position:
        twin = copy(self)
        twin.caravans, twin.colours = dict(self.caravans), dict(self.colours)
        twin.water, twin.stock, twin.areas = dict(self.water), dict(self.stock), dict(self.areas)
        return twin

    def owner_at(self, bit: int) -> Caravan:
        return next(caravan for caravan, hexes in self.caravans.items() if hexes & bit)

    def free(self) -> int:
        return self.grid.land & ~(self.camels | self.palms | self.stocked | self.enclosed)

    def leader_ground(self) -> int:
        """Where a leader could stand, were there no other leader nearby."""
        return self.free() & ~self.holes & ~self.grid.around(self.palms | self.stocked)

    def leader_hexes(self) -> int:
        ground = self.leader_ground()
        return ground & ~self.grid.around(self.leaders) or ground

    def room(self, caravan: Caravan) -> int:
        """The hexes that this caravan may ever stand on, as things are."""
        rivals = self.colours[caravan[1]] & ~self.caravans.get(caravan, 0)
        return self.free() & ~self.grid.around(rivals)

    def growth(self, caravan: Caravan) -> int:
        return self.grid.around(self.caravans.get(caravan, 0)) & self.room(caravan)

    def area_points(self, hexes: int) -> int:
        return (hexes & ~self.palms & ~self.stocked).bit_count()

    def put_leader(self, caravan: Caravan, bit: int) -> None:
        self._stand(caravan, bit)
        self.leaders |= bit

    def _stand(self, caravan: Caravan, hexes: int) -> None:
        self.caravans[caravan] = self.caravans.get(caravan, 0) | hexes
        self.colours[caravan[1]] |= hexes
        self.camels |= hexes

    def appraise(self, caravan: Caravan, new: int) -> Gain:
        """What camels on the hexes `new` would win. Changes nothing."""
        grid, old = self.grid, self.caravans[caravan]
        regions = self._enclosed_by(old | new, new)
        covered_before = old | self.areas.get(caravan, 0)
        covered = covered_before | new | sum(regions)
        reached_before = grid.around(old) | covered_before
        reached = grid.around(old | new) | covered
        bazaars: list[tuple[int, int]] = []
        for site in each(reached & self.stocked):
            pairs = self.villages_on(covered)
            if site & reached_before:
                pairs -= self.villages_on(covered_before)
            bazaars += [(site, token) for token in BAZAAR_STACK[: self.stock[site]][::-1][:pairs]]
        return Gain(
            water=[self.water[bit] for bit in each(covered & self.holes)],
            oases=(reached & ~reached_before & self.palms).bit_count(),
            river=bool(new & grid.banks) and self.crosses(old | new) and not self.crosses(old),
            bazaars=bazaars,
            regions=regions,
        )

    def put_camel(self, caravan: Caravan, bit: int) -> Gain:
        gain = self.appraise(caravan, bit)
        self._stand(caravan, bit)
        area = sum(gain.regions)
        self.areas[caravan] = self.areas.get(caravan, 0) | area
        self.enclosed |= area
        for hole in each((bit | area) & self.holes):
            del self.water[hole]
        for site, _ in gain.bazaars:
            self.stock[site] -= 1
        self.stock = {site: left for site, left in self.stock.items() if left}
        self.holes, self.stocked = sum(self.water), sum(self.stock)
        return gain

    def villages_on(self, hexes: int) -> int:
        return sum(1 for village in self.grid.villages.values() if village & hexes)

    def crosses(self, hexes: int) -> bool:
        return any(self.grid.across[bit] & hexes for bit in each(hexes & self.grid.banks))

    def _enclosed_by(self, caravan: int, new: int) -> list[int]:
        grid = self.grid
        empty = grid.land & ~(self.camels | new)
        spoilt = grid.around(self.camels & ~caravan) & empty
        beside, regions = grid.around(new) & empty & ~spoilt, []
        while beside:
            region = grid.flood(beside & -beside, empty, unless=spoilt)
            beside &= ~region
            if region & spoilt:
                spoilt |= region
            else:
                regions.append(region)
        return regions
