"""What everyone sees, as the templates and the picture want it."""

from collections import Counter

import chess
from msgspec import Struct

from pbem.games.chess.position import State, board_of, claim_in
from pbem.rules import Numbering, msg, translated

_ARMY = Counter("QRRBBNNPPPPPPPP")
_POINTS = {0: "0", 1: "1/2", 2: "1"}


def _letters() -> dict[int, int]:
    """What becomes of each piece's letter in the reader's language."""
    theirs = "".join(translated(msg("K Q R B N P")).split())
    return str.maketrans("KQRBNPkqrbnp", theirs + theirs.lower()) if len(theirs) == 6 else {}


class Table(Struct, frozen=True):
    state: State
    is_960: bool

    @property
    def board(self) -> chess.Board:
        return board_of(self.state, self.is_960)

    @property
    def to_move(self) -> int:
        return 1 if self.board.turn else 2

    @property
    def move_number(self) -> int:
        return self.board.fullmove_number

    @property
    def numbering(self) -> Numbering:
        return Numbering(ahead=chess.Board(self.state.opening).ply())

    @property
    def fen(self) -> str:
        return self.board.fen()

    @property
    def in_check(self) -> bool:
        return self.board.is_check()

    @property
    def claim(self) -> str | None:
        return claim_in(self.board)

    @property
    def marked(self) -> tuple[str, ...]:
        """The squares that the last move left and reached."""
        last = self.state.last
        return (last[:2], last[2:4]) if last else ()

    @property
    def ranks(self) -> list[list[tuple[str, str]]]:
        """Each square with its piece's letter, or a dot, from a8 to h1."""
        pieces, theirs = self.board.piece_map(), _letters()
        return [
            [
                (
                    chess.square_name(square),
                    pieces[square].symbol().translate(theirs) if square in pieces else ".",
                )
                for square in range(8 * rank, 8 * rank + 8)
            ]
            for rank in reversed(range(8))
        ]

    def lost(self, seat: int) -> str:
        return " ".join(self._captured(seat)).translate(_letters())

    def booty(self, seat: int) -> str:
        """The signs of the pieces that this side has taken."""
        letters = (each if seat == 2 else each.lower() for each in self._captured(3 - seat))
        return "".join(f"{chess.UNICODE_PIECE_SYMBOLS[each]}\ufe0e" for each in letters)

    def _captured(self, seat: int) -> list[str]:
        """The letters of this side's captured pieces. A promoted pawn is not among them."""
        pieces = self.board.piece_map().values()
        left = Counter(p.symbol().upper() for p in pieces if p.color == (seat == 1))
        promoted = (left - _ARMY).total() - 1  # The king is no part of `_ARMY`.
        return [*(_ARMY - left - Counter(P=promoted)).elements()]

    def score_in_words(self, score: int) -> str:
        return _POINTS[score]
