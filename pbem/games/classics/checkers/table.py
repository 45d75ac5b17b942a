"""What players see of a game of checkers."""

from __future__ import annotations

from msgspec.structs import replace

from pbem.games.classics.checkers.board import BIT, Board, squares_in
from pbem.games.classics.checkers.game import QUIET_MOVES, Game, State
from pbem.games.classics.checkers.notation import path_of, written
from pbem.games.classics.grid import Grid
from pbem.games.classics.table import Stone, UnscoredTable
from pbem.rules import msg

GRID = Grid("chequers", 8, 8)  # As in books, with Black at the top.
COLOURS = msg("Black"), msg("White")


class Table(UnscoredTable, frozen=True):
    @classmethod
    def of(cls, state: State) -> Table:
        game, last = Game.of(state), path_of("".join(state.moves[-1:]))
        cells = tuple(map(str, last))
        return cls(GRID, COLOURS, state.moves, game.seat, stones(game.board), cells)

    @property
    def game(self) -> Game:
        """The game as the next move finds it."""
        return Game.of(State(self.moves))

    @property
    def left(self) -> int:
        """The moves of both sides that make it a draw, unless one takes or advances a man."""
        return QUIET_MOVES - self.game.quiet_moves

    @property
    def drawing_moves(self) -> list[str]:
        game = self.game
        return [written(move) for move in game.board.moves() if game.after(move).draw]

    def seen_by(self, seat: int | None) -> Table:
        """The table with this seat's side at the bottom. A spectator has White's."""
        return replace(self, grid=GRID._replace(is_turned=seat == 1))


def stones(board: Board) -> dict[str, Stone]:
    found = {}
    for seat, sign in ((1, "x"), (2, "o")):
        for square in squares_in(board.pieces(seat)):
            is_king = bool(board.kings & BIT[square])
            found[str(square)] = Stone(seat, sign.upper() if is_king else sign, is_king)
    return found
