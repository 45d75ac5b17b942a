"""The one legal move that an order means, or else why there is none."""

from collections.abc import Iterable

import chess

from pbem.games.chess.notation import LONG, SHORT, Pattern, patterns
from pbem.rules import Ambiguous, Illegal, joined, msg

_MOST_NAMED = 14
_CANNOT = {
    "K": msg("Your king cannot reach {square}: it moves one square in any direction."),
    "Q": msg("Your queen cannot reach {square}: it moves in straight lines, and never jumps."),
    "R": msg(
        "No rook of yours can reach {square}: it moves along ranks and files, and never jumps."
    ),
    "B": msg("No bishop of yours can reach {square}: it moves along diagonals, and never jumps."),
    "N": msg("No knight of yours can reach {square}: it moves two squares one way and one across."),
    "P": msg(
        "No pawn of yours can reach {square}: it moves straight ahead onto an empty square, and "
        "captures diagonally. En passant is possible only at once."
    ),
    "": msg("None of your pieces can capture on {square}."),
}


def unmarked(board: chess.Board, move: chess.Move) -> str:
    """A move that nobody has chosen, without the `+` or `#` that would point out a mate."""
    return board.san(move).rstrip("+#")


def meant(board: chess.Board, order: str) -> chess.Move:
    """Raises `Ambiguous` where several moves fit, or one fits only by a guess."""
    if order in (SHORT, LONG):
        return _castling(board, order == SHORT)
    legal, (strict, loose, guessed) = list(board.legal_moves), patterns(order)
    found = _fitting(board, legal, strict) or _fitting(board, legal, loose)
    if len(found) == 1:
        return found[0]
    quiet = [each._replace(captures=False) for each in strict + loose]
    if found := found or _fitting(board, legal, guessed) or _fitting(board, legal, quiet):
        raise Ambiguous([unmarked(board, move) for move in found])
    raise Illegal(_why_not(board, (strict + loose)[0]))


def _fitting(
    board: chess.Board, moves: Iterable[chess.Move], wanted: list[Pattern]
) -> list[chess.Move]:
    return [move for move in moves if any(_fits(board, move, each) for each in wanted)]


def _fits(board: chess.Board, move: chess.Move, wanted: Pattern) -> bool:
    crown = chess.piece_symbol(move.promotion).upper() if move.promotion else ""
    return (
        wanted.to in _targets(board, move, has_origin=bool(wanted.file and wanted.rank))
        and _starts_as(board, move.from_square, wanted)
        and wanted.crown in ("", crown)
        and (board.is_capture(move) or not wanted.captures)
    )


def _targets(board: chess.Board, move: chess.Move, has_origin: bool) -> set[str]:
    """In castling, the king may also be moved onto its rook: `e1h1`, but not `Kh1`."""
    targets = {chess.square_name(move.to_square)}
    if has_origin and board.is_castling(move) and not board.chess960:
        targets.add(("h" if board.is_kingside_castling(move) else "a") + move.uci()[1])
    return targets


def _starts_as(board: chess.Board, square: chess.Square, wanted: Pattern) -> bool:
    name, piece = chess.square_name(square), board.piece_at(square)
    return (
        piece is not None
        and piece.color == board.turn
        and wanted.piece in ("", piece.symbol().upper())
        and wanted.file in ("", name[0])
        and wanted.rank in ("", name[1])
    )


def _why_not(board: chess.Board, wanted: Pattern) -> str:
    own = [move for move in board.legal_moves if _starts_as(board, move.from_square, wanted)]
    if board.is_check():
        own = list(board.legal_moves)
    elif wanted.piece == "P" and not own:
        own = [m for m in board.legal_moves if board.piece_type_at(m.from_square) == chess.PAWN]
    names = sorted(unmarked(board, move) for move in own)
    advice = msg("You could play: {moves}.", moves=names[:_MOST_NAMED]) if names else None
    return joined([_rule_broken(board, wanted), advice])


def _rule_broken(board: chess.Board, wanted: Pattern) -> str:
    origin, anyhow = wanted.file + wanted.rank, wanted._replace(captures=False, crown="")
    squares = [square for square in chess.SQUARES if _starts_as(board, square, wanted)]
    if not squares and (len(origin) == 2 or wanted.piece != "P"):
        if len(origin) == 2:
            return msg("You have no such piece on {square}.", square=origin)
        return msg("You have no such piece.")
    if unsafe := _fitting(board, board.pseudo_legal_moves, [anyhow]):
        if board.is_legal(unsafe[0]):
            return msg("Only a pawn that reaches the last rank is promoted.")
        if board.piece_type_at(unsafe[0].from_square) == chess.KING:
            return msg("Your king would be in check on {square}.", square=wanted.to)
        if board.is_check():
            return msg("Your king is in check, and that move does not end it.")
        return msg("That piece is pinned: moving it would leave your king in check.")
    if board.color_at(chess.parse_square(wanted.to)) == board.turn:
        return msg("A piece of your own stands on {square}.", square=wanted.to)
    piece = wanted.piece or (str(board.piece_at(squares[0])).upper() if origin else "")
    return msg(_CANNOT[piece].id, square=wanted.to)


def _castling(board: chess.Board, is_short: bool) -> chess.Move:
    for move in board.generate_castling_moves():
        if board.is_kingside_castling(move) == is_short:
            return move
    side = board.has_kingside_castling_rights if is_short else board.has_queenside_castling_rights
    if not side(board.turn):
        raise Illegal(msg("You cannot castle on that side, as the king or that rook has moved."))
    if board.is_check():
        raise Illegal(msg("You cannot castle out of check."))
    raise Illegal(
        msg(
            "You cannot castle now: the way of king and rook must be empty, and the king may not "
            "cross or land on an attacked square."
        )
    )
