"""The board as a picture: the pieces of one game, laid on its map's backdrop."""

from math import dist

from PIL.Image import Image

from pbem.games.desert import sprites
from pbem.games.desert.backdrop import Spot, backdrop
from pbem.games.desert.grid import grid_of
from pbem.games.desert.state import BAZAAR_STACK, Enclosure
from pbem.games.desert.table import Table
from pbem.rules.drawing import RGB


def draw(table: Table) -> Image:
    """A new image in mode P. Hexes keep their size, so more than 16 columns make it wider."""
    setup = table.setup
    board = backdrop(grid_of(setup.map), bool(table.villages), "specials" in setup.modules)
    image, centre = board.image.copy(), board.centre
    cells = dict(zip(centre, " ".join(table.board).split(), strict=True))
    for name, cell in cells.items():
        if cell not in ("..", "##"):
            _put_piece(image, centre[name], name, cell)
    for area in table.enclosures:
        _put_enclosure(image, centre, cells, area)
    for wall, x, y in board.walls:
        wall.put(image, x, y)
    for name in table.recent & centre.keys():
        sprites.halo().put(image, *centre[name])
    for reach, x, y in board.river:
        reach.put(image, x, y)
    for name, mark in board.marks.items():
        if cells[name] != ".." or any(name in area.hexes for area in table.enclosures):
            x, y = centre[name]
            sprites.house(mark, 0.75).put(image, x + sprites.px(3), y + sprites.px(20))
    return image


def _put_piece(image: Image, spot: Spot, name: str, cell: str, tint: RGB = sprites.SAND) -> None:
    if cell[0] == "~":
        sprites.water(cell[1]).put(image, *spot)
        sprites.caption(name).put(image, *spot)
    elif cell[0] == "$":
        sprites.bazaar(BAZAAR_STACK[int(cell[1]) - 1], tint).put(image, *spot)
    elif cell == "()":
        sprites.palm(tint).put(image, *spot)
    else:
        sprites.camel(cell).put(image, *spot)


def _put_enclosure(
    image: Image, centre: dict[str, Spot], cells: dict[str, str], area: Enclosure
) -> None:
    owner, tint = f"{area.colour[0]}{area.seat}", sprites.DYES[area.colour[0]].pale
    empty = [centre[name] for name in area.hexes if cells[name] == ".."]
    for name in area.hexes:
        if cells[name] == "..":
            sprites.ground(tint).put(image, *centre[name])
        else:
            _put_piece(image, centre[name], name, cells[name], tint)
    if empty:
        middle = [sum(axis) / len(empty) for axis in zip(*empty, strict=True)]
        sprites.flag(owner).put(image, *min(empty, key=lambda spot: dist(spot, middle)))
    elif area.hexes:
        sprites.claim(owner).put(image, *centre[area.hexes[0]])
