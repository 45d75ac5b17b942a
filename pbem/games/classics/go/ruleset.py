"""Go. The rules page is templates/go/rules.md."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import asdict, replace

from pbem.games.classics.adapter import State
from pbem.games.classics.engine import Native, Parameters, Position
from pbem.games.classics.go.candidates import worthwhile
from pbem.games.classics.go.groups import area, regions
from pbem.games.classics.grid import Grid, marked_points, star_points
from pbem.games.classics.notation import PASS, cell_vocabulary, parse_cells
from pbem.games.classics.stones import StoneGame
from pbem.games.classics.table import FIRST, SECOND, Table
from pbem.rules import BadOptions, BadValue, Option, ReadFile, joined, msg, plural

_SIZES = (9, 13, 19)
_HANDICAPS = (0, *range(2, 10))
_MOST_KOMI = 50


class Setup(Struct, frozen=True):
    size: int
    handicap: int
    komi: float

    def __post_init__(self) -> None:
        if self.size not in _SIZES:
            raise BadValue("size must be 9, 13 or 19", "size")
        if self.handicap not in _HANDICAPS:
            raise BadValue("handicap must be 0, or from 2 to 9", "handicap")
        if not abs(self.komi) <= _MOST_KOMI or self.komi % 0.5:
            raise BadValue("komi must be in half points, from -50 to 50", "komi")


class GoTable(Table, frozen=True, kw_only=True):
    setup: Setup
    captures: tuple[int, int]  # The stones that each seat has taken.
    left: int  # Moves, until the game's limit.

    @property
    def lines(self) -> list[str]:
        signs = dict.fromkeys(marked_points(self.setup.size), "+")
        signs |= {point: "xo"[seat - 1] for point, seat in self.owned.items()}
        return self.grid.lines(signs | {p: s.sign for p, s in self.stones.items()}, self.last)

    def score_in_words(self, score: int) -> str:
        return plural("{n} point on the board", "{n} points on the board", score)


class Go(StoneGame[Setup]):
    title = msg("Go")
    aim = (
        msg("Whoever has more stones and surrounded points at the end wins."),
        msg("A group with no empty point beside it is captured."),
        msg("Two passes in a row end the game."),
        msg("Every stone then counts as alive, so capture dead ones before you pass."),
    )
    game = "go"
    setup_type = Setup
    options = (
        Option("size", msg("the length of the board's side"), tuple(map(str, _SIZES))),
        Option("handicap", msg("the stones that Black starts with"), tuple(map(str, _HANDICAPS))),
        Option("komi", msg("the points that White is given")),
    )
    vocabulary = cell_vocabulary(
        PASS,
        """point, punkt, star point, hoshi, atari, hane, connect, extend, cut, capture,
        invade, approach, verbinde, schlage, schneide""",
    )
    planes = {0: FIRST, 1: SECOND}
    simulations = 120, 3000  # On the smallest board.
    draw_by_agreement = True

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        handicap = int(options.get("handicap", "0"))
        komi = options.get("komi", "0.5" if handicap else "7.5").replace(",", ".")
        if not re.fullmatch(r"-?[0-9]{1,2}(\.[05]0?)?", komi) or abs(float(komi)) > _MOST_KOMI:
            raise BadOptions(
                msg(
                    'komi must be whole or half points from -50 to 50, such as 6.5, not "{text}".',
                    text=komi[:20],
                )
            )
        return Setup(int(options.get("size", "19")), handicap, float(komi))

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return parse_cells(line, PASS)

    @property
    def grid(self) -> Grid:
        return Grid("lines", self.setup.size, self.setup.size)

    @property
    def most_moves(self) -> int:
        return 2 * self.setup.size**2

    @property
    def bonus(self) -> float:
        """White's extra points: komi, and one for each handicap stone, as in Chinese rules."""
        return self.setup.komi + self.setup.handicap

    def parameters(self) -> Parameters:
        length = self.most_moves + len(self.opening())
        return {"board_size": self.setup.size, "komi": float(self.bonus), "max_game_length": length}

    def opening(self) -> Sequence[str]:
        """Black places the handicap while White passes. The engine's own fits only 19 by 19."""
        stars, stones = star_points(self.setup.size), self.setup.handicap
        points = [*stars[: stones - 1], stars[-1]] if stones in (5, 7) else stars[:stones]
        return [move for point in points for move in ("pass", point)][1:]

    def spell(self, native: Native, player: int, action: int) -> str:
        return super().spell(native, player, action).split()[-1]

    @cached_property
    def engine_cells(self) -> Sequence[str]:
        grid = self.grid
        return [column + row for row in grid.row_labels[::-1] for column in grid.column_labels]

    def fault(self, position: Position, move: str) -> str:
        if move[0] == "i":
            return msg("A Go board has no column i: after h comes j.")
        if fault := self.placing_fault(position, move):
            return fault
        stones = self.stones(position)
        groups = regions(self.grid, stones)
        beside = (groups[point] for point in self.grid.neighbours[move])
        if any(group.seat != position.seat and group.border == {move} for group in beside):
            return msg("That retakes the ko at once. You must first play somewhere else.")
        return msg("That is suicide: the stone would capture nothing and have no liberty.")

    def advice(self, position: Position) -> str:
        return msg('You can play on another empty point, or reply "{orders}".', orders="pass")

    def effect(self, before: Position, after: Position) -> str:
        if after.moves[-1] == "pass":
            return "" if after.is_over else self._count_if_over(after)
        now = self.stones(after)
        if taken := [point for point in self.stones(before) if point not in now]:
            return plural(
                "Captures {n} stone: {points}.", "Captures {n} stones: {points}.", len(taken),
                points=taken,
            )  # fmt: skip
        return ""

    def _count_if_over(self, position: Position) -> str:
        warning = msg("A second pass would end the game, with every stone counted as alive.")
        return joined([warning, self._count(position)])

    def _areas(self, position: Position) -> tuple[int, int]:
        points = Counter(area(self.grid, self.stones(position)).values())
        return points[1], points[2]

    def _count(self, position: Position) -> str:
        black, white = self._areas(position)
        return msg(
            "The count is {black} for Black, and {white} + {bonus} = {total} for White.",
            black=black,
            white=white,
            total=f"{white + self.bonus:g}",
            bonus=f"{self.bonus:g}",
        )

    def _is_repetition(self, position: Position) -> bool:
        """Whether the game is over because a position came back, which the engine calls a draw."""
        if not position.is_over or position.moves[-1] == "pass" or any(position.returns):
            return False
        black, white = self._areas(position)
        return len(position.moves) < self.most_moves or black != white + self.bonus

    def ending(self, position: Position) -> str:
        if self._is_repetition(position):
            return msg("The last move repeated an earlier position, which is a draw.")
        if position.moves[-2:] == ("pass", "pass"):
            return joined([msg("Both players passed."), self._count(position)])
        limit = msg("The game reached its limit of {moves} moves.", moves=self.most_moves)
        return joined([limit, self._count(position)])

    def scores(self, state: State) -> Sequence[int]:
        return self._areas(self.position(state))

    def table_of(self, position: Position) -> GoTable:
        table, moves = super().table_of(position), (*self.opening(), *position.moves)
        placed = [sum(move != "pass" for move in moves[first::2]) for first in (0, 1)]
        captures = placed[1] - table.count(2), placed[0] - table.count(1)
        is_counted = position.moves[-1:] == ("pass",) or position.is_over
        owned = area(self.grid, table.stones) if is_counted else {}
        territory = {point: seat for point, seat in owned.items() if point not in table.stones}
        fields = asdict(replace(table, owned=territory))
        left = self.most_moves - len(position.moves)
        return GoTable(**fields, setup=self.setup, captures=captures, left=left)

    def budget(self, simulations: int) -> int:
        """The time of a playout grows with the square of the number of points."""
        return simulations * _SIZES[0] ** 4 // self.setup.size**4

    def shortlist(self, position: Position, length: int) -> Sequence[str]:
        seat, stones = position.seat or 1, self.stones(position)
        is_ending = position.moves[-1:] == ("pass",) and len(position.moves) > 2 * self.setup.size
        points = (move for move in position.legal if move != "pass")
        good = worthwhile(self.grid, stones, seat, points, is_ending)[: length + 1]
        fresh = [point for point in good if not self._is_repetition(position.after(point))]
        return fresh[:length] or ["pass"]
