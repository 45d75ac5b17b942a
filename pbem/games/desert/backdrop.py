"""The printed board: all of a picture that is the same for every game on one map."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from PIL.Image import Image

from pbem.games.desert import sprites
from pbem.games.desert.grid import Grid
from pbem.games.desert.layout import ACROSS, DOWN, Spot, layout_of
from pbem.games.desert.sprites import ADOBE, FRAME, PALETTE, SAND
from pbem.rules.drawing import Sprite

Placed = tuple[Sprite, int, int]

BELOW_TOKEN = 7  # From a hex's centre down to its name, if something lies above that.
_HALF = DOWN // 2
# The step across each side of a hex, in the order of `sprites.edge`.
_STEPS = [
    (ACROSS, _HALF), (0, DOWN), (-ACROSS, _HALF), (-ACROSS, -_HALF), (0, -DOWN), (ACROSS, -_HALF),
]  # fmt: skip


class Backdrop(NamedTuple):
    image: Image
    centre: dict[str, Spot]  # By the hex's name, in reading order.
    river: list[Placed]  # It lies over the pieces.
    marks: dict[str, str]  # The marks of the villages that each hex belongs to.


@lru_cache(maxsize=8)
def backdrop(grid: Grid, villages: bool) -> Backdrop:
    width, height, centre = layout_of(grid)
    image = PALETTE.sheet(width, height, FRAME)
    marks = _village_marks(grid) if villages else {}
    _print_hexes(image, grid, centre, marks)
    for bit in grid.rows[0]:
        name = grid.name[bit]
        sprites.text(name[0], 30, SAND, FRAME, 0.4).put(image, centre[name][0], 21)
    return Backdrop(image, centre, list(_river(grid, centre)), marks)


def _village_marks(grid: Grid) -> dict[str, str]:
    """Villages go by their initials, unless those fail to tell them apart."""
    letters = [name[:1].upper() for name in grid.villages]
    if len(set(letters) & set(ascii_uppercase)) < len(letters):
        letters = [str(number) for number in range(1, len(letters) + 1)]
    marks: dict[str, str] = {}
    for letter, hexes in zip(letters, grid.villages.values(), strict=True):
        for name in grid.names(hexes):
            marks[name] = f"{marks[name]},{letter}" if name in marks else letter
    return marks


def _print_hexes(image: Image, grid: Grid, centre: dict[str, Spot], marks: dict[str, str]) -> None:
    for bit, name in grid.name.items():
        x, y = centre[name]
        if bit & grid.rock:
            if bit & grid.mountains:
                sprites.mountain().put(image, x, y)
            continue
        fill = ADOBE if name in marks else SAND
        sprites.ground(fill).put(image, x, y)
        sprites.name(name, fill).put(image, x, y + BELOW_TOKEN * (name in marks))


def _river(grid: Grid, centre: dict[str, Spot]) -> Iterator[Placed]:
    for colour, width in ((sprites.DEEP, 7), (sprites.WATER, 3)):
        for pair in grid.river:
            (x, y), (far_x, far_y) = (centre[grid.name[bit]] for bit in pair)
            if (step := (far_x - x, far_y - y)) in _STEPS:
                yield sprites.edge(_STEPS.index(step), colour, width), x, y
