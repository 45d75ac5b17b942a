"""What players see of a game of stones."""

from typing import NamedTuple

from msgspec import Struct

from pbem.games.classics.grid import Grid
from pbem.rules import Result, msg

PLAIN_MOVE = msg("A plain move.")


class Stone(NamedTuple):
    seat: int
    sign: str  # On the board as text.
    is_king: bool = False


FIRST, SECOND = Stone(1, "X"), Stone(2, "O")


STONE_COLOURS = (28, 28, 32), (250, 250, 246)  # Black moves first.


class Table(Struct, frozen=True):
    grid: Grid
    colours: tuple[str, str]
    moves: tuple[str, ...]
    to_move: int | None
    stones: dict[str, Stone]
    last: tuple[str, ...]  # The cells of the last turn, in the order of play.
    hints: tuple[str, ...] = ()  # The cells where the mover may play, if that is hard to see.
    owned: dict[str, int] = {}  # Cells to mark as a seat's, such as territory or the winning line.

    @property
    def lines(self) -> list[str]:
        signs = dict.fromkeys(self.hints, "*") | {at: s.sign for at, s in self.stones.items()}
        return self.grid.lines(signs, self.last)

    def count(self, seat: int, kings: bool = False) -> int:
        return sum(s.seat == seat and s.is_king >= kings for s in self.stones.values())


class UnscoredTable(Table, frozen=True):
    """The table of a game that is only won, drawn or lost. Its scores are `half_points`."""

    def score_in_words(self, score: int) -> str:
        return ("0", "1/2", "1")[score]


def half_points(result: Result | None) -> list[int]:
    """Each seat's share of the game's point, in halves. Nobody has any before the result."""
    if result is None:
        return [0, 0]
    return [1, 1] if result.kind == "draw" else [2 * (place == 1) for place in result.places]


class Hand(Struct, frozen=True):
    seat: int
    colour: str
