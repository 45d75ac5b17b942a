"""What a game file stores of a game of Go."""

from typing import Literal

from msgspec import Struct

from pbem.games.classics.grid import Grid, star_points
from pbem.rules import BadValue

SIZES = (9, 13, 19)
HANDICAPS = (0, *range(2, 10))
MOST_KOMI = 50


class Setup(Struct, frozen=True):
    size: int
    handicap: int
    komi: float
    rules: Literal["chinese", "japanese"] = "chinese"

    def __post_init__(self) -> None:
        if self.size not in SIZES:
            raise BadValue("size must be 9, 13 or 19", "size")
        if self.handicap not in HANDICAPS:
            raise BadValue("handicap must be 0, or from 2 to 9", "handicap")
        if not abs(self.komi) <= MOST_KOMI or self.komi % 0.5:
            raise BadValue("komi must be in half points, from -50 to 50", "komi")

    @property
    def grid(self) -> Grid:
        return Grid("lines", self.size, self.size)

    @property
    def is_japanese(self) -> bool:
        return self.rules == "japanese"

    @property
    def bonus(self) -> float:
        """White's extra points. Where stones score, each handicap stone is made up for."""
        return self.komi + (0 if self.is_japanese else self.handicap)

    @property
    def handicap_points(self) -> list[str]:
        stars, stones = star_points(self.size), self.handicap
        return [*stars[: stones - 1], stars[-1]] if stones in (5, 7) else stars[:stones]


class State(Struct, frozen=True):
    moves: tuple[str, ...] = ()  # Every turn, also those of the counting. The seats alternate.
    proposal: str | None = None  # The server's marking for the present counting, as "dead b5".
    earlier: int = 0  # How many of the moves were judged by version 1, which had no counting.
