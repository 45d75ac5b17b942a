"""Where the squares lie on the picture. Black sees the board from its own side."""

from pbem.rules import Place

SQUARE, MARGIN = 122, 52
SIZE = 8 * SQUARE + 2 * MARGIN


def centre(square: str, is_flipped: bool) -> tuple[int, int]:
    column, row = ord(square[0]) - ord("a"), 8 - int(square[1])
    x, y = (7 - column, 7 - row) if is_flipped else (column, row)
    return MARGIN + x * SQUARE + SQUARE // 2, MARGIN + y * SQUARE + SQUARE // 2


def place(square: str, is_flipped: bool) -> Place:
    x, y = centre(square, is_flipped)
    return Place(square, x / SIZE, y / SIZE, SQUARE / SIZE, SQUARE / SIZE)
