"""The artwork of the board.

The origin of a sprite is the centre of its hex. Lengths are in units, of which a hex is 46 high.
"""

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

# Pixels to a unit. The PNG of a full board grows with it: about 36 KB here, and 60 KB at 1.
ZOOM = 0.7
ACROSS, DOWN = round(40 * ZOOM), 2 * round(23 * ZOOM)  # Pixels to the next column, and row.
_CORNERS = [
    (x * ACROSS / 3 / ZOOM, y * DOWN / 2 / ZOOM) for x, y in points("2,0 1,1 -1,1 -2,0 -1,-1 1,-1")
]

FRAME = (84, 56, 40)
SAND, SEAM, SCRIPT = (248, 232, 192), (216, 188, 136), (120, 86, 48)
INK, WHITE = (36, 26, 24), (255, 253, 245)
WATER, DEEP = (156, 222, 244), (22, 112, 176)
LEAF = (26, 110, 56)
ROCK, CRAG = (164, 148, 134), (104, 88, 80)
CLAY, GOLD = (168, 72, 32), (255, 204, 72)


class Dye(NamedTuple):
    full: RGB
    pale: RGB
    ink: RGB  # Legible on `full`.

    @property
    def crown(self) -> RGB:
        return GOLD if self.ink == WHITE else INK


def _dye(full: RGB, ink: RGB, thinned: float) -> Dye:
    return Dye(full, mix(full, WHITE, thinned), ink)


# Red and green, and blue and purple, differ in lightness too, for those who confuse their hues.
DYES = {
    "r": _dye((204, 40, 40), WHITE, 0.62),
    "g": _dye((64, 184, 124), INK, 0.6),
    "b": _dye((36, 116, 228), WHITE, 0.62),
    "y": _dye((244, 180, 0), INK, 0.55),
    "p": _dye((112, 44, 140), WHITE, 0.62),
}
_SEAMS = {dye.pale: dye.full for dye in DYES.values()}

PALETTE = Palette(
    [
        *((FRAME, other) for other in (SAND, SEAM)),
        *((SAND, other) for other in (SEAM, SCRIPT, INK, DEEP, CLAY, LEAF)),
        *((INK, other) for other in (WHITE, WATER, GOLD, SEAM, ROCK)),
        *((WHITE, other) for other in (CLAY, DEEP, CRAG)),
        (DEEP, WATER),
        (ROCK, CRAG),
        (SEAM, CRAG),
        (CLAY, GOLD),
        *(
            pair
            for full, pale, _ in DYES.values()
            for pair in ((full, INK), (full, WHITE), (full, SAND), (pale, full))
        ),
    ]
)

_CAMEL = rounded(
    points(
        "-21,2 -20,-8 -14,-11 -10,-19 -3,-19 1,-11 6,-8 11,-3 11,-10 10,-19 16,-18 23,-14 23,-9"
        " 16,-11 18,-1 14,6 8,9 7,14 9,21 9,21 4,21 4,21 2,11 -4,11 -8,11 -10,14 -8,21 -8,21"
        " -13,21 -13,21 -15,14 -19,9"
    )
)
_CROWN = points("-12,-12 -14,-22 -9,-18 -5,-24 -1,-18 4,-22 2,-12")
_FROND = rounded(points("0,0 0,0 6,-5 14,-4 19,3 19,3 12,0 6,0"))


def px(units: float) -> int:
    return round(units * ZOOM)


def text(words: str, size: int, ink: RGB, ground: RGB, weight: int = 1) -> Sprite:
    return lettering(PALETTE, words, px(size), ink, ground, weight)


def _sketch(zoom: float = 1) -> Sketch:
    return Sketch(PALETTE, px(68), px(60), zoom * ZOOM)


def _hexagon(scale: float) -> list[Point]:
    return [(x * scale, y * scale) for x, y in _CORNERS]


def _tile(fill: RGB) -> Sketch:
    sketch = _sketch()
    sketch.shape(_hexagon(1.02), _SEAMS.get(fill, SEAM))
    sketch.shape(_hexagon(0.95), fill)
    return sketch


def _lettered(base: Sprite, words: Sprite, x: int, y: int) -> Sprite:
    pixels = base.pixels.copy()
    words.put(pixels, base.origin[0] + px(x), base.origin[1] + px(y))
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
        sketch = _tile(SAND)
        sketch.shape(_CAMEL, dye.full)
    else:
        sketch = _tile(dye.full)
        sketch.shape([(x, max(y, -12) if x < 5 else y) for x, y in _CAMEL], WHITE)
        sketch.shape(_CROWN, dye.crown)
    return sketch.sprite()


@lru_cache(maxsize=64)
def camel(cell: str) -> Sprite:
    """`r2` is a red camel. Its leader `R2` is white and crowned, on a red hex."""
    dye = DYES[cell[0].lower()]
    ink, hide = (dye.ink, dye.full) if cell[0].islower() else (INK, WHITE)
    return _lettered(_mount(cell[0]), text(cell, 20, ink, hide, 2), -4, -1)


@lru_cache(maxsize=32)
def flag(owner: str) -> Sprite:
    """Bare letters would not do: `g4` is also the name of a hex."""
    sketch = _tile(DYES[owner[0]].pale)
    sketch.shape(points("-15,-16 14,-16 20,-5 14,7 -12.5,7 -12.5,18 -15,18"), INK)
    return _lettered(sketch.sprite(), text(owner, 19, WHITE, INK), 1, -6)


@lru_cache(maxsize=32)
def claim(owner: str) -> Sprite:
    """Names the owner at the foot of an enclosed hex that something stands on."""
    sketch = _sketch()
    sketch.box((-13, 7, 13, 25), INK, 4)
    return _lettered(sketch.sprite(), text(owner, 16, WHITE, INK), 0, 15)


@lru_cache(maxsize=1)
def halo() -> Sprite:
    sketch = _sketch()
    ring = _hexagon(1)
    sketch.line([*ring, ring[0]], INK, 4.5)
    return sketch.sprite()


@lru_cache(maxsize=32)
def edge(side: int, colour: RGB, width: float) -> Sprite:
    """One side of a hex. Sides count clockwise from the lower right."""
    sketch = _sketch()
    sketch.line([_CORNERS[side], _CORNERS[(side + 1) % 6]], colour, width)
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
    return words._replace(origin=(words.origin[0], words.origin[1] - px(14)))
