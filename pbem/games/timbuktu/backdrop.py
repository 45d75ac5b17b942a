"""The printed board: all of a picture that is the same for every game on one track."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from math import dist, sin

from PIL.Image import Image

from pbem.games.timbuktu import sprites
from pbem.games.timbuktu.sprites import FILLS, INK, PALETTE, SAND, text
from pbem.games.timbuktu.state import ADVENTURES, ROUTES, Track
from pbem.games.timbuktu.table import PER_ROW, place_of
from pbem.rules.drawing import Point, Sketch, rounded

WIDTH = 720
BODY = 10  # From a field's centre down to its icon or tokens.
_ACROSS, _DOWN = 87, 104
_LEFT, _TOP = (WIDTH - (PER_ROW - 1) * _ACROSS) // 2, 56
_LANES = (0, -7, 7)  # For routes that share the gap between two rows.


def centre(field: int) -> tuple[int, int]:
    column, row = place_of(field)
    return _LEFT + column * _ACROSS, _TOP + (row + 1) * _DOWN


@lru_cache(maxsize=16)
def backdrop(track: Track) -> Image:
    height = centre(track.mask)[1] + _TOP
    image = PALETTE.sheet(WIDTH, height, sprites.FRAME)
    land = Sketch(PALETTE, WIDTH, height, fine=2)
    land.origin = 0, 0
    _sketch_desert(land, height)
    _sketch_trail(land, track.mask)
    _sketch_routes(land, track)
    land.sprite(sprites.FRAME).put(image, 0, 0)
    for field, kind in enumerate(track.kinds):
        print_field(image, track, field)
        if kind != "brown":
            x, y = centre(field)
            sprites.icon(kind).put(image, x, y + BODY)
    _print_key(image)
    return image


def print_field(image: Image, track: Track, field: int) -> None:
    """A field with its heading, and nothing below that."""
    (x, y), kind = centre(field), track.kinds[field]
    sprites.tile(kind).put(image, x, y)
    ink = sprites.GOLD if kind == "mask" else INK
    heading = text(str(field) if field else "Start", 23, ink, FILLS[kind])
    indent = heading.origin[0] - 34 if field else 0
    heading.put(image, x + indent, y - 23)
    if kind in ROUTES:
        far_end = text(f"={track.other_end[field]}", 19, INK, FILLS[kind], 0)
        far_end.put(image, x + 36 - far_end.origin[0], y - 22)


def _sketch_desert(land: Sketch, height: int) -> None:
    land.box((6, 6, WIDTH - 6.5, height - 6.5), SAND, 10)
    for top in range(_TOP + _DOWN // 2, height - 2 * _DOWN, 2 * _DOWN):
        crest, foot = (
            [(x, y + 9 * sin(x / 60 + y)) for x in range(6, WIDTH - 5, 12)]
            for y in (top, top + _DOWN)
        )
        land.shape(crest + foot[::-1], sprites.DUNE)


def _sketch_trail(land: Sketch, mask: int) -> None:
    land.line([centre(field) for field in range(mask + 1)], sprites.TRAIL, 26)
    for field in range(0, mask, PER_ROW):
        x, y = centre(field)
        y += _DOWN // 2
        land.shape([(x - 8, y - 6), (x + 8, y - 6), (x, y + 7)], SAND)
    for field in range(1, mask):
        (x, y), (next_x, next_y) = centre(field), centre(field + 1)
        if y == next_y:
            gap, ahead = (x + next_x) / 2, 4 if next_x > x else -4
            land.shape([(gap - ahead, y - 7), (gap - ahead, y + 7), (gap + ahead, y)], SAND)


def _sketch_routes(land: Sketch, track: Track) -> None:
    traffic: Counter[int] = Counter()
    for kind, routes in (("river", track.river), ("road", track.road)):
        for ends in routes:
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
    gap = _DOWN // 2
    if end_y == y:
        corners = [(x, y), (x, y - gap + lane), (end_x, y - gap + lane)]
    elif end_y == y + _DOWN:
        corners = [(x, y), (x, y + gap + lane), (end_x, y + gap + lane)]
    else:
        alley = centre(last)[0] + (_ACROSS if end_x < WIDTH / 2 else -_ACROSS) // 2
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


def _sketch_dashes(land: Sketch, path: list[Point]) -> None:
    for start in range(0, len(path) - 2, 4):
        land.line(path[start : start + 3], sprites.WHITE, 2)


def _print_key(image: Image) -> None:
    """Beside the start: the card that each kind of field takes, and whose turn it is."""
    x, y = centre(0)
    for kind, card in (ADVENTURES | ROUTES).items():
        x += 96
        sprites.tile(kind, 28, 23).put(image, x + 12, y - 14)
        sprites.icon(kind, 0.75).put(image, x + 12, y - 15)
        text(card, 21, INK, SAND, 1).put(image, x + 12, y + 22)
    sprites.blank_token(sprites.TAR, 19, moving=True).put(image, x + 110, y - 14)
    text("to move", 21, INK, SAND, 1).put(image, x + 110, y + 22)
