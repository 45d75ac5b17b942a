"""A small alpha-beta search, for where Stockfish is missing. Its budget is in positions."""

import chess

from pbem.rules import Dice

_MATE = 100_000
_WORTH = (0, 100, 310, 325, 500, 900, 0)  # By piece type.
_ENDGAME = 6  # Pieces other than pawns, with the kings.
_MOST_PLIES = 12


class _Spent(Exception):
    """The budget has run out."""


def _central(square: chess.Square) -> int:
    """From 0 in a corner to 6 in the middle."""
    return (
        14 - abs(2 * chess.square_file(square) - 7) - abs(2 * chess.square_rank(square) - 7)
    ) // 2


def _worth(kind: chess.PieceType, square: chess.Square, is_late: bool) -> int:
    """Of a white piece: pawns like to advance, pieces the centre, and the king too at the end."""
    central, rank = _central(square), chess.square_rank(square)
    place = {
        chess.PAWN: rank * rank * 3 if is_late else central * 4 + rank * 2,
        chess.KNIGHT: central * 8,
        chess.BISHOP: central * 4 + 12 * (rank > 0),
        chess.ROOK: central + 15 * (rank == 6),
        chess.QUEEN: central,
        chess.KING: central * 8 if is_late else -central * 10 - rank * 20,
    }
    return _WORTH[kind] + place[kind]


_TABLES = [
    {
        kind: [_worth(kind, square, is_late) for square in chess.SQUARES]
        for kind in chess.PIECE_TYPES
    }
    for is_late in (False, True)
]


def estimate(board: chess.Board) -> int:
    """In hundredths of a pawn, for the side to move."""
    is_late = (board.occupied & ~board.pawns).bit_count() <= _ENDGAME
    score = 0
    for kind, table in _TABLES[is_late].items():
        score += sum(table[s] for s in chess.scan_forward(board.pieces_mask(kind, chess.WHITE)))
        score -= sum(
            table[s ^ 56] for s in chess.scan_forward(board.pieces_mask(kind, chess.BLACK))
        )
    if is_late and abs(score) > _WORTH[chess.KNIGHT]:  # The stronger king helps to give mate.
        apart = chess.square_distance(*chess.scan_forward(board.kings))
        score += (7 - apart) * (10 if score > 0 else -10)
    return score if board.turn else -score


class _Search:
    def __init__(self, board: chess.Board, budget: int) -> None:
        self.board, self.left = board, budget

    def gain(self, move: chess.Move) -> int:
        victim = self.board.piece_type_at(move.to_square)
        taken = (
            10 * _WORTH[victim] - _WORTH[self.board.piece_type_at(move.from_square) or 0]
            if victim
            else 0
        )
        return taken + 10 * _WORTH[move.promotion or 0]

    def value_of(self, move: chess.Move, depth: int, alpha: int, beta: int) -> int:
        self.left -= 1
        if self.left < 0:
            raise _Spent
        self.board.push(move)
        try:
            return -self.value(depth - 1, -beta, -alpha)
        finally:
            self.board.pop()

    def value(self, depth: int, alpha: int, beta: int) -> int:
        """Below depth 0 only captures are tried, and the side to move may stand pat."""
        board = self.board
        if board.is_checkmate():
            return -_MATE - depth
        if board.halfmove_clock >= 4 and (board.is_repetition(2) or board.is_fifty_moves()):
            return 0
        if depth >= 0 and (board.is_stalemate() or board.is_insufficient_material()):
            return 0
        if depth <= 0 and (alpha := max(alpha, estimate(board))) >= beta:
            return alpha
        moves = board.legal_moves if depth > 0 else board.generate_legal_captures()
        for move in sorted(moves, key=self.gain, reverse=True):
            if (alpha := max(alpha, self.value_of(move, depth, alpha, beta))) >= beta:
                break
        return alpha


def best_move(board: chess.Board, budget: int, dice: Dice) -> chess.Move:
    """Deepens until the budget is spent. The dice decide between moves that seem equal."""
    search = _Search(board, budget)
    moves = sorted(dice.shuffled(board.legal_moves), key=search.gain, reverse=True)
    try:
        for depth in range(1, _MOST_PLIES):
            alpha = -2 * _MATE
            for move in list(moves):
                if (value := search.value_of(move, depth, alpha, 2 * _MATE)) > alpha:
                    alpha = value
                    moves.insert(0, moves.pop(moves.index(move)))
            if abs(alpha) > _MATE // 2 or len(moves) == 1:
                break
    except _Spent:
        pass
    return moves[0]
