"""The one painter for boards of stones: a backdrop for each kind of grid, and stones on it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL.Image import Image
from PIL.ImageDraw import Draw

from pbem.games.classics.grid import WIDTH, Grid, Kind, marked_points
from pbem.games.classics.table import Stone, Table
from pbem.rules.drawing import RGB, Palette, Sketch, Sprite, lettering, points, polar

_BLACK, _WHITE, _PAPER = (28, 28, 32), (250, 250, 246), (244, 238, 224)
_MARK, _GOLD, _LIGHT_SQUARE = (232, 52, 36), (240, 180, 20), (240, 222, 184)
_HINT = (255, 240, 150)
_CROWN = points("-.5,.32 -.6,-.3 -.27,-.02 0,-.46 .27,-.02 .6,-.3 .5,.32")


class _Look(NamedTuple):
    frame: RGB
    label: RGB  # On the frame.
    ground: RGB  # Under a stone.
    line: RGB
    stones: tuple[RGB, RGB] = _BLACK, _WHITE
    mark: RGB = _MARK
    size: float = 0.42  # A stone's radius, in rows.


_LOOKS: dict[Kind, _Look] = {
    "lines": _Look((226, 186, 110), (60, 40, 16), (226, 186, 110), (70, 50, 24), size=0.48),
    "squares": _Look((30, 48, 38), _WHITE, (40, 136, 84), (16, 70, 42)),
    "holes": _Look(
        (28, 84, 190), _WHITE, _PAPER, (16, 52, 130), ((200, 28, 36), (255, 214, 40)), _BLACK
    ),
    "chequers": _Look((70, 44, 26), _WHITE, (150, 104, 66), _WHITE, size=0.37),
    "hexes": _Look((172, 196, 208), _BLACK, (232, 204, 146), (104, 76, 36), size=0.41),
}


@lru_cache
def _palette(look: _Look) -> Palette:
    on_stones = [(stone, other) for stone in look.stones for other in (look.mark, _GOLD, _BLACK)]
    inks = (look.line, look.mark, *look.stones, _BLACK, _WHITE, _HINT)
    on_ground = [(ground, ink) for ground in (look.ground, look.frame) for ink in inks]
    return Palette([(look.frame, look.label), (_LIGHT_SQUARE, look.ground), *on_ground, *on_stones])


def draw(table: Table) -> Image:
    """A new image in mode P."""
    grid, look = table.grid, _LOOKS[table.grid.kind]
    image = _backdrop(grid).copy()
    for cell, spot in grid.cells.items():
        x, y = grid.centre(*spot)
        stone, owner = table.stones.get(cell), table.owned.get(cell)
        if stone:
            _stone(grid, stone, cell in table.last, bool(owner)).put(image, x, y)
        elif owner:
            _territory(grid, owner).put(image, x, y)
        elif cell in table.last:
            _trail(grid).put(image, x, y)
        elif cell in table.hints:
            lettering(_palette(look), cell, grid.pitch // 2, _HINT, look.ground, 2).put(image, x, y)
        elif grid.kind == "hexes":  # Slanted rows are hard to follow to their labels.
            size = grid.pitch * 9 // 20
            lettering(_palette(look), cell, size, look.line, look.ground).put(image, x, y)
        if grid.kind == "chequers":
            number = lettering(_palette(look), cell, 34, _WHITE, look.ground, 2)
            number.put(image, x - grid.pitch // 2 + 4 + 10 * len(cell), y - grid.pitch // 2 + 18)
    return image


def _sketch(grid: Grid) -> tuple[Sketch, _Look, float]:
    look = _LOOKS[grid.kind]
    return Sketch(_palette(look), 2 * grid.drop, 2 * grid.drop), look, look.size * grid.drop


@lru_cache(maxsize=64)
def _stone(grid: Grid, stone: Stone, is_last: bool, has_won: bool) -> Sprite:
    sketch, look, radius = _sketch(grid)
    colour = look.stones[stone.seat - 1]
    shift = grid.pitch / 14 if grid.kind == "chequers" else 0  # Clear of the square's number.
    if has_won:
        sketch.disc(0, 0, grid.drop / 2, _MARK if look.mark == _MARK else _WHITE)
    sketch.disc(shift, shift, radius, _BLACK)
    sketch.disc(shift, shift, radius - 2.5, colour)
    if is_last:
        ring = 0.85 if stone.is_king else 0.55
        sketch.disc(shift, shift, radius * ring, look.mark)
        sketch.disc(shift, shift, radius * ring - max(6, radius / 6), colour)
    if stone.is_king:
        crown = [(shift + x * radius * 0.9, shift + y * radius * 0.9) for x, y in _CROWN]
        sketch.shape(crown, _GOLD, _BLACK)
    return sketch.sprite(look.frame if grid.kind == "holes" else look.ground)


@lru_cache(maxsize=8)
def _territory(grid: Grid, seat: int) -> Sprite:
    sketch, look, radius = _sketch(grid)
    half = radius * 0.4
    sketch.box((-half, -half, half, half), look.stones[seat - 1])
    return sketch.sprite()


@lru_cache(maxsize=8)
def _trail(grid: Grid) -> Sprite:
    """Where the piece that moved last has come from."""
    sketch, look, radius = _sketch(grid)
    sketch.disc(0, 0, radius * 0.36, _WHITE)
    sketch.disc(0, 0, radius * 0.28, look.mark)
    return sketch.sprite(look.ground)


@lru_cache(maxsize=8)
def _backdrop(grid: Grid) -> Image:
    look = _LOOKS[grid.kind]
    image = _palette(look).sheet(WIDTH, grid.height, look.frame)
    _BACKDROPS[grid.kind](image, grid, look)
    return image


def _fill(image: Image, look: _Look, corners: tuple[int, int, int, int], colour: RGB) -> None:
    Draw(image).rectangle(corners, _palette(look).index[colour])


def _label(image: Image, look: _Look, text: str, size: int, x: int, y: int) -> None:
    lettering(_palette(look), text, size, look.label, look.frame, 2).put(image, x, y)


def _label_the_edges(image: Image, grid: Grid, look: _Look) -> None:
    size, inset = min(46, grid.pitch * 3 // 4), grid.margin // 2
    for index, text in enumerate(grid.column_labels):
        for y in (inset - 2, grid.height - inset - 2):
            _label(image, look, text, size, grid.centre(index, 0)[0], y)
    for index, text in enumerate(grid.row_labels):
        for x in (inset + 2, WIDTH - inset - 2):
            _label(image, look, text, size, x, grid.centre(0, index)[1])


def _lines(image: Image, grid: Grid, look: _Look) -> None:
    (left, top), (right, bottom) = grid.centre(0, 0), grid.centre(grid.columns - 1, grid.rows - 1)
    for index in range(grid.columns):
        x, y = grid.centre(index, index)
        _fill(image, look, (x - 1, top - 1, x + 1, bottom + 1), look.line)
        _fill(image, look, (left - 1, y - 1, right + 1, y + 1), look.line)
    sketch = _sketch(grid)[0]
    sketch.disc(0.5, 0.5, 9, look.line)
    star = sketch.sprite(look.ground)
    for cell in marked_points(grid.rows):
        star.put(image, *grid.centre(*grid.cells[cell]))
    _label_the_edges(image, grid, look)


def _tile(image: Image, grid: Grid, look: _Look, colour: RGB, gap: int) -> None:
    """Square cells, with this colour between them."""
    left, top = grid.centre(-0.5, -0.5)
    right, bottom = grid.centre(grid.columns - 0.5, grid.rows - 0.5)
    _fill(image, look, (left - gap, top - gap, right + gap - 1, bottom + gap - 1), colour)
    for column, row in grid.cells.values():
        x, y = grid.centre(column - 0.5, row - 0.5)
        end = grid.pitch - gap - 1
        _fill(image, look, (x + gap, y + gap, x + end, y + end), look.ground)


def _squares(image: Image, grid: Grid, look: _Look) -> None:
    _tile(image, grid, look, look.line, 2)
    _label_the_edges(image, grid, look)


def _chequers(image: Image, grid: Grid, look: _Look) -> None:
    _tile(image, grid, look, _LIGHT_SQUARE, 0)


def _holes(image: Image, grid: Grid, look: _Look) -> None:
    sketch, _, radius = _sketch(grid)
    sketch.disc(0, 0, radius, look.line)
    sketch.disc(0, 0, radius - 4, look.ground)
    hole = sketch.sprite(look.frame)
    for spot in grid.cells.values():
        hole.put(image, *grid.centre(*spot))
    for column, text in enumerate(grid.column_labels):
        _label(image, look, text, 76, *grid.centre(column, -0.9))


def _hexes(image: Image, grid: Grid, look: _Look) -> None:
    """A band in each player's colour runs along the two edges that they must join."""
    last, pen, index = grid.rows - 1, Draw(image), _palette(look).index
    low, high, middle = -0.95, last + 0.95, grid.centre(last / 2, last / 2)
    corners = [grid.centre(*at) for at in ((low, low), (high, low), (high, high), (low, high))]
    for side in range(4):
        edge = [corners[side], corners[(side + 1) % 4], middle]
        pen.polygon(edge, index[look.stones[side % 2]])
    sketch = _sketch(grid)[0]
    outline = [polar(grid.pitch * 2 / 3 - 1, degrees) for degrees in range(0, 360, 60)]
    sketch.shape(outline, look.ground, look.line, 2.5)
    cell = sketch.sprite()
    for spot in grid.cells.values():
        cell.put(image, *grid.centre(*spot))


_BACKDROPS: dict[Kind, Callable[[Image, Grid, _Look], None]] = {
    "lines": _lines,
    "squares": _squares,
    "chequers": _chequers,
    "holes": _holes,
    "hexes": _hexes,
}
