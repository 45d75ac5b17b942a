"""A move in two taps: the piece, and where it goes."""

from collections.abc import Sequence

import chess
from msgspec.structs import replace

from pbem.games.chess.layout import place
from pbem.games.chess.moves import unmarked
from pbem.games.chess.notation import CLAIM
from pbem.games.chess.position import after, claim_in
from pbem.games.chess.table import Table
from pbem.rules import Progress, Step, msg


def _step(board: chess.Board, move: chess.Move) -> Step:
    to = chess.square_name(move.to_square)
    crown = f"={chess.piece_symbol(move.promotion).upper()}" if move.promotion else ""
    san = unmarked(board, move)
    return Step(f"to {to}{crown}", san, place(to, not board.turn))


def progress(table: Table, orders: Sequence[str]) -> Progress:
    board = table.board
    if CLAIM in orders:
        return Progress("", (), True, [msg("The game would end in a draw.")])
    if not orders:
        squares = sorted({chess.square_name(move.from_square) for move in board.legal_moves})
        steps = [Step(f"from {square}", place=place(square, not board.turn)) for square in squares]
        return Progress(msg("Tap the piece to move."), steps + _claim(board), False)
    origin = orders[0].removeprefix("from ")
    moves = {_step(board, m): m for m in board.legal_moves if m.uci().startswith(origin)}
    if len(orders) == 1:
        return Progress(
            msg("Tap where it goes."), list(moves), False, table=replace(table, lifted=origin)
        )
    step = next(step for step in moves if step.order == orders[1])
    moved = replace(table, state=after(table.state, board, moves[step]))
    return Progress("", _claim(board), True, [step.effect], moved)


def _claim(board: chess.Board) -> list[Step]:
    return [Step(CLAIM, reason)] if (reason := claim_in(board)) and not board.outcome() else []
