"""Connect Four. The rules page is templates/connect4/rules.md."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from msgspec.structs import asdict, replace

from pbem.games.classics.adapter import State
from pbem.games.classics.engine import Native, Parameters, Position
from pbem.games.classics.grid import Grid
from pbem.games.classics.notation import FILLERS
from pbem.games.classics.stones import PlainGame
from pbem.games.classics.table import FIRST, SECOND, Table, UnscoredTable, half_points
from pbem.rules import Meaning, Place, Unreadable, Vocabulary, msg

_ORDER = re.compile(r"(?:(?:drop|column|col) ?)?([0-9])|(?:drop|column|col) ?([1-9][0-9])")
# Each column's ordinal, its suffix, and what else it is called.
_ORDINALS = (
    ("first", "st", "leftmost column, far left, left edge, most at/to the left"),
    ("second", "nd", ""),
    ("third", "rd", ""),
    ("fourth", "th", "middle, centre, center"),
    ("fifth", "th", ""),
    ("sixth", "th", ""),
    ("seventh", "th", "last/rightmost column, far right, right edge, most at/to the right"),
)
_NAMED = {name: str(number) for number, (name, *_) in enumerate(_ORDINALS, 1)}


def _meanings(terms: Sequence[str], table: object, hand: object) -> Iterator[Meaning]:
    said = dict.fromkeys(_NAMED.get(term, term) for term in terms if term != "column")
    for column in said:
        yield Meaning(f"column {column}", is_guess=len(said) > 1)


_VOCABULARY = Vocabulary(
    words={
        name: f"{name} column/col/slot, {_NAMED[name]} {suffix} column/col/slot, {more}"
        for name, suffix, more in _ORDINALS
    },
    details={"column": "column, col, slot"},
    fillers=f"{FILLERS}, red, yellow, number, #, coin, mine, throw, drop/put one, drop/put it",
    idioms="connect four/4, four/4 in a row, three/3 in a row, middle of, good/nice one",
    meanings=_meanings,
)


class ConnectFour(PlainGame):
    title = msg("Connect Four")
    aim = (
        msg("The first to have four discs in a line wins: across, down or diagonal."),
        msg("A disc falls to the lowest free place of the column that you name."),
    )
    game = "connect_four"
    vocabulary = _VOCABULARY
    grid = Grid("holes", 7, 6)
    colours = msg("Red"), msg("Yellow")
    dyes = (204, 40, 40), (255, 196, 32)
    planes = {0: FIRST, 1: SECOND}
    simulations = 3000, 60_000
    draw_by_agreement = lists_choices = True
    keeps_score = False

    @classmethod
    def parse(cls, line: str) -> list[str]:
        found = [_ORDER.fullmatch(piece.strip()) for piece in line.rstrip(" .!,").split(",")]
        if not all(found):
            raise Unreadable
        return [each[1] or f"column {each[2]}" for each in found if each]

    def parameters(self) -> Parameters:
        return {"columns": self.grid.columns, "rows": self.grid.rows, "x_in_row": 4}

    def spell(self, native: Native, player: int, action: int) -> str:
        return str(action + 1)

    @cached_property
    def engine_cells(self) -> Sequence[str]:
        return sorted(self.grid.cells, key=lambda cell: cell[::-1])

    def fault(self, position: Position, move: str) -> str:
        if move in self.grid.column_labels:
            return msg("Column {column} is full.", column=move)
        return msg("The columns are numbered 1 to 7.")

    def effect(self, before: Position, after: Position) -> str:
        return msg("The disc lands in row {row}.", row=after.moves.count(after.moves[-1]))

    def last_cells(self, position: Position) -> Iterable[str]:
        return (f"{column}/{position.moves.count(column)}" for column in position.moves[-1:])

    def table_of(self, position: Position) -> Table:
        table = UnscoredTable(**asdict(super().table_of(position)))
        return replace(table, owned=dict(_fours(table))) if position.is_over else table

    def scores(self, state: State) -> Sequence[int]:
        return half_points(None if self.to_move(state) else self.final_result(state))

    def prompt(self) -> str:
        return msg("Tap a column.")

    def places(self) -> Iterable[str]:
        return self.grid.column_labels

    def place_of(self, move: str) -> Place:
        return self.grid.column_place(int(move) - 1)

    def ending(self, position: Position) -> str:
        if any(position.returns):
            return msg("Four discs are in a line.")
        return msg("The board is full, and nobody has four in a line.")


def _fours(table: Table) -> Iterator[tuple[str, int]]:
    """The discs to point out in the last picture, each with its seat."""
    names = {spot: name for name, spot in table.grid.cells.items()}
    for (x, y), (right, down) in product(names, ((1, 0), (0, 1), (1, 1), (1, -1))):
        line = [names.get((x + n * right, y + n * down), "") for n in range(4)]
        if (stone := table.stones.get(line[0])) and {*map(table.stones.get, line)} == {stone}:
            yield from ((cell, stone.seat) for cell in line)
