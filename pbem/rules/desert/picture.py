"""The board as a picture: the pieces of one game, laid on its map's backdrop."""

from PIL.Image import Image

from pbem.rules.desert import sprites
from pbem.rules.desert.backdrop import backdrop
from pbem.rules.desert.grid import grid_of
from pbem.rules.desert.state import BAZAAR_STACK
from pbem.rules.desert.table import Table
from pbem.rules.drawing import Sprite


def draw(table: Table) -> Image:
    """A new image in mode P: 704 pixels wide, and 40 more for each column beyond 16."""
    setup = table.setup
    board = backdrop(grid_of(setup.map), bool(table.villages), "specials" in setup.modules)
    image = board.image.copy()
    owners = {
        name: f"{area.colour[0]}{area.seat}" for area in table.enclosures for name in area.hexes
    }
    cells = " ".join(table.board).split()
    covered = []
    for (name, (x, y)), cell in zip(board.centre.items(), cells, strict=True):
        if cell != "##" and (cell != ".." or name in owners):
            for layer in _layers(name, cell, owners.get(name)):
                layer.put(image, x, y)
            if name in board.marks:
                covered.append(name)
    for name in sorted(table.recent & board.centre.keys()):
        sprites.halo().put(image, *board.centre[name])
    for border, x, y in board.borders:
        border.put(image, x, y)
    for name in covered:
        x, y = board.centre[name]
        sprites.house("".join(board.marks[name]), 0.7).put(image, x + 15, y + 16)
    return image


def _layers(name: str, cell: str, owner: str | None) -> list[Sprite]:
    """What covers a hex, from the bottom up."""
    if cell[0].isalpha():
        return [sprites.camel(cell)]
    if cell[0] == "~":
        return [sprites.water(cell[1]), sprites.caption(name)]
    tint = sprites.DYES[owner[0]].pale if owner else None
    if cell[0] == "$":
        return [sprites.bazaar(BAZAAR_STACK[int(cell[1]) - 1], tint or sprites.SAND)]
    if cell == "()":
        palm = sprites.palm(tint or sprites.GRASS)
        return [palm, sprites.claim(owner)] if owner else [palm]
    return [sprites.enclosed(owner)] if owner else []
