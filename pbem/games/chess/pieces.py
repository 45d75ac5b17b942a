"""The chessmen as sprites. Outlines are in hundredths of a square, from its centre."""

from functools import cache

from pbem.games.chess.layout import SQUARE
from pbem.rules.drawing import RGB, Palette, Point, Sketch, Sprite, points, rounded

INK, IVORY, EBONY, FRAME = (28, 24, 22), (255, 253, 245), (58, 52, 50), (74, 52, 36)
# Each a light square and a dark one.
PLAIN, LAST = ((240, 219, 180), (184, 138, 98)), ((240, 226, 112), (204, 178, 64))
CHECK = (240, 120, 104), (220, 88, 76)
_GROUNDS = [ground for pair in (PLAIN, LAST, CHECK) for ground in pair]
PALETTE = Palette(
    [*((g, INK) for g in _GROUNDS), (IVORY, INK), (EBONY, INK), (EBONY, IVORY), (FRAME, IVORY)]
)


def _both_sides(right: str) -> list[Point]:
    half = points(right)
    return half + [(-x, y) for x, y in reversed(half)]


_BODIES = {
    "P": rounded(_both_sides("7,-12 15,-9 15,-3 7,-2 7,-2 9,14 19,25 21,30 21,30")),
    "R": _both_sides("6,-34 6,-26 13,-26 13,-34 24,-34 24,-18 16,-11 17,21 24,28 24,30"),
    "N": rounded(
        points(
            "27,30 27,30 30,4 22,-22 4,-31 4,-31 -1,-40 -1,-40 -6,-31 -6,-31 -18,-24 -26,-9 -36,4 "
            "-30,14 -21,10 -12,3 -3,-3 -3,-3 -5,9 -18,20 -20,30 -20,30"
        )
    ),
    "B": rounded(
        _both_sides("0,-33 0,-33 14,-22 22,-6 16,8 9,11 9,11 16,14 16,19 10,20 10,20 21,30 21,30")
    ),
    "Q": _both_sides("0,-32 7,-2 18,-28 19,1 35,-19 24,17 21,22 25,30"),
    "K": rounded(_both_sides("0,-20 9,-18 8,-9 8,-9 22,-19 37,-10 34,5 22,17 22,17 24,30 24,30")),
}
_BALLS = {
    "P": [(0, -22, 12)],
    "B": [(0, -37, 5)],
    "Q": [(0, -35, 5), (-19, -30, 5), (19, -30, 5), (-36, -21, 5), (36, -21, 5)],
}
_LINES = {
    "R": ["-15,-12 15,-12", "-16,21 16,21"],
    "N": ["-15,-15 -14,-16", "-29,4 -28,3", "8,-23 18,-10 22,8 21,24"],
    "B": ["9,-17 -1,-3", "-9,12 9,12"],
    "Q": ["-22,17 22,17"],
    "K": ["-21,17 21,17", "-7,-7 0,10 7,-7"],
}
_CROSS = _both_sides("3,-43 3,-37 9,-37 9,-31 3,-31 3,-18")
_FOOT = rounded(_both_sides("24,30 29,32 29,39 29,39"), passes=1)


@cache
def sprite(letter: str, ground: RGB) -> Sprite:
    """White's letters are capitals."""
    kind, (fill, line) = letter.upper(), (IVORY, INK) if letter.isupper() else (EBONY, IVORY)
    sketch = Sketch(PALETTE, SQUARE, SQUARE, zoom=SQUARE / 100)
    for outline in ([_CROSS] if kind == "K" else []) + [_BODIES[kind], _FOOT]:
        sketch.shape(outline, fill, INK, 2.4)
    for x, y, radius in _BALLS.get(kind, ()):
        sketch.disc(x, y, radius + 2.4, INK)
        sketch.disc(x, y, radius, fill)
    for stroke in _LINES.get(kind, ()):
        path = points(stroke)
        sketch.line(path, line, 5 if abs(path[0][0] - path[-1][0]) == 1 else 2.6)
    return sketch.sprite(ground)
