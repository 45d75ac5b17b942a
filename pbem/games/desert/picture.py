"""The board as a picture: the pieces of one game, laid on its map's backdrop."""

from math import dist

from PIL.Image import Image

from pbem.games.desert import sprites
from pbem.games.desert.backdrop import BELOW_TOKEN, Backdrop, backdrop
from pbem.games.desert.grid import grid_of
from pbem.games.desert.layout import Spot
from pbem.games.desert.sprites import SAND, SHALLOW, WATER, WHITE
from pbem.games.desert.state import BAZAAR_STACK, Enclosure
from pbem.games.desert.table import Table
from pbem.games.desert.words import initials
from pbem.rules.drawing import RGB

_HOUSE = 22  # From a hex's centre up or down to its house.
_latest: list[tuple[Table, Image]] = []  # One position's pictures are drawn one after the other.


def draw(table: Table, seat: int | None = None) -> Image:
    """A new image in mode P, for this seat or for a spectator."""
    board = backdrop(grid_of(table.setup.map), bool(table.villages))
    centre = board.centre
    cells = dict(zip(centre, " ".join(table.board).split(), strict=True))
    image = _pieces(table, board, cells).copy()
    legal = _legal_hexes(table) if seat and seat == table.to_move else {}
    fills = {
        name: _put_open_hex(image, centre[name], cells[name], colours)
        for name, colours in legal.items()
    }
    for name, cell in cells.items():
        if cell[0].isalpha() and cell[1] == str(seat):
            sprites.camel(cell, initials()[cell[0].lower()]).put(image, *centre[name])
    for area in table.enclosures:
        if area.seat == seat:
            _put_enclosure(image, centre, cells, area, own=True)
    _put_overlays(image, table, board, cells)
    for name, fill in fills.items():  # Last, so that nothing crosses them.
        _put_name(image, board, name, cells[name], fill)
    return image


def _pieces(table: Table, board: Backdrop, cells: dict[str, str]) -> Image:
    """The pieces as a spectator sees them. Shared, so never to be drawn on."""
    for drawn, image in _latest[:]:
        if drawn is table:
            return image
    image = board.image.copy()
    for name, cell in cells.items():
        if cell[0] == "~":
            _put_name(image, board, name, cell, _put_open_hex(image, board.centre[name], cell))
        elif cell not in ("..", "##"):
            _put_piece(image, board.centre[name], cell)
    for area in table.enclosures:
        _put_enclosure(image, board.centre, cells, area, own=False)
    _latest[:] = [(table, image)]
    return image


def _put_overlays(image: Image, table: Table, board: Backdrop, cells: dict[str, str]) -> None:
    """What reaches over the edge of a hex: the latest moves, the river and the villages."""
    for name in table.recent & cells.keys():
        sprites.halo().put(image, *board.centre[name])
    for reach, x, y in board.river:
        reach.put(image, x, y)
    enclosed = {name for area in table.enclosures for name in area.hexes}
    for name, mark in board.marks.items():
        (x, y), is_bare = board.centre[name], cells[name] == ".." and name not in enclosed
        sprites.house(mark).put(image, x, y - _HOUSE if is_bare else y + _HOUSE + 6)


def _put_name(image: Image, board: Backdrop, name: str, cell: str, fill: RGB) -> None:
    (x, y), marks = board.centre[name], (cell != "..") + (name in board.marks)
    down = BELOW_TOKEN if marks == 1 else 0
    sprites.name(name, fill, is_legal=fill != WATER).put(image, x, y + down)


def _legal_hexes(table: Table) -> dict[str, str]:
    """The initials of the colours that may go to each hex. A leader's may be any, so has none."""
    if table.placing_leaders:
        return dict.fromkeys(table.position.grid.names(table.position.leader_hexes()), "")
    legal: dict[str, str] = {}
    for colour, hexes in table.growth(table.to_move or 0).items():
        for name in hexes:
            legal[name] = legal.get(name, "") + colour[0]
    return legal


def _put_open_hex(image: Image, spot: Spot, cell: str, colours: str | None = None) -> RGB:
    """Water, or a hex that is legal for these colours. Returns its ground."""
    is_water = cell[0] == "~"
    fill = WATER if colours is None else SHALLOW if is_water else WHITE
    (sprites.ground(fill) if colours is None else sprites.legal(fill, colours)).put(image, *spot)
    if is_water:
        sprites.token(cell[1], fill).put(image, *spot)
    return fill


def _put_piece(image: Image, spot: Spot, cell: str, tint: RGB = SAND) -> None:
    if cell[0] == "$":
        sprites.bazaar(BAZAAR_STACK[int(cell[1]) - 1], tint).put(image, *spot)
    elif cell == "()":
        sprites.palm(tint).put(image, *spot)
    else:
        sprites.camel(cell).put(image, *spot)


def _put_enclosure(
    image: Image, centre: dict[str, Spot], cells: dict[str, str], area: Enclosure, own: bool
) -> None:
    letter = area.colour[0]
    initial = initials()[letter] if own else ""
    tint = sprites.DYES[letter].pale
    empty = [centre[name] for name in area.hexes if cells[name] == ".."]
    for name in area.hexes:
        if cells[name] == "..":
            sprites.ground(tint).put(image, *centre[name])
        elif cells[name][0] in "$(":
            _put_piece(image, centre[name], cells[name], tint)
    if empty:
        middle = [sum(axis) / len(empty) for axis in zip(*empty, strict=True)]
        spot = min(empty, key=lambda spot: dist(spot, middle))
        sprites.flag(letter, area.seat, initial, False).put(image, *spot)
    elif area.hexes:
        sprites.flag(letter, area.seat, initial, True).put(image, *centre[area.hexes[0]])
