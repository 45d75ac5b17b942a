"""A checkers position, its legal moves, and what a move does to it.

A set of squares is a number with one bit for each. The bits 9, 18 and 27 stay unused, so that every
diagonal step is a shift by 4 or 5, and one over the board's side lands on no square.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

Move = tuple[int, ...]  # The numbers of the squares on a piece's path, such as (22, 15, 6).

_PLACE = {square: square + (square - 1) // 8 for square in range(1, 33)}
_SQUARE = {place: square for square, place in _PLACE.items()}
BIT = {square: 1 << place for square, place in _PLACE.items()}


def bits(squares: Iterable[int]) -> int:
    return sum(BIT[square] for square in squares)


def squares_in(found: int) -> Iterator[int]:
    """The squares of a set, lowest first."""
    while found:
        lowest = found & -found
        yield _SQUARE[lowest.bit_length() - 1]
        found ^= lowest


_ALL = bits(BIT)
_FAR_ROW = {1: bits(range(29, 33)), 2: bits(range(1, 5))}
_MAN_WAYS = {1: (4, 5), 2: (-5, -4)}
_KING_WAYS = (-5, -4, 4, 5)


class Board(NamedTuple):
    """The pieces and the side to move. Two boards are equal if they are the same position."""

    own: int  # The pieces of the seat to move.
    rival: int
    kings: int  # Of both sides.
    seat: int

    def pieces(self, seat: int) -> int:
        return self.own if seat == self.seat else self.rival

    def moves(self) -> list[Move]:
        """The legal moves, in the order of their squares. If there is a jump, all are jumps."""
        return self.jumps() or self._steps()

    def jumps(self) -> list[Move]:
        """Each goes on for as long as it can. A man that is crowned stops, as it cannot go back."""
        own, rival, kings, seat = self
        empty = _ALL & ~(own | rival)
        down = (empty >> 4 & rival) >> 4 | (empty >> 5 & rival) >> 5
        up = (empty << 4 & rival) << 4 | (empty << 5 & rival) << 5
        able = own & (down | up & kings if seat == 1 else up | down & kings)
        return [
            path
            for start in squares_in(able)
            for path in _jumps((start,), self._ways(start), rival, empty | BIT[start])
        ]

    def _steps(self) -> list[Move]:
        empty = _ALL & ~(self.own | self.rival)
        return [
            (start, _SQUARE[place])
            for start in squares_in(self.own)
            for way in self._ways(start)
            if (place := _PLACE[start] + way) > 0 and empty >> place & 1
        ]

    def _ways(self, start: int) -> tuple[int, ...]:
        return _KING_WAYS if self.kings & BIT[start] else _MAN_WAYS[self.seat]

    def after(self, move: Move) -> Board:
        """The position after a legal move."""
        own, rival, kings, seat = self
        start, end = BIT[move[0]], BIT[move[-1]]
        if is_jump(move):
            rival &= ~sum(1 << (_PLACE[one] + _PLACE[other]) // 2 for one, other in pairwise(move))
        crown = end if kings & start else end & _FAR_ROW[seat]
        own = own & ~start | end
        return Board(rival, own, kings & (own | rival) & ~start | crown, 3 - seat)


OPENING = Board(bits(range(1, 13)), bits(range(21, 33)), 0, 1)


def is_jump(move: Move) -> bool:
    """Whether the path begins with more than a step to the next row."""
    return abs((move[0] - 1) // 4 - (move[1] - 1) // 4) != 1


def _jumps(path: Move, ways: tuple[int, ...], rival: int, empty: int) -> list[Move]:
    """Every way to finish a jump that has come along `path`, with `rival` still to be taken."""
    here, found = _PLACE[path[-1]], []
    for way in ways:
        if (end := here + 2 * way) > 0 and empty >> end & 1 and rival & (over := 1 << here + way):
            found += _jumps((*path, _SQUARE[end]), ways, rival ^ over, empty)
    return found or [path]
