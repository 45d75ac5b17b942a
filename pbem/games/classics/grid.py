"""Boards of cells: their names, where they lie in a picture, and how they look as text."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cache
from math import sqrt
from typing import Literal, NamedTuple

from pbem.rules import Place, msg

WIDTH = 1080  # Of a picture, in pixels.
Kind = Literal["lines", "squares", "holes", "chequers", "hexes"]
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Grid(NamedTuple):
    """A board. Columns count from the left and rows from the top, both from 0."""

    kind: Kind
    columns: int
    rows: int
    is_turned: bool = False  # Whether a chequered board is seen from the other side.

    @property
    def cells(self) -> Mapping[str, tuple[int, int]]:
        """Each cell's column and row by its name, row by row."""
        return _cells(self)

    @property
    def column_labels(self) -> list[str]:
        if self.kind == "holes":
            return [str(column + 1) for column in range(self.columns)]
        return list(_LETTERS.replace("i", "") if self.kind == "lines" else _LETTERS)[: self.columns]

    @property
    def row_labels(self) -> list[str]:
        numbers = [str(row + 1) for row in range(self.rows)]
        return numbers[::-1] if self.kind in ("lines", "holes") else numbers

    def off_board_fault(self) -> str:
        """What to tell a player who names a cell that the board does not have."""
        return msg(
            "The board has the columns {first} to {last} and the rows 1 to {rows}.",
            first=self.column_labels[0],
            last=self.column_labels[-1],
            rows=self.rows,
        )

    def name_at(self, column: int, row: int) -> str:
        """Empty for a light square of a chequered board, on which nobody plays."""
        if self.kind == "chequers":
            index = row * self.columns + column
            index = self.rows * self.columns - 1 - index if self.is_turned else index
            return str(index // 2 + 1) if (column + row) % 2 else ""
        between = "/" if self.kind == "holes" else ""
        return self.column_labels[column] + between + self.row_labels[row]

    @property
    def neighbours(self) -> Mapping[str, tuple[str, ...]]:
        """The cells that share an edge with each."""
        return _neighbours(self)

    def region(self, start: str, contents: Mapping[str, object]) -> set[str]:
        """The cells that hang together with this one and hold the same, or are as empty."""
        neighbours, held = self.neighbours, contents.get(start)
        found, fresh = {start}, [start]
        while fresh:
            for cell in neighbours[fresh.pop()]:
                if cell not in found and contents.get(cell) == held:
                    found.add(cell)
                    fresh.append(cell)
        return found

    @property
    def margin(self) -> int:
        """Pixels around the cells, which hold the labels."""
        return {"chequers": 20, "holes": 36, "hexes": 56}.get(self.kind, 64)

    @property
    def pitch(self) -> int:
        """Pixels from one column to the next."""
        across = self.columns + (1 / 3 if self.kind == "hexes" else 0)
        return int((WIDTH - 2 * self.margin) / across)

    @property
    def drop(self) -> int:
        """Pixels from one row to the next."""
        return round(self.pitch / sqrt(3)) * 2 if self.kind == "hexes" else self.pitch

    @property
    def height(self) -> int:
        _, lowest = self.centre(self.columns - 1, self.rows - 1)
        return lowest + self.drop * (2 if self.kind == "hexes" else 1) // 2 + self.margin

    def centre(self, column: float, row: float) -> tuple[int, int]:
        """In pixels. Hexes have flat tops, so each column lies half a hex below the last."""
        x = WIDTH / 2 + (column - (self.columns - 1) / 2) * self.pitch
        down = row + 0.5 + {"hexes": column / 2 + 0.5, "holes": 0.6}.get(self.kind, 0)
        return round(x), round(self.margin + down * self.drop)

    def place(self, cell: str) -> Place:
        (x, y), is_hex = self.centre(*self.cells[cell]), self.kind == "hexes"
        across, height = self.pitch * (4 / 3 if is_hex else 1), self.height
        return Place(cell, x / WIDTH, y / height, across / WIDTH, self.drop / height, is_hex)

    def column_place(self, column: int) -> Place:
        (x, y), height = self.centre(column, (self.rows - 1) / 2), self.height
        size = (self.pitch - 12) / WIDTH, self.rows * self.drop / height
        return Place(self.column_labels[column], x / WIDTH, y / height, *size)

    def lines(self, signs: Mapping[str, str], last: Collection[str]) -> list[str]:
        """The board as text, with a sign in some cells and brackets around those of `last`."""
        gap = "" if self.kind in ("lines", "hexes") else " "
        drawn = [self._line(row, signs, last, gap) for row in range(self.rows)]
        if self.kind == "chequers":
            return [f"{line}      {self._numbers(row)}".rstrip() for row, line in enumerate(drawn)]
        head = " " + f"{gap} ".join(self.column_labels)
        if self.kind == "holes":
            rim = "-" * len(drawn[0])
            return [f"  {head}", *(f" |{line}|" for line in drawn), f" +{rim}+"]
        slant = " " * (self.kind == "hexes")
        rows = (
            f"{slant * row}{label:>2} {drawn[row]} {label}"
            for row, label in enumerate(self.row_labels)
        )
        return [f"   {head}", *rows, f"{slant * (self.rows - 1)}   {head}"]

    def _line(self, row: int, signs: Mapping[str, str], last: Collection[str], gap: str) -> str:
        step = 2 + len(gap)
        line = [" "] * (step * (self.columns - 1) + 3)
        for column in range(self.columns):
            if name := self.name_at(column, row):
                line[step * column + 1] = signs.get(name, ".")
            if name in last:
                line[step * column], line[step * column + 2] = "()"
        return "".join(line)

    def _numbers(self, row: int) -> str:
        return "".join(f"{self.name_at(column, row):>3}" for column in range(self.columns))


@cache
def _cells(grid: Grid) -> dict[str, tuple[int, int]]:
    spots = ((column, row) for row in range(grid.rows) for column in range(grid.columns))
    return {name: spot for spot in spots if (name := grid.name_at(*spot))}


@cache
def _neighbours(grid: Grid) -> dict[str, tuple[str, ...]]:
    names = {spot: name for name, spot in grid.cells.items()}
    ways = [(1, 0), (0, 1), (-1, 0), (0, -1), *([(1, -1), (-1, 1)] * (grid.kind == "hexes"))]
    return {
        name: tuple(filter(None, (names.get((x + right, y + down)) for right, down in ways)))
        for name, (x, y) in grid.cells.items()
    }


def star_points(size: int) -> list[str]:
    """The nine star points of a Go board, in the order in which handicap stones take them."""
    near = 2 if size < 13 else 3
    mid, far, grid = size // 2, size - 1 - near, Grid("lines", size, size)
    corners = [(far, near), (near, far), (far, far), (near, near)]
    sides = [(near, mid), (far, mid), (mid, near), (mid, far)]
    return [grid.name_at(*spot) for spot in (*corners, *sides, (mid, mid))]


def marked_points(size: int) -> list[str]:
    """The star points that are drawn. A small board shows only its corners' and its centre."""
    stars = star_points(size)
    return stars if size == 19 else [*stars[:4], stars[-1]]
