"""A map as its file gives it."""

import re
from collections import Counter
from itertools import combinations
from typing import Annotated

from msgspec import Struct

from pbem.rules import BadValue, checked_by

MOST_COLUMNS, MOST_ROWS = 26, 40
_SYMBOLS = ".#wOB123P"
_HEX = re.compile(r"([a-z])([1-9][0-9]?)")
Cell = tuple[int, int]  # A column and a row.
Hex = Annotated[str, checked_by(lambda name: name.strip().lower())]
Row = Annotated[str, checked_by(lambda row: row.strip().translate(str.maketrans("Wobp", "wOBP")))]


def hex_name(column: int, row: int) -> str:
    """Both count from 0."""
    return f"{chr(ord('a') + column)}{row + 1}"


def locate(name: str) -> tuple[int, int] | None:
    found = _HEX.fullmatch(name)
    return (ord(found[1]) - ord("a"), int(found[2]) - 1) if found else None


def neighbours(column: int, row: int) -> list[tuple[int, int]]:
    """Columns b, d, f... sit half a hex lower."""
    upper = row - 1 + column % 2
    beside = [(column + step, r) for step in (-1, 1) for r in (upper, upper + 1)]
    return [(column, row - 1), (column, row + 1), *beside]


class Map(Struct, frozen=True, omit_defaults=True):
    rows: tuple[Row, ...]
    small_rows: int | None = None
    river: tuple[tuple[Hex, Hex], ...] = ()
    villages: dict[str, tuple[Hex, ...]] = {}

    def __post_init__(self) -> None:
        if not 1 <= len(self.rows) <= MOST_ROWS:
            raise BadValue(f"a map has 1 to {MOST_ROWS} rows, not {len(self.rows)}", "rows")
        for index, row in enumerate(self.rows):
            if fault := self._fault_in(row, index):
                raise BadValue(f"row {index + 1} {fault}", "rows", index)
        if self.small_rows is not None and not 1 <= self.small_rows <= len(self.rows):
            raise BadValue(f"give a number from 1 to {len(self.rows)}", "small_rows")

    def _fault_in(self, row: str, index: int) -> str | None:
        if row.strip(_SYMBOLS):
            column = next(i for i, symbol in enumerate(row) if symbol not in _SYMBOLS)
            where = hex_name(column, index) if column < MOST_COLUMNS else f"column {column + 1}"
            return f'has "{row[column]}" at {where}; the symbols are {" ".join(_SYMBOLS)}'
        if not 1 <= len(row) <= MOST_COLUMNS:
            return f"has {len(row)} hexes; a row has 1 to {MOST_COLUMNS}"
        if len(row) != len(self.rows[0]):
            return f"has {len(row)} hexes, but row 1 has {len(self.rows[0])}; pad with #"
        return None

    def check_hexes(self) -> None:
        """Check every hex that the river and the villages name."""
        for index, (one, other) in enumerate(self.river):
            here, there = self._place(one, "river", index), self._place(other, "river", index)
            if there not in neighbours(*here):
                raise BadValue(f"{one} and {other} are not neighbours", "river", index)
        for village, hexes in self.villages.items():
            for name in hexes:
                column, row = self._place(name, "villages", village)
                if self.rows[row][column] == "#":
                    raise BadValue(f"{name} of {village} is a mountain", "villages", village)

    def _place(self, name: str, *path: str | int) -> tuple[int, int]:
        place = locate(name)
        if place is None or place[0] >= len(self.rows[0]) or place[1] >= len(self.rows):
            raise BadValue(f'"{name}" is not a hex of this map', *path)
        return place

    def for_players(self, players: int) -> "Map":
        """The part of the map that is played on."""
        size = self.small_rows if players <= 3 and self.small_rows else len(self.rows)

        def inside(name: str) -> bool:
            return int(name[1:]) <= size

        villages = {name: tuple(filter(inside, hexes)) for name, hexes in self.villages.items()}
        return Map(
            rows=self.rows[:size],
            river=tuple(pair for pair in self.river if all(map(inside, pair))),
            villages={name: hexes for name, hexes in villages.items() if hexes},
        )


class MapFile(Map, frozen=True, omit_defaults=True):
    """A map that is checked in full. A game's own copy is read every turn, and skips that."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_hexes()
        self._check_river()

    def _check_river(self) -> None:
        """Refuse a river with a gap: one pair of hexes that would join two of its loose ends."""
        edges = [frozenset(self._place(name) for name in pair) for pair in self.river]
        ends = Counter(corner for edge in set(edges) for corner in _corners(edge))
        loose = {corner: edge for edge in edges for corner in _corners(edge) if ends[corner] == 1}
        for one, other in combinations(loose, 2):
            gap = one & other
            if len(gap) == 2 and gap not in edges and all(map(self._is_open, gap)):
                first, second = (hex_name(*place) for place in sorted(gap))
                fault = f"the river has a gap: add [{first}, {second}]"
                raise BadValue(fault, "river", edges.index(loose[one]))

    def _is_open(self, place: Cell) -> bool:
        column, row = place
        is_inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])
        return is_inside and self.rows[row][column] != "#"


def _corners(edge: frozenset[Cell]) -> list[frozenset[Cell]]:
    """The two ends of the edge between two hexes, each as the three hexes that meet there."""
    one, other = edge
    return [edge | {third} for third in neighbours(*one) if third in neighbours(*other)]
