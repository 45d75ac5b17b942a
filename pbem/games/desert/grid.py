"""A map's geometry. A set of hexes is an integer with one bit for each.

Bits run down each column, and every second column starts one bit earlier. That makes each of
the six directions the same shift everywhere. Spare bits between columns stand for off the board.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pbem.games.desert.maps import Map, hex_name


def each(hexes: int) -> Iterator[int]:
    """The single hexes of a set, column by column."""
    while hexes:
        lowest = hexes & -hexes
        yield lowest
        hexes ^= lowest


class Grid:
    def __init__(
        self,
        rows: tuple[str, ...],
        river: tuple[tuple[str, str], ...],
        villages: tuple[tuple[str, tuple[str, ...]], ...],
    ) -> None:
        self.height, self.width = len(rows), len(rows[0])
        self._stride = self.height + 3
        self.rows = [
            [1 << (c + 1) * self._stride + r - c // 2 + 1 for c in range(self.width)]
            for r in range(self.height)
        ]
        self.place = {bit: (c, r) for r, row in enumerate(self.rows) for c, bit in enumerate(row)}
        self.name = {bit: hex_name(*place) for bit, place in self.place.items()}
        self.bit = {name: bit for bit, name in self.name.items()}
        self.symbol = {bit: rows[r][c] for bit, (c, r) in self.place.items()}
        whole = sum(self.place)
        self.rock = self.sites("#")
        self.land = whole & ~self.rock
        beyond = self.around(whole) & ~whole
        outside = self.flood(beyond, beyond | self.rock)
        self.mountains = self.rock & ~outside  # The central range.
        self.rim = self.around(outside) & self.land
        self.villages = {village: self.hexes(names) for village, names in villages}
        self.river = [(self.bit[one], self.bit[other]) for one, other in river]
        self.across: dict[int, int] = {}
        for one, other in self.river:
            self.across[one] = self.across.get(one, 0) | other
            self.across[other] = self.across.get(other, 0) | one
        self.banks = sum(self.across)

    def sites(self, symbols: str) -> int:
        return sum(bit for bit, symbol in self.symbol.items() if symbol in symbols)

    def hexes(self, names: Iterable[str]) -> int:
        return sum({self.bit[name] for name in names})

    def names(self, hexes: int) -> list[str]:
        return [self.name[bit] for bit in each(hexes)]

    def around(self, hexes: int) -> int:
        """Every hex that touches one of these."""
        far = self._stride
        return (
            hexes << 1 | hexes >> 1 | (hexes | hexes << 1) << far - 1 | (hexes | hexes << 1) >> far
        )

    def flood(self, start: int, within: int, unless: int = 0) -> int:
        """The connected part of `within` around `start`, cut short once it meets `unless`."""
        while not start & unless:
            grown = start | self.around(start) & within
            if grown == start:
                break
            start = grown
        return start


_cached = lru_cache(maxsize=64)(Grid)


def grid_of(board: Map) -> Grid:
    return _cached(board.rows, board.river, tuple(board.villages.items()))
