"""The artwork of the board. The origin of a sprite is the centre of its hex."""

from functools import lru_cache
from typing import NamedTuple

from pbem.rules.drawing import (
    RGB,
    Palette,
    Point,
    Sketch,
    Sprite,
    lettering,
    mix,
    points,
    polar,
    rounded,
)

ACROSS, DOWN = 40, 46  # From one column, and one row, to the next.
CORNERS = points("26.7,0 13.3,23 -13.3,23 -26.7,0 -13.3,-23 13.3,-23")

FRAME, RIDGE = (59, 42, 35), (88, 65, 52)
SAND, SEAM, SCRIPT = (244, 224, 176), (212, 180, 124), (126, 92, 52)
INK, WHITE = (36, 26, 24), (255, 253, 245)
WATER, DEEP = (156, 222, 244), (22, 112, 176)
LEAF, GRASS = (26, 110, 56), (190, 214, 122)
ROCK, CRAG = (164, 148, 134), (104, 88, 80)
CLAY, GOLD = (168, 72, 32), (255, 204, 72)


class Dye(NamedTuple):
    full: RGB
    pale: RGB
    ink: RGB  # Legible on `full`.


def _dye(full: RGB, ink: RGB, thinned: float) -> Dye:
    return Dye(full, mix(full, WHITE, thinned), ink)


# Red and green, and blue and purple, differ in lightness too, for those who confuse their hues.
DYES = {
    "r": _dye((204, 40, 40), WHITE, 0.62),
    "g": _dye((84, 200, 136), INK, 0.6),
    "b": _dye((36, 116, 228), WHITE, 0.62),
    "y": _dye((255, 212, 16), INK, 0.52),
    "p": _dye((112, 44, 140), WHITE, 0.62),
}

PALETTE = Palette(
    [
        *((FRAME, other) for other in (RIDGE, SAND, SEAM)),
        *((SAND, other) for other in (SEAM, SCRIPT, INK, DEEP, CLAY, LEAF)),
        *((INK, other) for other in (WHITE, WATER, GOLD, SEAM, ROCK)),
        *((WHITE, other) for other in (CLAY, DEEP, CRAG)),
        *((GRASS, other) for other in (LEAF, SCRIPT, SEAM)),
        (DEEP, WATER),
        (ROCK, CRAG),
        (SEAM, CRAG),
        (CLAY, GOLD),
        *(
            pair
            for full, pale, _ in DYES.values()
            for pair in ((full, INK), (full, WHITE), (pale, INK), (pale, full), (pale, LEAF))
        ),
    ]
)

_CAMEL = rounded(
    points(
        "-20,2 -19,-6 -13,-10 -9,-17 -2,-17 2,-10 7,-6 10,-5 10,-11 11,-17 16,-16 22,-12 22,-8"
        " 16,-9 16,-1 13,6 8,9 7,14 8,20 8,20 3,20 3,20 2,11 -4,11 -9,11 -10,14 -9,20 -9,20"
        " -14,20 -14,20 -15,13 -18,9"
    )
)
_CROWN = points("-12,-12 -14,-22 -9,-18 -5,-24 -1,-18 4,-22 2,-12")
_FROND = rounded(points("0,0 0,0 6,-5 14,-4 19,3 19,3 12,0 6,0"))


def text(words: str, size: int, ink: RGB, ground: RGB, weight: int = 1) -> Sprite:
    return lettering(PALETTE, words, size, ink, ground, weight)


def _sketch(zoom: float = 1) -> Sketch:
    return Sketch(PALETTE, 62, 54, zoom)


def _hexagon(scale: float) -> list[Point]:
    return [(x * scale, y * scale) for x, y in CORNERS]


def _tile(fill: RGB) -> Sketch:
    sketch = _sketch()
    sketch.shape(_hexagon(1.02), SEAM)
    sketch.shape(_hexagon(0.955), fill)
    return sketch


def _lettered(base: Sprite, words: Sprite, x: int, y: int) -> Sprite:
    pixels = base.pixels.copy()
    words.put(pixels, base.origin[0] + x, base.origin[1] + y)
    return base._replace(pixels=pixels)


@lru_cache(maxsize=8)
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


@lru_cache(maxsize=1)
def foothills() -> Sprite:
    """Rock that is part of the board's edge."""
    sketch = _sketch()
    sketch.shape(points("-18,10 -5,-12 3,1 8,-5 18,10"), RIDGE)
    return sketch.sprite(FRAME)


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


@lru_cache(maxsize=8)
def water(token: str) -> Sprite:
    """A pool with its value, trade goods or extra camel. It leaves room for the hex's name."""
    sketch = _tile(SAND)
    sketch.oval(0, -7, 18, 14.5, DEEP)
    sketch.oval(0, -7, 16, 12.5, WATER)
    if token == "g":
        jar = "-5,-17 -5,-17 5,-17 5,-17 2,-13 10,-10 9,-2 4,3 4,3 -4,3 -4,3 -9,-2 -10,-10 -2,-13"
        sketch.shape(rounded(points(jar)), CLAY, INK, 0.8)
        sketch.box((-8, -8, 8, -6), GOLD)
    elif token == "x":
        sketch.shape([(x * 0.46 + 4, y * 0.5 - 7.5) for x, y in _CAMEL], INK)
        sketch.box((-14, -8, -7, -6.3), INK)
        sketch.box((-11.3, -10.7, -9.7, -3.7), INK)
    else:
        return _lettered(sketch.sprite(), text(token, 24, INK, WATER, 2), 0, -7)
    return sketch.sprite()


@lru_cache(maxsize=32)
def bazaar(token: int, fill: RGB) -> Sprite:
    sketch = _tile(fill)
    sketch.shape(points("-15,-6 15,-6 15,17 -15,17"), GOLD, INK)
    sketch.shape(points("-11,-19 11,-19 19,-7 -19,-7"), WHITE, INK)
    for stripe in (-2, 0, 2):
        top, hem = stripe * 4.4, stripe * 7.6
        sketch.shape([(top - 2.2, -19), (top + 2.2, -19), (hem + 3.8, -7), (hem - 3.8, -7)], CLAY)
    return _lettered(sketch.sprite(), text(str(token), 22, INK, GOLD, 2), 0, 6)


@lru_cache(maxsize=16)
def _mount(letter: str) -> Sprite:
    dye = DYES[letter.lower()]
    if letter.islower():
        sketch = _tile(dye.pale)
        sketch.shape(_CAMEL, dye.full, INK, 1)
    else:
        sketch = _tile(dye.full)
        sketch.shape(_CROWN, GOLD, INK, 1)
        sketch.shape([(x, max(y, -12) if x < 5 else y) for x, y in _CAMEL], WHITE, INK, 1)
    return sketch.sprite()


@lru_cache(maxsize=64)
def camel(cell: str) -> Sprite:
    """`r2` is a red camel. Its leader `R2` is white and crowned, on a red hex."""
    dye = DYES[cell[0].lower()]
    ink, hide = (dye.ink, dye.full) if cell[0].islower() else (INK, WHITE)
    return _lettered(_mount(cell[0]), text(cell, 21, ink, hide, 2), -4, -1)


@lru_cache(maxsize=8)
def _paddock(letter: str) -> Sprite:
    dye = DYES[letter]
    sketch = _tile(dye.pale)
    for x, y in _hexagon(0.7):
        sketch.disc(x, y, 2.2, dye.full)
    return sketch.sprite()


@lru_cache(maxsize=32)
def enclosed(owner: str) -> Sprite:
    return _lettered(_paddock(owner[0]), text(owner, 19, INK, DYES[owner[0]].pale), 0, -1)


@lru_cache(maxsize=32)
def claim(owner: str) -> Sprite:
    """Names the owner at the foot of an enclosed hex that something stands on."""
    sketch, dye = _sketch(), DYES[owner[0]]
    sketch.box((-12, 8, 12, 24), dye.full, 4)
    return _lettered(sketch.sprite(), text(owner, 15, dye.ink, dye.full), 0, 15)


@lru_cache(maxsize=1)
def halo() -> Sprite:
    sketch = _sketch()
    ring = _hexagon(1.01)
    sketch.line([*ring, ring[0]], INK, 6.5)
    sketch.line([*ring, ring[0]], WHITE, 2.5)
    return sketch.sprite()


@lru_cache(maxsize=32)
def edge(side: int, colour: RGB, width: float) -> Sprite:
    """One side of a hex. Sides count clockwise from the lower right."""
    sketch = Sketch(PALETTE, 68, 60)
    sketch.line([CORNERS[side], CORNERS[(side + 1) % 6]], colour, width)
    return sketch.sprite()


@lru_cache(maxsize=64)
def house(mark: str, zoom: float) -> Sprite:
    """The origin is the middle of the wall, which bears the village's mark."""
    sketch = _sketch(zoom)
    sketch.disc(0, -7, 8.5, INK)
    sketch.disc(0, -7, 7.3, GOLD)
    walls = "-14,8 -14,-11 -10,-11 -10,-8 10,-8 10,-11 14,-11 14,8"
    sketch.shape(points(walls), CLAY, INK, 1)
    return _lettered(sketch.sprite(), text(mark, round(17 * zoom), WHITE, CLAY, 2), 0, 0)


def caption(name: str) -> Sprite:
    """A hex's name, small and at its foot."""
    words = text(name, 15, SCRIPT, SAND)
    return words._replace(origin=(words.origin[0], words.origin[1] - 14))
