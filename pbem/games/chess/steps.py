"""A move as one step, from the piece's square to where it goes."""

from collections.abc import Iterator, Sequence

import chess
from msgspec.structs import replace

from pbem.games.chess.layout import place
from pbem.games.chess.moves import unmarked
from pbem.games.chess.notation import CLAIM
from pbem.games.chess.position import after, claim_in
from pbem.games.chess.table import Table
from pbem.rules import Barred, Place, Progress, Step, msg


def _at(board: chess.Board, square: int) -> Place:
    return place(chess.square_name(square), not board.turn)


def _order(board: chess.Board, move: chess.Move) -> str:
    """A queen names its square where a d-pawn can take too, since its German letter is D."""
    pawns = board.pawns & chess.BB_FILE_D
    is_shared = any(board.generate_legal_captures(pawns, chess.BB_SQUARES[move.to_square]))
    if is_shared and board.piece_type_at(move.from_square) == chess.QUEEN:
        return f"Q{chess.square_name(move.from_square)}x{chess.square_name(move.to_square)}"
    return unmarked(board, move)


def _step(board: chess.Board, move: chess.Move) -> Step:
    crown = chess.Piece(move.promotion, board.turn).unicode_symbol() if move.promotion else ""
    to, origin = _at(board, move.to_square), _at(board, move.from_square)
    return Step(_order(board, move), place=to, origin=origin, label=crown)


def progress(table: Table, orders: Sequence[str]) -> Progress:
    board = table.board
    if CLAIM in orders:
        return Progress("", (), True, [msg("The game would end in a draw.")])
    moves = {_step(board, move): move for move in board.legal_moves}
    if not orders:
        prompt = msg("Tap or drag the piece to move.")
        return Progress(
            prompt, [*moves, *_claim(board)], False, unmarked=True, barred=[*_barred(board)]
        )
    move = next(move for step, move in moves.items() if step.order == orders[0])
    return Progress(
        "", _claim(board), True, (), replace(table, state=after(table.state, board, move))
    )


def _barred(board: chess.Board) -> Iterator[Barred]:
    check = msg("That would leave your king in check.")
    for move in board.pseudo_legal_moves:
        if board.is_into_check(move):
            yield Barred(_at(board, move.to_square), check, _at(board, move.from_square))
    movable = {move.from_square for move in board.legal_moves}
    stuck = msg("That piece has no legal move.")
    stuck = msg("That piece cannot get your king out of check.") if board.is_check() else stuck
    for square, piece in board.piece_map().items():
        if piece.color == board.turn and square not in movable:
            yield Barred(_at(board, square), stuck)


def _claim(board: chess.Board) -> list[Step]:
    return [Step(CLAIM, reason)] if (reason := claim_in(board)) and not board.outcome() else []
