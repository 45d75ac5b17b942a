"""The board as a picture, with a cross on each dead stone."""

from PIL.Image import Image
from PIL.ImageDraw import Draw

from pbem.games.classics import painter
from pbem.games.classics.go.table import GoTable

_RED = (232, 52, 36)


def draw(table: GoTable) -> Image:
    image, grid = painter.draw(table), table.grid
    pen, arm, width = Draw(image), grid.pitch * 0.27, grid.pitch // 8
    for point in table.dead:
        x, y = grid.centre(*grid.cells[point])
        for slope in (-arm, arm):
            pen.line((x - arm, y - slope, x + arm, y + slope), _RED, width)
    return image
