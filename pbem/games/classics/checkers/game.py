"""A game of checkers as its moves, and the rules that end it."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from pbem.games.classics.checkers.board import OPENING, Board, Move
from pbem.games.classics.checkers.notation import written
from pbem.rules import msg

QUIET_MOVES = 80  # By both sides together, with no capture and no man advanced.
_VERSION_1_MOVES = 40  # By both sides together, with no capture.


class State(Struct, frozen=True):
    moves: tuple[str, ...] = ()  # Each with its whole path, such as `22x15x6`.
    version_1: int = 0  # So many of them were judged by the draw rule of that version.


class Game(NamedTuple):
    boards: tuple[Board, ...] = (OPENING,)  # At the start, and after each move.
    is_version_1: bool = False  # Whether that version judged the last move.

    @classmethod
    def of(cls, state: State) -> Game:
        """Raises `ValueError` if the moves are no game, as after an edit of its file."""
        boards = [OPENING]
        for number, move in enumerate(state.moves, 1):
            if (board := _after(boards[-1], move)) is None:
                raise ValueError(f"move {number}, {move[:40]!r}, is not legal there")
            boards.append(board)
        return cls(tuple(boards), 0 < state.version_1 == len(state.moves))

    @property
    def board(self) -> Board:
        return self.boards[-1]

    def after(self, move: Move) -> Game:
        return Game((*self.boards, self.board.after(move)))

    @property
    def occurrences(self) -> int:
        """How often the position has arisen, with the same side to move."""
        return self.boards.count(self.board)

    @property
    def quiet_moves(self) -> int:
        """The moves since a piece was last taken or a man advanced."""
        stages = [_progress(board) for board in self.boards[-1 - QUIET_MOVES :]]
        return stages.count(stages[-1]) - 1

    @property
    def draw(self) -> str:
        """The rule by which the game is a draw, if it is one. A move that wins is no draw."""
        if self.is_version_1:
            counts = [_count(board) for board in self.boards]
            is_drawn = counts.count(counts[-1]) > _VERSION_1_MOVES
            rule = msg("Each side has made 20 moves without a capture, which is a draw.")
            return rule if is_drawn else ""
        if self.occurrences >= 3:
            return msg("The same position has arisen three times, which is a draw.")
        if self.quiet_moves >= QUIET_MOVES and self.board.moves():
            return msg("Each side has made 40 moves with no capture and no man advanced: a draw.")
        return ""

    @property
    def seat(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return self.board.seat if self.board.moves() and not self.draw else None


def whole_moves(hops: list[str]) -> list[str]:
    """The moves that version 1 stored, in which each jump of a piece was one of its own."""
    moves = hops[:1]
    for earlier, hop in pairwise(hops):
        start, _, end = hop.partition("x")
        if earlier.endswith(f"x{start}"):
            moves[-1] += f"x{end}"
        else:
            moves.append(hop)
    return moves


@lru_cache(maxsize=4096)
def _after(board: Board, text: str) -> Board | None:
    return next((board.after(move) for move in board.moves() if written(move) == text), None)


def _count(board: Board) -> int:
    return (board.own | board.rival).bit_count()


def _progress(board: Board) -> tuple[int, int, int]:
    """The number of pieces, and where each side's men stand. Once changed, it never comes back."""
    return _count(board), board.pieces(1) & ~board.kings, board.pieces(2) & ~board.kings
