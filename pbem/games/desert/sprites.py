"""The artwork of the board.

The origin of a sprite is the centre of its hex. Shapes are in units, of which a hex is 53 wide.
Lettering is in pixels, of which a phone shows about three as one.
"""

from functools import lru_cache
from typing import NamedTuple

from pbem.games.desert.layout import ACROSS, DOWN
from pbem.rules.drawing import (
    RGB,
    Palette,
    Point,
    Sketch,
    Sprite,
    label,
    mix,
    points,
    polar,
    rounded,
)

ZOOM = 1.5  # Pixels to a unit.
NAME_SIZE, LEGAL_NAME_SIZE = 29, 35
_CORNERS = [
    (x * ACROSS / 3 / ZOOM, y * DOWN / 2 / ZOOM) for x, y in points("2,0 1,1 -1,1 -2,0 -1,-1 1,-1")
]

FRAME = (84, 56, 40)
SAND, SEAM, SCRIPT = (240, 219, 172), (214, 186, 134), (112, 80, 44)
INK, WHITE = (36, 26, 24), (255, 253, 245)
WATER, SHALLOW, DEEP = (150, 214, 238), (206, 241, 252), (14, 88, 150)
LEAF = (26, 110, 56)
ROCK, CRAG = (164, 148, 134), (104, 88, 80)
CLAY, ADOBE, GOLD = (168, 72, 32), (240, 186, 140), (255, 204, 72)


class Dye(NamedTuple):
    full: RGB
    pale: RGB
    ink: RGB  # Legible on `full`.


def _dye(full: RGB, ink: RGB, thinned: float) -> Dye:
    return Dye(full, mix(full, WHITE, thinned), ink)


# Red and green, and blue and purple, differ in lightness too, for those who confuse their hues.
DYES = {
    "r": _dye((204, 40, 40), WHITE, 0.62),
    "g": _dye((48, 172, 108), INK, 0.6),
    "b": _dye((36, 108, 228), WHITE, 0.62),
    "y": _dye((255, 190, 0), INK, 0.5),
    "p": _dye((112, 44, 140), WHITE, 0.62),
}
_SEAMS = {WATER: SHALLOW} | {dye.pale: dye.full for dye in DYES.values()}

PALETTE = Palette(
    [
        *((FRAME, other) for other in (SAND, SEAM)),
        *((SAND, other) for other in (SEAM, SCRIPT, INK, DEEP, CLAY, LEAF)),
        *((INK, other) for other in (WHITE, WATER, SHALLOW, GOLD, SEAM, ROCK, ADOBE)),
        *((WHITE, other) for other in (CLAY, DEEP, CRAG, SEAM)),
        *((DEEP, other) for other in (WATER, SHALLOW)),
        (ROCK, CRAG),
        (SEAM, CRAG),
        (CLAY, GOLD),
        (ADOBE, SCRIPT),
        *(
            pair
            for full, pale, _ in DYES.values()
            for pair in ((full, INK), (full, WHITE), (full, SAND), (pale, full))
        ),
    ],
    blends=0,
)

_CAMEL = rounded(
    points(
        "-21,2 -20,-8 -14,-11 -10,-19 -3,-19 1,-11 6,-8 11,-3 11,-10 10,-19 16,-18 23,-14 23,-9"
        " 16,-11 18,-1 14,6 8,9 7,14 9,21 9,21 4,21 4,21 2,11 -4,11 -8,11 -10,14 -8,21 -8,21"
        " -13,21 -13,21 -15,14 -19,9"
    )
)
_CROWN = points("-13,-14 -15,-24 -10,-20 -6,-25 -2,-20 3,-24 1,-14")
_FROND = rounded(points("0,0 0,0 6,-5 14,-4 19,3 19,3 12,0 6,0"))


def text(words: str, size: int, ink: RGB, ground: RGB, stroke: float = 1) -> Sprite:
    return label(PALETTE, words, size, ink, ground, stroke, 58)


def _sketch() -> Sketch:
    return Sketch(PALETTE, 92, 88, ZOOM, fine=2)


def _hexagon(scale: float) -> list[Point]:
    return [(x * scale, y * scale) for x, y in _CORNERS]


def _tile(fill: RGB) -> Sketch:
    sketch = _sketch()
    sketch.shape(_hexagon(1.02), _SEAMS.get(fill, SEAM))
    sketch.shape(_hexagon(0.96), fill)
    return sketch


def _lettered(base: Sprite, words: Sprite, x: int, y: int) -> Sprite:
    pixels = base.pixels.copy()
    words.put(pixels, base.origin[0] + x, base.origin[1] + y)
    return base._replace(pixels=pixels)


@lru_cache(maxsize=16)
def ground(fill: RGB) -> Sprite:
    return _tile(fill).sprite()


@lru_cache(maxsize=1)
def mountain() -> Sprite:
    sketch = _tile(SEAM)
    sketch.shape(points("0,13 11,-10 22,5 16,15"), CRAG, INK, 1)
    sketch.shape(points("-21,7 -4,-19 14,17 -14,17"), ROCK, INK, 1)
    sketch.shape(points("-4,-19 14,17 1,17 -3,6 0,-1"), CRAG)
    sketch.shape(points("-4,-19 1,-8 -2,-10 -5,-6 -7,-10 -11,-8"), WHITE)
    return sketch.sprite()


@lru_cache(maxsize=8)
def palm(fill: RGB) -> Sprite:
    sketch = _tile(fill)
    sketch.oval(0, 16, 12, 4, DEEP)
    sketch.line(rounded(points("-2,15 -3,4 0,-8"), closed=False), SCRIPT, 4.5)
    for side in (-1, 1):
        for angle, length in ((-52, 0.8), (-8, 1.05), (34, 0.95)):
            c, s = polar(length, angle)
            sketch.shape([(side * (x * c - y * s), x * s + y * c - 7) for x, y in _FROND], LEAF)
    return sketch.sprite()


@lru_cache(maxsize=16)
def token(kind: str, fill: RGB) -> Sprite:
    """What lies on water, above the hex's name. Points are dots, as a digit would be a seat."""
    sketch = _sketch()
    if kind == "g":
        jar = (
            "-4,-23 -4,-23 4,-23 4,-23 2,-20 9,-18 8,-11 4,-8 4,-8 -4,-8 -4,-8 -8,-11 -9,-18 -2,-20"
        )
        sketch.shape(rounded(points(jar)), CLAY)
        sketch.box((-7, -16, 7, -14), GOLD)
    elif kind == "x":
        sketch.shape([(x * 0.4 + 4, y * 0.38 - 15.5) for x, y in _CAMEL], INK)
        sketch.box((-14, -16, -6, -14), INK)
        sketch.box((-11, -19, -9, -11), INK)
    else:
        for dot in range(int(kind)):
            sketch.disc((dot - (int(kind) - 1) / 2) * 10, -14, 4, DEEP)
    return sketch.sprite(fill)


@lru_cache(maxsize=64)
def legal(fill: RGB, letters: str) -> Sprite:
    """A bright hex, with a rim in the colours that may go there."""
    sketch = _tile(fill)
    if letters:
        outer, inner = _hexagon(0.96), _hexagon(0.84)
        for side in range(6):
            dye, after = DYES[letters[side * len(letters) // 6]], (side + 1) % 6
            sketch.shape([outer[side], outer[after], inner[after], inner[side]], dye.full)
    return sketch.sprite()


def name(hex_name: str, fill: RGB, is_legal: bool = False) -> Sprite:
    if is_legal:
        return text(hex_name, LEGAL_NAME_SIZE, INK, fill, 0.9)
    return text(hex_name, NAME_SIZE, DEEP if fill == WATER else SCRIPT, fill, 0.4)


@lru_cache(maxsize=32)
def bazaar(points_on_top: int, fill: RGB) -> Sprite:
    sketch = _tile(fill)
    sketch.shape(points("-15,-6 15,-6 15,17 -15,17"), GOLD, INK)
    sketch.shape(points("-11,-19 11,-19 19,-7 -19,-7"), WHITE, INK)
    for stripe in (-2, 0, 2):
        top, hem = stripe * 4.4, stripe * 7.6
        sketch.shape([(top - 2.2, -19), (top + 2.2, -19), (hem + 3.8, -7), (hem - 3.8, -7)], CLAY)
    return _lettered(sketch.sprite(), text(str(points_on_top), 32, INK, GOLD), 0, 8)


@lru_cache(maxsize=32)
def _mount(letter: str, own: bool) -> Sprite:
    dye, is_leader = DYES[letter.lower()], letter.isupper()
    body = [(x * 0.92, (max(y, -13) if is_leader and x < 5 else y) * 0.95) for x, y in _CAMEL]
    crown = [(x, y + 2) for x, y in _CROWN]
    if own:  # Smaller, so that the hex's colour carries, and no legal hex is as dark.
        body, crown = ([(x * 0.76, y * 0.76) for x, y in path] for path in (body, crown))
        sketch = _sketch()
        sketch.shape(_hexagon(1.02), WHITE)
        sketch.shape(_hexagon(0.96), dye.full)
        sketch.shape(body, dye.ink)
    else:
        sketch = _tile(SAND)
        sketch.shape(body, dye.full, SCRIPT if letter in "yY" else None, 0.9)
    if is_leader:
        sketch.shape(crown, GOLD, INK, 1)
    return sketch.sprite()


@lru_cache(maxsize=64)
def camel(cell: str, initial: str = "") -> Sprite:
    """A rival's bears the seat's number. The viewer's fills its hex, and bears its initial.

    A letter and a number together would read as the name of a hex.
    """
    dye, own = DYES[cell[0].lower()], bool(initial)
    if own:
        return _lettered(_mount(cell[0], own), text(initial, 21, dye.full, dye.ink), -4, -1)
    return _lettered(_mount(cell[0], own), text(cell[1], 31, dye.ink, dye.full), -6, -1)


@lru_cache(maxsize=64)
def flag(letter: str, seat: int, initial: str, is_small: bool) -> Sprite:
    """Names an enclosure's owner, as a camel does. A small one stands at the foot of a piece."""
    cloth, ink = (WHITE, INK) if initial else (INK, WHITE)
    mark = initial or str(seat)
    if is_small:
        sketch = _sketch()
        sketch.shape(points("-9,6 9,6 9,23 -9,23"), cloth, INK, 1)
        return _lettered(
            sketch.sprite(), text(mark, 26 if len(mark) == 1 else 16, ink, cloth), 0, 22
        )
    sketch = _tile(DYES[letter].pale)
    sketch.line(points("-11,-17 -11,18"), INK, 2.5)
    sketch.shape(points("-10,-17 11,-17 17,-6 11,5 -10,5"), cloth, INK, 1)
    return _lettered(sketch.sprite(), text(mark, 30 if len(mark) == 1 else 21, ink, cloth), 2, -9)


def _neighbours(corner: int) -> tuple[Point, Point]:
    return _CORNERS[corner - 1], _CORNERS[(corner + 1) % 6]


@lru_cache(maxsize=1)
def halo() -> Sprite:
    sketch = _sketch()
    for corner, (x, y) in enumerate(_CORNERS):  # Brackets, as a closed rim marks a legal hex.
        arms = [(x + (a - x) * 0.26, y + (b - y) * 0.26) for a, b in _neighbours(corner)]
        sketch.line([arms[0], (x, y), arms[1]], INK, 3.6)
    return sketch.sprite()


@lru_cache(maxsize=32)
def edge(side: int, colour: RGB, width: float) -> Sprite:
    """One side of a hex. Sides count clockwise from the lower right."""
    sketch = _sketch()
    sketch.line([_CORNERS[side], _CORNERS[(side + 1) % 6]], colour, width)
    return sketch.sprite()


@lru_cache(maxsize=64)
def house(mark: str) -> Sprite:
    """Small enough for the top or foot of a hex. It bears the village's mark."""
    sketch = _sketch()
    sketch.shape(points("-10,8 -10,-3 -14,-3 0,-10 14,-3 10,-3 10,8"), CLAY)
    return _lettered(sketch.sprite(), label(PALETTE, mark, 22, WHITE, CLAY, 0.6, 28), 0, 2)
