"""The artwork of the track: fields, their icons and the players' tokens, in the layout's units."""

from collections.abc import Callable
from functools import lru_cache

from PIL.Image import Image

from pbem.games.timbuktu.layout import FIELD_HEIGHT, FIELD_WIDTH
from pbem.rules.drawing import RGB, Palette, Sketch, Sprite, label, points, polar, rounded

ZOOM = 2  # Pixels to a unit.
FRAME, INK, WHITE = (84, 56, 40), (36, 26, 24), (255, 253, 245)
SAND, DUNE = (248, 232, 192), (240, 216, 166)
TRAIL, BROWN = (150, 104, 60), (222, 182, 128)
LEAF, JUNGLE, MINT = (26, 110, 56), (176, 212, 112), (168, 228, 208)
DEEP, WATER = (22, 112, 176), (176, 222, 248)
TAR, DUST = (88, 84, 88), (216, 212, 208)
FLAME, GOLD, GLARE = (216, 88, 24), (244, 180, 0), (255, 236, 136)
NIGHT, CLAY = (48, 36, 92), (150, 56, 24)

FILLS = {
    "start": WHITE,
    "brown": BROWN,
    "snake": JUNGLE,
    "sun": GLARE,
    "oasis": MINT,
    "road": DUST,
    "river": WATER,
    "change": WHITE,
    "mask": NIGHT,
}
# The colour of each seat's token, and of the number on it.
SEATS = [
    ((204, 40, 40), WHITE),
    ((28, 100, 216), WHITE),
    (GOLD, INK),
    ((64, 184, 124), INK),
    ((112, 44, 140), WHITE),
    (WHITE, INK),
]

PALETTE = Palette(
    [
        *((fill, other) for fill in FILLS.values() for other in (INK, TRAIL)),
        *((SAND, other) for other in (FRAME, DUNE, TRAIL, INK, DEEP, TAR)),
        *((DUNE, other) for other in (TRAIL, DEEP, TAR)),
        *((GOLD, other) for other in (NIGHT, FLAME)),
        *((LEAF, other) for other in (JUNGLE, MINT, GLARE)),
        *((DEEP, other) for other in (WATER, MINT)),
        *((FLAME, other) for other in (GLARE, WHITE, WATER, DUST)),
        *((WHITE, other) for other in (TAR, LEAF, CLAY)),
        *((colour, other) for colour, _ in SEATS for other in (INK, WHITE)),
    ],
    blends=0,
)

_FROND = rounded(points("0,0 0,0 6,-5 14,-4 19,3 19,3 12,0 6,0"))


def text(words: str, size: int, ink: RGB, ground: RGB, stroke: float = 1.2) -> Sprite:
    return label(PALETTE, words, size * ZOOM, ink, ground, stroke)


def put(sprite: Sprite, image: Image, x: int, y: int) -> None:
    sprite.put(image, x * ZOOM, y * ZOOM)


def _sketch(across: int, down: int, zoom: float = 1) -> Sketch:
    """A sheet that reaches this far from its centre."""
    return Sketch(PALETTE, 2 * ZOOM * (across + 1), 2 * ZOOM * (down + 1), ZOOM * zoom, fine=2)


def _snake(sketch: Sketch) -> None:
    body = points("-25,12 -18,19 -9,14 -14,-3 -4,-10 3,0 0,16 12,19 18,8 10,-6 14,-13")
    sketch.line(rounded(body, closed=False), LEAF, 6)
    sketch.line(points("22,-13 29,-12"), FLAME, 2)
    sketch.oval(17, -13, 8, 5.5, LEAF)
    sketch.disc(18, -14.5, 1.6, GLARE)


def _sun(sketch: Sketch) -> None:
    sketch.shape([polar(13 if step % 2 else 22, step * 15) for step in range(24)], FLAME)
    sketch.disc(0, 0, 11, GOLD)


def _oasis(sketch: Sketch) -> None:
    sketch.oval(3, 16, 22, 5, DEEP)
    sketch.line(rounded(points("-3,14 -4,4 0,-8"), closed=False), TRAIL, 4.5)
    for side in (-1, 1):
        for angle, length in ((-45, 0.8), (-6, 1.15), (34, 0.95)):
            c, s = polar(length, angle)
            sketch.shape([(side * (x * c - y * s), x * s + y * c - 7) for x, y in _FROND], LEAF)


def _jeep(sketch: Sketch) -> None:
    sketch.line(points("-20,0 -20,-14 3,-14 9,0"), INK, 3)
    sketch.line(points("-8,-14 -8,0"), INK, 2)
    sketch.box((-25, -3, 26, 11), FLAME, 3)
    for x in (-13, 15):
        sketch.disc(x, 12, 7.5, INK)
        sketch.disc(x, 12, 3, DUST)


def _canoe(sketch: Sketch) -> None:
    sketch.disc(-2, -14, 4.5, INK)
    sketch.line(points("-3,-7 -4,4"), INK, 7)
    sketch.shape(rounded(points("-29,-5 -29,-5 -16,3 16,3 29,-5 29,-5 21,14 -21,14")), FLAME)
    sketch.line(points("10,-14 2,15"), INK, 2.5)
    waves = [(x, 17 + 2.5 * (-1) ** step) for step, x in enumerate(range(-28, 29, 7))]
    sketch.line(rounded(waves, closed=False), DEEP, 3)


def _change(sketch: Sketch) -> None:
    """A road that crosses a river."""
    river, road = points("-24,-10 24,16"), points("-24,16 24,-10")
    sketch.line(river, DEEP, 12)
    sketch.line(river, WATER, 5)
    sketch.line(road, TAR, 12)
    for dash in ("-20,13.8 -13,10", "-4,5.2 4,0.8", "13,-4 20,-7.8"):
        sketch.line(points(dash), WHITE, 2)


def _mask(sketch: Sketch) -> None:
    for angle in range(-150, -29, 20):
        sketch.line([polar(14, angle), polar(23, angle)], FLAME, 4)
    sketch.shape(rounded(points("-14,-17 14,-17 16,2 6,23 -6,23 -16,2")), GOLD)
    for side in (-1, 1):
        sketch.oval(side * 6.5, -3, 4.2, 2.2, NIGHT)
        sketch.line([(side * 11, -8), (side * 4, -9), (side * 1.5, -5), (side * 3, 7)], FLAME, 1.4)
    sketch.oval(0, 13, 4.5, 2, NIGHT)


def _pennant(sketch: Sketch) -> None:
    sketch.shape(points("-12,-18 20,-8 -12,3"), FLAME)
    sketch.line(points("-13,-18 -13,19"), INK, 3)


_ICONS: dict[str, Callable[[Sketch], None]] = {
    "start": _pennant,
    "snake": _snake,
    "sun": _sun,
    "oasis": _oasis,
    "road": _jeep,
    "river": _canoe,
    "change": _change,
    "mask": _mask,
}


@lru_cache(maxsize=32)
def icon(kind: str, zoom: float = 1) -> Sprite:
    """To lie on a field of this kind."""
    sketch = _sketch(32, 27, zoom)
    _ICONS[kind](sketch)
    return sketch.sprite(FILLS[kind])


@lru_cache(maxsize=16)
def tile(kind: str) -> Sprite:
    """A bare field."""
    across, down = FIELD_WIDTH // 2, FIELD_HEIGHT // 2
    sketch = _sketch(across, down)
    sketch.box((-across, -down, across, down), TRAIL, 9)
    sketch.box((2 - across, 2 - down, across - 2, down - 4), FILLS[kind], 7)
    return sketch.sprite()


@lru_cache(maxsize=8)
def halo(seat: int) -> Sprite:
    """To lie beneath the viewer's field, in the colour of their token."""
    across, down = FIELD_WIDTH // 2 + 9, FIELD_HEIGHT // 2 + 9
    sketch = _sketch(across, down)
    sketch.box((-across, -down, across, down), INK, 16)
    sketch.box((2 - across, 2 - down, across - 2, down - 2), SEATS[seat - 1][0], 14)
    return sketch.sprite()


@lru_cache(maxsize=32)
def distance(fields: int) -> Sprite:
    """A tag for a field that the mover can reach, this many fields forward or back."""
    fill = LEAF if fields > 0 else CLAY
    sketch = _sketch(27, 15)
    sketch.box((-27, -15, 27, 15), WHITE, 15)
    sketch.box((-25, -13, 25, 13), fill, 13)
    sprite = sketch.sprite()
    text(f"{fields:+}", 24, WHITE, fill).put(sprite.pixels, *sprite.origin)
    return sprite


@lru_cache(maxsize=64)
def token(seat: int, radius: int, moving: bool) -> Sprite:
    """The token of the seat to move is square, which shows even in a crowd."""
    colour, ink = SEATS[seat - 1]
    sketch = _sketch(radius, radius)
    rings = [(0.0, INK), (2, WHITE), (4, colour)] if radius > 16 else [(0, INK), (1.4, colour)]
    for inset, fill in rings:
        reach = radius - inset
        if moving:
            sketch.box((-reach, -reach, reach, reach), fill, max(1, 5 - inset))
        else:
            sketch.disc(0, 0, reach, fill)
    sprite = sketch.sprite()
    text(str(seat), max(21, radius * 4 // 3), ink, colour).put(sprite.pixels, *sprite.origin)
    return sprite
