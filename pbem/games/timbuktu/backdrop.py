"""The printed board: all of a picture that is the same for every game on one track."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from math import dist, sin

from PIL import ImageDraw
from PIL.Image import Image

from pbem.games.timbuktu import sprites
from pbem.games.timbuktu.layout import ACROSS, DOWN, TOP, WIDTH, centre, height_of
from pbem.games.timbuktu.sprites import FILLS, INK, PALETTE, SAND, ZOOM, put, text
from pbem.games.timbuktu.state import Track
from pbem.games.timbuktu.table import PER_ROW, place_of, route_mark
from pbem.rules.drawing import RGB, Point, rounded

BODY = 10  # From a field's centre down to its icon or tokens.
_LANES = (0, -7, 7)  # For routes that share the gap between two rows.


class _Land:
    """Draws straight onto the picture: smoothing all of it would cost a new process 0.2 s."""

    def __init__(self, image: Image) -> None:
        self._draw = ImageDraw.Draw(image)

    def shape(self, path: list[Point], fill: RGB) -> None:
        self._draw.polygon([(x * ZOOM, y * ZOOM) for x, y in path], PALETTE.index[fill])

    def line(self, path: list[Point], colour: RGB, width: int) -> None:
        pixels = [(x * ZOOM, y * ZOOM) for x, y in path]
        self._draw.line(pixels, PALETTE.index[colour], width * ZOOM + 1)
        reach = width * ZOOM // 2
        for x, y in pixels:
            self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), PALETTE.index[colour])


@lru_cache(maxsize=4)
def backdrop(track: Track) -> Image:
    height = height_of(track)
    image = PALETTE.sheet(WIDTH * ZOOM, height * ZOOM, SAND)
    land = _Land(image)
    _sketch_desert(land, height)
    _sketch_trail(land, track.mask)
    _sketch_routes(land, track)
    for field, kind in enumerate(track.kinds):
        print_field(image, track, field)
        if kind != "brown":
            x, y = centre(field)
            put(sprites.icon(kind), image, x, y + BODY)
    return image


def print_field(image: Image, track: Track, field: int) -> None:
    """A field with its heading, and nothing below that."""
    (x, y), kind = centre(field), track.kinds[field]
    put(sprites.tile(kind), image, x, y)
    heading = text(str(field), 25, sprites.GOLD if kind == "mask" else INK, FILLS[kind])
    put(heading, image, x + heading.origin[0] // ZOOM - 33, y - 22)
    if track.legs[field]:
        far_end = text(route_mark(track, field), 20, INK, FILLS[kind], 0.5)
        put(far_end, image, x + 35 - far_end.origin[0] // ZOOM, y - 21)


def _sketch_desert(land: _Land, height: int) -> None:
    def ridge(y: float) -> list[Point]:
        return [(x, y + 9 * sin(x / 60 + y)) for x in range(0, WIDTH + 1, 8)]

    land.shape([*ridge(TOP + 22), (WIDTH, 0), (0, 0)], sprites.WATER)
    land.line([(WIDTH - 90, 38)], sprites.GOLD, 40)
    for top in range(TOP + DOWN // 2, height - 2 * DOWN, 2 * DOWN):
        land.shape(ridge(top) + ridge(top + DOWN)[::-1], sprites.DUNE)


def _sketch_trail(land: _Land, mask: int) -> None:
    land.line([centre(field) for field in range(mask + 1)], sprites.TRAIL, 26)
    for field in range(0, mask, PER_ROW):
        x, y = centre(field)
        y += DOWN // 2
        land.shape([(x - 8, y - 6), (x + 8, y - 6), (x, y + 7)], SAND)
    for field in range(1, mask):
        (x, y), (next_x, next_y) = centre(field), centre(field + 1)
        if y == next_y:
            gap, ahead = (x + next_x) / 2, 4 if next_x > x else -4
            land.shape([(gap - ahead, y - 7), (gap - ahead, y + 7), (gap + ahead, y)], SAND)


def _sketch_routes(land: _Land, track: Track) -> None:
    traffic: Counter[int] = Counter()
    for kind, routes in (("river", track.river), ("road", track.road)):
        for ends in (ends for stops in routes for ends in pairwise(sorted(stops))):
            row = place_of(min(ends))[1]
            path = _course(min(ends), max(ends), _LANES[traffic[row] % len(_LANES)])
            traffic[row] += 1
            if kind == "river":
                land.line(path, sprites.DEEP, 15)
                land.line(path, sprites.WATER, 6)
            else:
                land.line(path, sprites.TAR, 15)
                _sketch_dashes(land, path)


def _landing(field: int) -> tuple[int, int]:
    """Where a route meets a field: clear of the trail, which turns in the outer columns."""
    x, y = centre(field)
    return x + {0: 24, PER_ROW - 1: -24}.get(place_of(field)[0], 0), y


def _course(first: int, last: int, lane: int) -> list[Point]:
    """A way that keeps to the gaps between fields, and meets its ends at their top or foot."""
    (x, y), (end_x, end_y) = _landing(first), _landing(last)
    gap = DOWN // 2
    if end_y == y:
        corners = [(x, y), (x, y - gap + lane), (end_x, y - gap + lane)]
    elif end_y == y + DOWN:
        corners = [(x, y), (x, y + gap + lane), (end_x, y + gap + lane)]
    else:
        alley = centre(last)[0] + (ACROSS if end_x < WIDTH / 2 else -ACROSS) // 2
        upper, lower = y + gap + lane, end_y - gap + lane
        corners = [(x, y), (x, upper), (alley, upper), (alley, lower), (end_x, lower)]
    return rounded(_stepped([*corners, (end_x, end_y)], 20), closed=False)


def _stepped(path: list[Point], step: float) -> list[Point]:
    """The same path, with a point about every `step` pixels."""
    stepped = path[:1]
    for (x, y), (next_x, next_y) in pairwise(path):
        if length := dist((x, y), (next_x, next_y)):
            count = max(1, round(length / step))
            shares = (number / count for number in range(1, count + 1))
            stepped += [(x + (next_x - x) * s, y + (next_y - y) * s) for s in shares]
    return stepped


def _sketch_dashes(land: _Land, path: list[Point]) -> None:
    for start in range(0, len(path) - 2, 4):
        land.line(path[start : start + 3], sprites.WHITE, 2)
