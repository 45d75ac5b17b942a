"""Othello. The rules page is templates/othello/rules.md."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pbem.games.classics.adapter import State
from pbem.games.classics.engine import Position
from pbem.games.classics.grid import Grid
from pbem.games.classics.notation import PASS, cell_vocabulary, parse_cells
from pbem.games.classics.stones import PlainGame
from pbem.games.classics.table import FIRST, SECOND, Table
from pbem.rules import msg


class Othello(PlainGame):
    title = msg("Othello")
    aim = (
        msg("Whoever has more discs when nobody can move wins."),
        msg("Place a disc so that it traps a line of rival discs against one of yours."),
        msg("The trapped discs flip to your colour. Every move must flip one."),
    )
    game = "othello"
    vocabulary = cell_vocabulary(PASS, "corner")
    grid = Grid("squares", 8, 8)
    planes = {1: FIRST, 2: SECOND}
    simulations = 120, 2000
    draw_by_agreement = lists_choices = True

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return parse_cells(line, PASS)

    def fault(self, position: Position, move: str) -> str:
        if move == "pass":
            return msg("You may pass only if you have no move.")
        return self.placing_fault(position, move) or msg(
            "A disc there flips nothing. It must trap a line of rival discs against one of yours."
        )

    def flipped(self, before: Position, after: Position) -> list[str]:
        now = self.stones(after)
        return sorted(cell for cell, stone in self.stones(before).items() if now[cell] != stone)

    def effect(self, before: Position, after: Position) -> str:
        if cells := self.flipped(before, after):
            return msg("Flips {cells}.", cells=cells)
        return msg("No disc can be placed.")

    def last_cells(self, position: Position) -> Iterable[str]:
        return [move for move in position.moves[-2:] if move != "pass"][-1:]

    def table_of(self, position: Position) -> Table:
        hints = tuple(move for move in position.legal if move != "pass")
        return replace(super().table_of(position), hints=hints)

    def scores(self, state: State) -> Sequence[int]:
        table = self.table(state)
        return table.count(1), table.count(2)

    def ending(self, position: Position) -> str:
        return msg("Neither player can move, so the discs are counted.")
