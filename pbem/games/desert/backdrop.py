"""The printed board: all of a picture that is the same for every game on one map."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from PIL.Image import Image

from pbem.games.desert import sprites
from pbem.games.desert.grid import Grid, each
from pbem.games.desert.sprites import ACROSS, DOWN, FRAME, PALETTE, SAND, px, text
from pbem.rules.drawing import Sprite

Spot = tuple[int, int]
Placed = tuple[Sprite, int, int]

_NARROWEST, _SIDE, _TOP = px(704), px(52), px(54)
_KEY_COLUMNS, _KEY_ROW = 4, px(52)
_HALF = DOWN // 2
# The step across each side of a hex, in the order of `sprites.edge`.
_STEPS = [
    (ACROSS, _HALF), (0, DOWN), (-ACROSS, _HALF), (-ACROSS, -_HALF), (0, -DOWN), (ACROSS, -_HALF),
]  # fmt: skip


class Backdrop(NamedTuple):
    image: Image
    centre: dict[str, Spot]  # By the hex's name, in reading order.
    walls: list[Placed]  # Around villages. These and the river lie over the pieces.
    river: list[Placed]
    marks: dict[str, str]  # The marks of the villages that each hex belongs to.


@lru_cache(maxsize=16)
def backdrop(grid: Grid, villages: bool, specials: bool) -> Backdrop:
    span = (grid.width - 1) * ACROSS
    width = max(_NARROWEST, span + 2 * _SIDE)
    left = (width - span) // 2
    centre = {
        grid.name[bit]: (left + column * ACROSS, _TOP + row * DOWN + column % 2 * _HALF)
        for bit, (column, row) in grid.place.items()
    }
    foot = _TOP + grid.height * DOWN + px(28)
    key = _key(villages, specials)
    image = PALETTE.sheet(width, foot + -(-len(key) // _KEY_COLUMNS) * _KEY_ROW + 4, FRAME)
    marks = _village_marks(grid) if villages else {}
    _print_hexes(image, grid, centre, marks)
    _print_margins(image, grid, centre, foot - px(14))
    _print_key(image, key, foot + _KEY_ROW // 2 + 2)
    walls = list(_walls(grid, centre)) if villages else []
    return Backdrop(image, centre, walls, list(_river(grid, centre)), marks)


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
        sprites.ground(SAND).put(image, x, y)
        if name in marks:
            sprites.house(marks[name], 1).put(image, x, y - 3)
            sprites.caption(name).put(image, x, y)
        else:
            text(name, 18, sprites.SCRIPT, SAND).put(image, x, y)


def _print_margins(image: Image, grid: Grid, centre: dict[str, Spot], bottom: int) -> None:
    for bit in grid.rows[0]:
        name = grid.name[bit]
        for y in (px(14), bottom):
            text(name[0], 21, SAND, FRAME).put(image, centre[name][0], y)
    for number, row in enumerate(grid.rows, 1):
        for bit, outwards in ((row[0], -px(39)), (row[-1], px(39))):
            x, y = centre[grid.name[bit]]
            text(str(number), 18, SAND, FRAME).put(image, x + outwards, y)


def _key(villages: bool, specials: bool) -> list[tuple[list[Sprite], str]]:
    key = [
        ([sprites.camel("r2")], "red, seat 2"),
        ([sprites.camel("R2")], "leader"),
        ([sprites.flag("r2")], "enclosed"),
        ([sprites.ground(SAND), sprites.halo()], "latest"),
    ]
    if villages:
        key += [
            ([sprites.bazaar(15, SAND)], "bazaar"),
            ([sprites.ground(SAND), sprites.house("N", 1)], "village"),
        ]
    if specials:
        key += [([sprites.water("g")], "goods"), ([sprites.water("x")], "extra camel")]
    return key


def _print_key(image: Image, key: list[tuple[list[Sprite], str]], top: int) -> None:
    left = (image.width - _NARROWEST) // 2 + px(44)
    for index, (layers, meaning) in enumerate(key):
        row, column = divmod(index, _KEY_COLUMNS)
        x, y = left + column * px(170), top + row * _KEY_ROW
        for layer in layers:
            layer.put(image, x, y)
        words = text(meaning, 20, SAND, FRAME, 0)
        words.put(image, x + px(30) + words.origin[0], y)


def _walls(grid: Grid, centre: dict[str, Spot]) -> Iterator[Placed]:
    for hexes in grid.villages.values():
        spots = [centre[grid.name[bit]] for bit in each(hexes)]
        for x, y in spots:
            for side, (across, down) in enumerate(_STEPS):
                if (x + across, y + down) not in spots:
                    yield sprites.edge(side, sprites.CLAY, 4), x, y


def _river(grid: Grid, centre: dict[str, Spot]) -> Iterator[Placed]:
    for colour, width in ((sprites.DEEP, 9), (sprites.WATER, 4)):
        for pair in grid.river:
            (x, y), (far_x, far_y) = (centre[grid.name[bit]] for bit in pair)
            if (step := (far_x - x, far_y - y)) in _STEPS:
                yield sprites.edge(_STEPS.index(step), colour, width), x, y
