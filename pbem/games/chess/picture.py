"""The board as a picture, with the last move and a check marked."""

from functools import cache

import chess
from PIL.Image import Image

from pbem.games.chess import pieces
from pbem.games.chess.layout import MARGIN, SIZE, SQUARE, centre
from pbem.games.chess.pieces import FRAME, IVORY, PALETTE
from pbem.games.chess.table import Table
from pbem.rules.drawing import lettering

_LETTER_SIZE = 42


@cache
def _frame(is_flipped: bool) -> Image:
    image = PALETTE.sheet(SIZE, SIZE, FRAME)
    for file, rank in zip(chess.FILE_NAMES, chess.RANK_NAMES, strict=True):
        x, y = centre(file + rank, is_flipped)
        for edge in (MARGIN // 2, SIZE - MARGIN // 2):
            lettering(PALETTE, file, _LETTER_SIZE, IVORY, FRAME, 2).put(image, x, edge - 4)
            lettering(PALETTE, rank, _LETTER_SIZE, IVORY, FRAME, 2).put(image, edge, y)
    return image


def draw(table: Table, is_flipped: bool = False) -> Image:
    image, board, half = _frame(is_flipped).copy(), table.board, SQUARE // 2
    shades = dict.fromkeys(table.marked, pieces.LAST)
    if board.is_check() and (king := board.king(board.turn)) is not None:
        shades[chess.square_name(king)] = pieces.CHECK
    for square, name in enumerate(chess.SQUARE_NAMES):
        ground = shades.get(name, pieces.PLAIN)[(square + square // 8) % 2 == 0]
        x, y = centre(name, is_flipped)
        image.paste(PALETTE.index[ground], (x - half, y - half, x + half, y + half))
        if piece := board.piece_at(square):
            pieces.sprite(piece.symbol(), ground).put(image, x, y)
    return image
