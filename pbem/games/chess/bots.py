"""The two bots, each on Stockfish or else on the small search."""

from typing import NamedTuple

import chess

from pbem.games.chess import search, stockfish
from pbem.games.chess.notation import CLAIM
from pbem.games.chess.position import claim_in
from pbem.rules import Dice


class Level(NamedTuple):
    positions: int  # For the small search.
    nodes: int  # For Stockfish,
    depth: int | None  # which looks no further than this,
    varied_moves: int  # and for so many moves picks among the best.


# The quick bot stands in for late players, so it is kept shallow.
QUICK, HARD = Level(1200, 5000, 2, 1000), Level(20_000, 200_000, None, 4)


def turn(board: chess.Board, level: Level, dice: Dice) -> str:
    if claim_in(board) and search.estimate(board) <= 0:
        return CLAIM
    varies = board.fullmove_number <= level.varied_moves
    move = stockfish.best_move(board, level.nodes, level.depth, dice if varies else None)
    return board.san(move or search.best_move(board, level.positions, dice))
