"""The hexes as text.

Each row takes two lines, one for the high columns and one for the low. So every line holds the
hexes of one row only, and has that row's number at both ends.
"""

from collections.abc import Collection, Sequence

from pbem.games.desert.grid import each
from pbem.games.desert.position import Position
from pbem.games.desert.state import BAZAAR_STACK
from pbem.games.desert.words import letters

_PITCH = 4
_PANEL = 16  # The most columns that fit into 72 characters.
_CELLS = {
    "..": " . ",
    "##": "   ",
    "()": "\\|/",
    **{f"~{token}": f"({token.upper()})" for token in "123gx"},
    **{f"${left}": f"${token:<2}" for left, token in enumerate(BAZAAR_STACK, 1)},
}


def draw(
    position: Position, board: Sequence[str], recent: Collection[str], villages: Collection[str]
) -> list[str]:
    grid, theirs = position.grid, letters()
    canvas = [[" "] * (_PITCH * grid.width + 1) for _ in range(2 * grid.height)]

    def origin(bit: int) -> tuple[int, int]:
        column, row = grid.place[bit]
        return _PITCH * column + 1, 2 * row + column % 2

    marks = dict.fromkeys(each(grid.mountains), "###")
    marks |= {grid.bit[name]: " ^ " for name in villages}
    for (seat, _), area in position.areas.items():
        marks |= dict.fromkeys(each(area), f":{seat}:")
    for bits, row in zip(grid.rows, board, strict=True):
        for bit, cell in zip(bits, row.split(), strict=True):
            if cell in ("..", "##"):
                text = marks.get(bit) or _CELLS[cell]
            elif cell in _CELLS:
                text = _CELLS[cell]
            else:
                text = "*" if grid.name[bit] in recent else "@" if cell.isupper() else " "
                text += cell.translate(theirs)
            x, y = origin(bit)
            canvas[y][x : x + 3] = text
    for pair in grid.river:
        (x, y), (other_x, other_y) = sorted(map(origin, pair))
        if x == other_x:
            canvas[y + 1][x : x + 3] = "~~~"
        else:
            canvas[max(y, other_y)][x + 3] = "/" if other_y > y else "\\"
    lines = ["".join(line) for line in canvas]
    if grid.width <= _PANEL:
        return _panel(lines, range(grid.width))
    right = range((grid.width - _PANEL + 1) // 2 * 2, grid.width)
    return [*_panel(lines, range(_PANEL)), "", *_panel(lines, right)]


def _panel(lines: list[str], columns: range) -> list[str]:
    letters = "    " + "".join(f" {chr(ord('a') + column)}  " for column in columns).rstrip()
    cut = slice(_PITCH * columns.start, _PITCH * columns.stop + 1)
    body = [f"{y // 2 + 1:>2} {line[cut]} {y // 2 + 1}" for y, line in enumerate(lines)]
    middle = len(lines) // 4 * 2
    if len(lines) > 2 * _PANEL + 8:
        body.insert(middle, letters)
    return [letters, *body, letters]
