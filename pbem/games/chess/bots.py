"""The two bots. The quick one stands in for people, so only the hard one may use Stockfish."""

import chess

from pbem.games.chess import search, stockfish
from pbem.games.chess.notation import CLAIM
from pbem.games.chess.position import claim_in
from pbem.rules import Dice

_QUICK_POSITIONS, _HARD_POSITIONS = 1200, 20_000  # For the small search.
_NODES = 200_000  # For Stockfish,
_VARIED_MOVES = 4  # which for so many moves picks among the best.


def quick(board: chess.Board, dice: Dice) -> str:
    return _claim(board) or board.san(search.best_move(board, _QUICK_POSITIONS, dice))


def hard(board: chess.Board, dice: Dice) -> str:
    if claim := _claim(board):
        return claim
    varies = board.fullmove_number <= _VARIED_MOVES
    move = stockfish.best_move(board, _NODES, dice if varies else None)
    return board.san(move or search.best_move(board, _HARD_POSITIONS, dice))


def _claim(board: chess.Board) -> str | None:
    return CLAIM if claim_in(board) and search.estimate(board) <= 0 else None
