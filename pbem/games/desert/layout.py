"""Where each hex lies on the picture, which is the same for every viewer. Needs no Pillow."""

from functools import lru_cache
from typing import NamedTuple

from pbem.games.desert.grid import Grid

Spot = tuple[int, int]

# Pixels to the next column, and row. A hex is a little tall, to hold both a name and a token.
ACROSS, DOWN = 60, 76
HEX_WIDTH = ACROSS * 4 // 3
_NARROWEST, _SIDE, _HEAD, _FOOT = 1000, 10, 46, 10


class Layout(NamedTuple):
    width: int
    height: int
    centre: dict[str, Spot]  # By the hex's name, in reading order.


@lru_cache(maxsize=16)
def layout_of(grid: Grid) -> Layout:
    """Hexes keep their size, so more than 16 columns make the picture wider."""
    span = (grid.width - 1) * ACROSS
    width = max(_NARROWEST, span + HEX_WIDTH + 2 * _SIDE)
    left, half = (width - span) // 2, DOWN // 2
    centre = {
        grid.name[bit]: (left + column * ACROSS, _HEAD + half + row * DOWN + column % 2 * half)
        for bit, (column, row) in grid.place.items()
    }
    return Layout(width, _HEAD + grid.height * DOWN + half + _FOOT, centre)


def places(grid: Grid) -> dict[str, tuple[float, float, float, float]]:
    """Each land hex's centre, width and height, as fractions of the picture's width and height."""
    width, height, centre = layout_of(grid)
    return {
        name: (x / width, y / height, HEX_WIDTH / width, DOWN / height)
        for name, (x, y) in centre.items()
        if grid.bit[name] & grid.land
    }
