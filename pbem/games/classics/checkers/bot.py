"""The checkers bots: an alpha-beta search that deepens until it has seen enough positions."""

from contextlib import suppress

from pbem.games.classics.checkers.board import Board, Move, bits, squares_in
from pbem.games.classics.checkers.game import Game
from pbem.games.classics.checkers.table import GRID
from pbem.rules import Dice

_WON, _DEEPEST = 100_000, 40
_MAN, _KING = 100, 135
_CENTRE = bits([10, 11, 14, 15, 18, 19, 22, 23])
_BACK_ROW = {1: bits(range(1, 5)), 2: bits(range(29, 33))}
_FAR_HALF = {1: bits(range(17, 33)), 2: bits(range(1, 17))}
_ENDING = 8  # With no more pieces than this, the side that is ahead closes in.
_SPOTS = {int(name): spot for name, spot in GRID.cells.items()}


class _Spent(Exception):
    """The search has seen all the positions that it may."""


def best_move(game: Game, positions: int, dice: Dice) -> Move:
    """The dice choose among moves that look equally good, so the clock plays no part."""
    moves, search = dice.shuffled(game.board.moves()), _Search(game, positions)
    with suppress(_Spent):
        for depth in range(_DEEPEST if moves[1:] else 0):
            best = -2 * _WON
            for move in list(moves):  # The best so far comes first, so an unfinished round counts.
                after = game.after(move)
                worth = 0 if after.draw else -search.worth(after.board, depth, -2 * _WON, -best)
                if worth > best:
                    best = worth
                    moves.sort(key=move.__ne__)
    return moves[0]


class _Search:
    def __init__(self, game: Game, positions: int) -> None:
        self._past, self._left = set(game.boards), positions
        self._best: dict[Board, Move] = {}

    def worth(self, board: Board, depth: int, low: int, high: int) -> int:
        """What the position is worth to the side to move. Jumps are followed to their end."""
        self._left -= 1
        if self._left < 0:
            raise _Spent
        if board in self._past:  # Going back is the way to a draw.
            return 0
        moves = board.moves() if depth > 0 else board.jumps()
        if not moves:
            return _estimate(board) if depth <= 0 and board.own else -_WON - depth
        if known := self._best.get(board):
            moves.sort(key=known.__ne__)
        for move in moves:
            if (worth := -self.worth(board.after(move), depth - 1, -high, -low)) > low:
                low, self._best[board] = worth, move
                if low >= high:
                    break
        return low


def _estimate(board: Board) -> int:
    own, rival, kings, seat = board
    count, lead = (own | rival).bit_count(), _material(own, kings) - _material(rival, kings)
    worth = lead + int(lead * (24 - count) / 40)  # Whoever is ahead gains by an exchange.
    worth += _placing(own, kings, seat, count) - _placing(rival, kings, 3 - seat, count)
    if count <= _ENDING and lead:
        worth += -_distance(own & kings, rival) if lead > 0 else _distance(rival & kings, own)
    return worth


def _material(pieces: int, kings: int) -> int:
    return _MAN * (pieces & ~kings).bit_count() + _KING * (pieces & kings).bit_count()


def _placing(pieces: int, kings: int, seat: int, count: int) -> int:
    """Men guard the back row while the board is full, and run for a king once it is not."""
    men, guard = pieces & ~kings, 8 if count > _ENDING else -4
    guards, runners = (men & _BACK_ROW[seat]).bit_count(), (men & _FAR_HALF[seat]).bit_count()
    return guard * guards + 3 * runners + 4 * (pieces & _CENTRE).bit_count()


def _distance(hunters: int, prey: int) -> int:
    """How far each of the hunters is from the nearest prey, added up."""
    spots = [_SPOTS[square] for square in squares_in(prey)]
    return sum(
        min((abs(x - to_x) + abs(y - to_y) for to_x, to_y in spots), default=0)
        for x, y in map(_SPOTS.__getitem__, squares_in(hunters))
    )
