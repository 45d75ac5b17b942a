"""Storing a game's pictures as tiles. A turn changes few of them, so a replay stays small."""

import hashlib
from collections.abc import Iterator

from PIL import Image, ImageChops

from pbem.render.webpage import data_url

TILE = 40  # Pixels.
COLUMNS = 32  # A sheet has this many tiles in a row, and as many rows at most.


class Film:
    """Takes one picture after another, and keeps each distinct tile once."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._tiles: list[Image.Image] = []  # Those of the sheet that is being filled.
        self._sheets: list[str] = []
        self._before: Image.Image | None = None

    def add(self, image: Image.Image | None) -> dict[str, object] | None:
        """Add a picture. Returns its size, and the column, row and number of each changed tile."""
        if image is None:
            return None
        if image.mode != "P" or image.has_transparency_data:
            image = image.convert("RGBA")
        look = hashlib.sha256(bytes(image.getpalette() or ())).digest()
        changes = []
        for x, y in self._changed(image):
            tile = image.crop((x, y, x + TILE, y + TILE))
            key = hashlib.sha256(look + tile.tobytes()).digest()
            if key not in self._numbers:
                self._numbers[key] = len(self._numbers)
                self._tiles.append(tile)
                if len(self._tiles) == COLUMNS**2:
                    self._close_sheet()
            changes += [x // TILE, y // TILE, self._numbers[key]]
        self._before = image
        return {"size": image.size, "tiles": changes}

    def finish(self) -> dict[str, object]:
        """Return the sheets, on which the tiles lie in the order of their numbers."""
        if self._tiles:
            self._close_sheet()
        return {"tile": TILE, "columns": COLUMNS, "sheets": self._sheets}

    def _changed(self, image: Image.Image) -> Iterator[tuple[int, int]]:
        before, difference = self._before, None
        if before and before.size == image.size and before.getpalette() == image.getpalette():
            difference = ImageChops.difference(before, image)
        for y in range(0, image.height, TILE):
            band = difference and difference.crop((0, y, image.width, y + TILE))
            if band and not band.getbbox(alpha_only=False):
                continue
            for x in range(0, image.width, TILE):
                if not band or band.crop((x, 0, x + TILE, TILE)).getbbox(alpha_only=False):
                    yield x, y

    def _close_sheet(self) -> None:
        tiles, self._tiles = self._tiles, []
        palette = tiles[0].getpalette()
        is_indexed = palette and all(tile.getpalette() == palette for tile in tiles)
        rows = -(-len(tiles) // COLUMNS)
        sheet = Image.new("P" if is_indexed else "RGBA", (COLUMNS * TILE, rows * TILE))
        if palette and is_indexed:
            sheet.putpalette(palette)
        for number, tile in enumerate(tiles):
            row, column = divmod(number, COLUMNS)
            sheet.paste(tile.convert(sheet.mode), (column * TILE, row * TILE))
        self._sheets.append(data_url(sheet))
