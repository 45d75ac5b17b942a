"""Smooth shapes and lettering in a fixed palette, for pictures that are cheap to draw and to mail.

A shape is sketched once at several times its size, then shrunk and matched to the palette. From
then on it is a sprite, and drawing a board is a matter of pasting sprites.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, dist, radians, sin
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont

__all__ = [
    "RGB",
    "Palette",
    "Point",
    "Sketch",
    "Sprite",
    "lettering",
    "mix",
    "points",
    "polar",
    "rounded",
]

RGB = tuple[int, int, int]
Point = tuple[float, float]

_FINE = 3  # Pixels sketched for each pixel shown, each way.
_OPAQUE = [0] * 96 + [255] * 160


def mix(one: RGB, other: RGB, share: float) -> RGB:
    """The colour that lies this share of the way from one to the other."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def points(text: str) -> list[Point]:
    """An outline written as in SVG: "0,0 4,0 2,3"."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


def polar(radius: float, degrees: float) -> Point:
    return radius * cos(radians(degrees)), radius * sin(radians(degrees))


def rounded(path: Sequence[Point], *, closed: bool = True, passes: int = 2) -> list[Point]:
    """The path with its corners cut. A point that is given twice stays sharp."""
    cut = list(path)
    for _ in range(passes):
        inner = [
            (x + (next_x - x) * share, y + (next_y - y) * share)
            for (x, y), (next_x, next_y) in pairwise([*cut, cut[0]] if closed else cut)
            for share in (0.25, 0.75)
        ]
        cut = inner if closed else [cut[0], *inner, cut[-1]]
    return cut


class Sprite(NamedTuple):
    """A finished shape to paste. Caches share it, so never draw on it."""

    pixels: Image.Image
    mask: Image.Image
    origin: tuple[int, int]

    def put(self, image: Image.Image, x: int, y: int) -> None:
        image.paste(self.pixels, (x - self.origin[0], y - self.origin[1]), self.mask)


class Palette:
    """Colours, given as the pairs that meet in a picture, and the blends that soften their edges.

    Every further blend costs bytes in the PNG, so an edge gets `blends` at most. A picture that
    is shown at half its size needs none, as shrinking softens it.
    """

    def __init__(self, pairs: Iterable[tuple[RGB, RGB]], blends: int = 2) -> None:
        self._ramps = {(one, other): _ramp(one, other, blends) for one, other in pairs}
        colours = dict.fromkeys(colour for ramp in self._ramps.values() for colour in ramp)
        self.index = {colour: index for index, colour in enumerate(colours)}
        self._bytes = bytes(channel for colour in colours for channel in colour)

    def sheet(self, width: int, height: int, colour: RGB) -> Image.Image:
        image = Image.new("P", (width, height), self.index[colour])
        image.putpalette(self._bytes)
        return image

    def ramp(self, one: RGB, other: RGB) -> list[RGB]:
        if (other, one) in self._ramps:
            return self._ramps[other, one][::-1]
        return self._ramps.get((one, other), [one, other])

    def match(self, image: Image.Image, used: set[RGB]) -> Image.Image:
        """An RGB image in the colours `used` and their blends, so that no stray hue creeps in."""
        blends = (c for pair, ramp in self._ramps.items() if used.issuperset(pair) for c in ramp)
        allowed = sorted(used.union(blends))
        sample = Image.new("P", (1, 1))
        sample.putpalette([channel for colour in allowed for channel in colour])
        matched = image.quantize(palette=sample, dither=Image.Dither.NONE)
        indices = bytes(self.index[colour] for colour in allowed).ljust(256, b"\0")
        result = Image.frombytes("P", image.size, matched.tobytes().translate(indices))
        result.putpalette(self._bytes)
        return result


def _ramp(one: RGB, other: RGB, blends: int) -> list[RGB]:
    contrast = dist(one, other)
    steps = min(1 if contrast < 100 else 2 if contrast < 280 else 3, blends + 1)
    return [mix(one, other, step / steps) for step in range(steps + 1)]


class Sketch:
    """A clear sheet to draw shapes on, in pixels from its centre, times `zoom`."""

    def __init__(
        self, palette: Palette, width: int, height: int, zoom: float = 1, fine: int = _FINE
    ) -> None:
        self._palette, self._fine = palette, fine
        self._image = Image.new("RGBA", (width * fine, height * fine))
        self._draw = ImageDraw.Draw(self._image)
        self._used: set[RGB] = set()
        self.origin = width // 2, height // 2
        self._zoom = zoom

    def _at(self, path: Iterable[Point]) -> list[Point]:
        (left, top), fine, zoom = self.origin, self._fine, self._zoom
        return [(round((left + x * zoom) * fine), round((top + y * zoom) * fine)) for x, y in path]

    def shape(
        self, path: Sequence[Point], fill: RGB, edge: RGB | None = None, width: float = 1.3
    ) -> None:
        """Fill a polygon. Its edge, if it has one, lies outside the path."""
        if edge:
            self.line([*path, path[0]], edge, 2 * width)
        self._used.add(fill)
        self._draw.polygon(self._at(path), fill)

    def line(self, path: Sequence[Point], colour: RGB, width: float) -> None:
        self._used.add(colour)
        reach, fine_path = int(width * self._zoom * self._fine / 2), self._at(path)
        self._draw.line(fine_path, colour, 2 * reach + 1)  # Only an odd width is centred.
        for x, y in fine_path:
            self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), colour)

    def oval(self, x: float, y: float, across: float, down: float, fill: RGB) -> None:
        self._used.add(fill)
        self._draw.ellipse(self._at([(x - across, y - down), (x + across, y + down)]), fill)

    def disc(self, x: float, y: float, radius: float, fill: RGB) -> None:
        self.oval(x, y, radius, radius, fill)

    def box(self, corners: tuple[float, float, float, float], fill: RGB, radius: float = 0) -> None:
        self._used.add(fill)
        left, top, right, bottom = corners
        bounds = self._at([(left, top), (right, bottom)])
        self._draw.rounded_rectangle(bounds, round(radius * self._zoom * self._fine), fill)

    def sprite(self, ground: RGB | None = None) -> Sprite:
        """Finish the sketch.

        Its outer edge is soft if the `ground` under it is given, else hard.
        """
        small = self._image.reduce(self._fine)
        alpha = small.getchannel("A")
        flat, used = small.convert("RGB"), self._used
        if ground:
            flat = Image.composite(flat, Image.new("RGB", flat.size, ground), alpha)
            used = used | {ground}
        return Sprite(self._palette.match(flat, used), alpha.point(_OPAQUE, "1"), self.origin)


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int, weight: int) -> tuple[Image.Image, int]:
    """A character's coverage, and its advance. Whole pixels make repeats compress well.

    The font has no bold, so weight is a smear of up to one pixel to the right.
    """
    font = _font(size)
    advance = round(font.getlength(character) + weight * 0.4)
    image = Image.new("L", (advance + 4, size + size // 2))
    ImageDraw.Draw(image).text((2, size), character, 255, font, "ls")
    smear = ImageChops.multiply(
        ImageChops.offset(image, 1, 0), Image.new("L", image.size, 127 * weight)
    )
    return ImageChops.add(image, smear), advance


@lru_cache(maxsize=128)
def _shades(palette: Palette, ink: RGB, ground: RGB) -> tuple[bytes, bytes]:
    """For each coverage, its palette index and whether it shows."""
    ramp = palette.ramp(ground, ink)
    steps = [round(coverage * (len(ramp) - 1) / 255) for coverage in range(256)]
    return bytes(palette.index[ramp[step]] for step in steps), bytes(steps)


@lru_cache(maxsize=2048)
def lettering(
    palette: Palette, text: str, size: int, ink: RGB, ground: RGB, weight: int = 1
) -> Sprite:
    """Text whose origin is the middle of its capitals. Weight 0 is regular and 2 is bold."""
    glyphs = [_glyph(character, size, weight) for character in text]
    width, height = sum(advance for _, advance in glyphs) + 4, size + size // 2
    coverage, x = Image.new("L", (width, height)), 0
    for glyph, advance in glyphs:
        coverage.paste(255, (x, 0), glyph)
        x += advance
    return _inked(palette, coverage, ink, ground, size)


def _inked(palette: Palette, coverage: Image.Image, ink: RGB, ground: RGB, size: int) -> Sprite:
    indices, shows = _shades(palette, ink, ground)
    levels = coverage.tobytes()
    pixels = Image.frombytes("P", coverage.size, levels.translate(indices))
    mask = Image.frombytes("1", coverage.size, levels.translate(shows), "raw", "1;8")
    return Sprite(pixels, mask, (coverage.width // 2, size - round(size * 0.35)))


@lru_cache(maxsize=1024)
def _figure(character: str, size: int, stroke: float, percent: int) -> Image.Image:
    """A character's coverage with no space beside it, at this share of its width."""
    if percent < 100:
        whole = _figure(character, size, stroke, 100)
        return whole.resize((max(1, round(whole.width * percent / 100)), whole.height))
    image = Image.new("L", (2 * size, size + size // 3))
    draw = ImageDraw.Draw(image)
    if character == "l":  # The font's is a bare stem, which passes for I or 1.
        width, left = round(size * 0.085 + 2 * stroke), size // 4
        bend = points("0,-.76 0,-.2 0,-.04 .1,-.04 .24,-.04")
        path = [(left + x * size, size + y * size) for x, y in rounded(bend, closed=False)]
        draw.line(path, 255, width, "curve")
    else:
        draw.text((size // 4, size), character, 255, _font(size), "ls", stroke_width=stroke)
    if character in "ij":  # Thickening joins the dot to the stem.
        top = size - round(size * 0.53)
        draw.rectangle((0, 0, image.width, top), 0)
        stem, _, end, _ = image.crop((0, top + 1, image.width, top + 3)).getbbox() or (0, 0, 0, 0)
        dot = top - round(size * 0.12)
        draw.ellipse((stem - 1, dot - (end - stem) - 1, end, dot), 255)
    left, _, right, _ = image.getbbox() or (0, 0, size // 4, 0)
    return image.crop((left, 0, right, image.height))


@lru_cache(maxsize=2048)
def label(
    palette: Palette, text: str, size: int, ink: RGB, ground: RGB, stroke: float, widest: int = 999
) -> Sprite:
    """Close-set `lettering` for large sizes: thickened by `stroke`, and narrowed to `widest`."""
    gap = max(2, size // 14)
    for percent in (100, 88, 76, 64):
        figures = [_figure(character, size, stroke, percent) for character in text]
        if (width := sum(figure.width + gap for figure in figures) - gap) <= widest:
            break
    coverage, x = Image.new("L", (width, size + size // 3)), 0
    for figure in figures:
        coverage.paste(figure, (x, 0))
        x += figure.width + gap
    return _inked(palette, coverage, ink, ground, size)
