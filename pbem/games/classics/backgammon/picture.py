"""The board as a picture, from one seat's side."""

from functools import cache

from PIL.Image import Image
from PIL.ImageDraw import Draw

from pbem.games.classics.backgammon.board import BAR
from pbem.games.classics.backgammon.position import own_point
from pbem.games.classics.backgammon.table import (
    COLUMN,
    EDGE,
    HALF,
    HEIGHT,
    HIGHEST_STACK,
    LABELS,
    MIDDLE,
    TRAY,
    WIDTH,
    Table,
    column_of,
)
from pbem.rules.drawing import Palette, Sketch, Sprite, lettering

_FRAME, _FELT, _PALE, _RUST = (74, 48, 30), (44, 112, 78), (226, 200, 150), (170, 72, 44)
_WHITE, _BLACK, _MARK = (250, 250, 246), (28, 28, 32), (255, 196, 32)
_PALETTE = Palette(
    [
        (_FELT, _PALE),
        (_FELT, _RUST),
        (_FRAME, _WHITE),
        (_WHITE, _BLACK),
        (_WHITE, _MARK),
        (_BLACK, _MARK),
    ]
)
_SIDES = (_WHITE, _BLACK), (_BLACK, _WHITE)  # Each seat's colour, and the ink on it.
_RADIUS, _DIE = 36, 84
_BAR_X = EDGE + 6 * COLUMN + MIDDLE // 2
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # On a grid of nine.


@cache
def _backdrop() -> Image:
    image = _PALETTE.sheet(WIDTH, HEIGHT, _FRAME)
    for left in (EDGE, EDGE + 6 * COLUMN + MIDDLE):
        image.paste(_PALETTE.index[_FELT], (left, LABELS, left + 6 * COLUMN, HEIGHT - LABELS))
    for point in range(1, BAR):
        x, (base, inward) = column_of(point), _edge(point > 12)
        corners = [
            (x - COLUMN // 2 + 2, base),
            (x + COLUMN // 2 - 2, base),
            (x, base + inward * 340),
        ]
        Draw(image).polygon(corners, _PALETTE.index[_PALE if point % 2 else _RUST])
        number = lettering(_PALETTE, str(point), 44, _WHITE, _FRAME, 2)
        number.put(image, x, base - inward * LABELS // 2)
    return image


def _edge(is_top: bool) -> tuple[int, int]:
    """Where a half's points begin, and in which direction they go."""
    return (LABELS, 1) if is_top else (HEIGHT - LABELS, -1)


@cache
def _checker(seat: int, is_marked: bool) -> Sprite:
    (colour, ink), sketch = _SIDES[seat - 1], Sketch(_PALETTE, COLUMN, COLUMN)
    sketch.disc(0, 0, _RADIUS + 1, ink)
    sketch.disc(0, 0, _RADIUS - 2, colour)
    if is_marked:
        sketch.disc(0, 0, 27, _MARK)
        sketch.disc(0, 0, 19, colour)
    return sketch.sprite()


@cache
def _die(seat: int, face: int) -> Sprite:
    (colour, ink), sketch, half = _SIDES[seat - 1], Sketch(_PALETTE, _DIE + 8, _DIE + 8), _DIE / 2
    sketch.box((-half - 2, -half - 2, half + 2, half + 2), ink, 16)
    sketch.box((-half, -half, half, half), colour, 14)
    for spot in map(int, _PIPS[face]):
        sketch.disc((spot % 3 - 1) * 23, (spot // 3 - 1) * 23, 8.5, ink)
    return sketch.sprite()


def _stack(image: Image, x: int, is_top: bool, seat: int, count: int, marked: int = 0) -> None:
    """A stack that is too high shows its count."""
    (base, inward), shown = _edge(is_top), min(count, HIGHEST_STACK)
    for row in range(shown):
        y = base + inward * (_RADIUS + 2 + row * (2 * _RADIUS + 2))
        _checker(seat, row >= shown - marked).put(image, x, y)
        if row == HIGHEST_STACK - 1 and count > shown:
            colour, ink = _SIDES[seat - 1]
            lettering(_PALETTE, str(count), 42, ink, colour, 2).put(image, x, y)


def _cube(image: Image, x: int, table: Table) -> None:
    """It has its owner's colour, and is yellow in the middle and while it is on offer."""
    state, half = table.state, _DIE / 2
    is_owned = state.owner and not state.is_doubled
    colour, ink = _SIDES[state.owner - 1] if is_owned else (_MARK, _BLACK)
    sketch = Sketch(_PALETTE, _DIE + 8, _DIE + 8)
    sketch.box((-half - 2, -half - 2, half + 2, half + 2), ink, 8)
    sketch.box((-half, -half, half, half), colour, 6)
    sketch.sprite().put(image, x, LABELS + HALF)
    value = str(state.cube * (1 + state.is_doubled))
    lettering(_PALETTE, value, 54, ink, colour, 2).put(image, x, LABELS + HALF)


def draw(table: Table, side: int) -> Image:
    image, tray = _backdrop().copy(), WIDTH - (TRAY + EDGE) // 2
    for point in range(1, BAR):
        marked = table.landed.count(own_point(point, side))
        _stack(image, column_of(point), point > 12, *table.stack(point, side), marked)
    for seat in (1, 2):
        _stack(image, _BAR_X, seat == side, seat, table.on_bar(seat))
        _stack(image, tray, seat != side, seat, table.borne_off(seat))
    for index, face in enumerate(table.dice):
        x = _BAR_X + MIDDLE // 2 + 3 * COLUMN + (index * 2 - 1) * (_DIE // 2 + 12)
        _die(table.state.turn, face).put(image, x, LABELS + HALF)
    if table.has_cube:
        _cube(image, tray, table)
    return image
