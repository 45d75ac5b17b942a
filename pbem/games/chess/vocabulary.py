"""Moves in words. Words in other languages are in `pbem/locale`."""

from collections.abc import Iterator, Sequence

import chess

from pbem.games.chess.moves import unmarked
from pbem.games.chess.notation import CLAIM, LONG, SHORT, WORD, without_number
from pbem.games.chess.table import Table
from pbem.rules import Meaning, Vocabulary

_LETTERS = {"king": "K", "queen": "Q", "rook": "R", "bishop": "B", "knight": "N", "pawn": "P"}


def _meanings(terms: Sequence[str], table: Table | None, hand: object) -> Iterator[Meaning]:
    said = [term for term in map(without_number, terms) if term not in ("check", "promote", "")]
    said = list(dict.fromkeys(said)) if "castle" in said else said
    if "claim" in said:
        moves = list(_meanings([term for term in said if term != "claim"], table, hand))
        yield from (Meaning(f"{move.turn}, {CLAIM}", move.is_guess) for move in moves)
        yield from [Meaning(CLAIM)] * (said == ["claim"])
    elif "castle" in said:
        sides = {"short": SHORT, "long": LONG}
        named = [term for term in said if term != "castle"]
        if len(named) == 1 and named[0] in sides:
            yield Meaning(sides[named[0]])
        elif not named:
            yield from (Meaning(side, is_guess=True) for side in sides.values())
    elif len(said) == 1 and not said[0].isalpha():
        yield Meaning(said[0], is_guess=said[0].isdigit())  # ICCF's digits may be a time.
    else:
        yield from _spoken(said, table)
        if table and len(said) > 1:
            yield from (Meaning(move, is_guess=True) for move in _described(table.board, said))


def _spoken(said: Sequence[str], table: Table | None) -> Iterator[Meaning]:
    """A piece, its origin, "takes", a victim, a square and a promotion, each of them optional."""
    squares = [term for term in said if term in chess.SQUARE_NAMES]
    pieces = [(index, _LETTERS[term]) for index, term in enumerate(said) if term in _LETTERS]
    takes = said.index("takes") if "takes" in said else None
    if len(squares) + len(pieces) + (takes is not None) != len(said) or len(squares) > 2:
        return
    end = max((index for index, term in enumerate(said) if term in squares), default=len(said))
    crown = pieces.pop()[1] if pieces and pieces[-1][0] > end and said[end][1] in "18" else ""
    if takes is not None and len(pieces) == 2 and pieces[0][0] > takes:
        pieces.reverse()  # As in "take the pawn with my knight".
    victim = pieces.pop()[1] if pieces and takes is not None and pieces[-1][0] > takes else ""
    if len(pieces) > 1:
        return
    piece, mark = pieces[0][1] if pieces else "", "" if takes is None else "x"
    piece = "" if piece == "P" and not (mark or victim) and len(squares) == 1 else piece
    if squares and not victim:
        move = f"{piece}{''.join(squares[:-1])}{mark}{squares[-1]}{f'={crown}' if crown else ''}"
        yield Meaning(move, is_guess=bool(pieces) and pieces[0][0] > end)
    elif victim and table:
        captures = list(_captures(table.board, piece, victim, squares))
        yield from (Meaning(san, is_guess=not (piece and squares)) for san in captures)


def _captures(board: chess.Board, piece: str, victim: str, squares: list[str]) -> Iterator[str]:
    for move in board.generate_legal_captures():
        mover, taken = board.piece_at(move.from_square), board.piece_at(move.to_square) or "P"
        is_there = all(square in move.uci() for square in squares)
        if is_there and piece in ("", str(mover).upper()) and victim == str(taken).upper():
            yield unmarked(board, move)


def _described(board: chess.Board, said: Sequence[str]) -> Iterator[str]:
    """The moves of which every term is true, as in "the queen's pawn, one square"."""
    for move in board.legal_moves:
        start, end = move.from_square, move.to_square
        piece = chess.piece_name(board.piece_type_at(start) or chess.PAWN)
        file = chess.FILE_NAMES[chess.square_file(start)]
        true = {piece, f"{file}-file", chess.square_name(start), chess.square_name(end)}
        true |= {str(chess.square_distance(start, end)), "takes" * board.is_capture(move)}
        if set(said) <= true and (piece in said or chess.square_name(start) in said):
            yield unmarked(board, move)


VOCABULARY = Vocabulary(
    words={
        "castle": "castle, castles, castling",
        "claim": "claim a/the? draw",
    },
    details={
        "king": "king",
        "queen": "queen",
        "rook": "rook",
        "bishop": "bishop",
        "knight": "knight, horse",
        "pawn": "pawn",
        "takes": "take, takes, taking, capture, captures, capturing, recapture",
        "short": "kingside, king side, kings side, short",
        "long": "queenside, queen side, queens side, long",
        "check": "check, checkmate, mate, en passant",
        "promote": "promote, promotes, promoting, promotion",
    },
    guesses={
        "knight": "night, horsey",
        "bishop": "bish",
        "pawn": "prawn",
        "1": "a single? square/step",
        "castle short": "tuck the/my king away",
        **{f"{file}-file pawn": f"{file} pawn" for file in "bcfgh"},
        "d-file pawn": "d/queen's pawn",
        "e-file pawn": "e/king's pawn",
    },
    fillers="""move, moves, moving, play, plays, playing, push, pushes, put, go, goes, going, bring,
        develop, advance, to, on, onto, from, at, with, into, your, square, squares, by, up,
        forward""",
    idioms="take care, take back, take your time, so long, how long, long time, check out",
    meanings=_meanings,
    has_cells=True,
    notation=WORD,
)
