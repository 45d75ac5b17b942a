"""Hex. The rules page is templates/hex/rules.md."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from pbem.games.classics.engine import Parameters, Position
from pbem.games.classics.grid import Grid
from pbem.games.classics.hex_paths import best_cells
from pbem.games.classics.notation import PASS, cell_vocabulary, parse_move_list
from pbem.games.classics.stones import StoneGame
from pbem.games.classics.table import FIRST, SECOND, Hand, Table
from pbem.rules import BadValue, Numbering, Option, ReadFile, SeenTurn, msg

_SIZES = (7, 9, 11, 13)
_WORDS = PASS | {
    "swap": "swap, swaps, swapping, swap sides/pieces/colours/colors, switch sides?, pie rule"
}


class Setup(Struct, frozen=True):
    size: int
    swap: bool

    def __post_init__(self) -> None:
        if self.size not in _SIZES:
            raise BadValue("size must be 7, 9, 11 or 13", "size")


class HexTable(Table, frozen=True, kw_only=True):
    may_swap: bool


class Hex(StoneGame[Setup]):
    title = msg("Hex")
    order_words = msg("pass, swap")
    aim = (
        msg("The first to join their two edges with a chain of stones wins."),
        msg("Black joins top and bottom, and White joins left and right."),
        msg("A turn puts one stone on any empty cell. Stones never move."),
    )
    game = "hex"
    setup_type = Setup
    options = (
        Option("size", msg("the length of the board's side"), tuple(map(str, _SIZES))),
        Option("swap", msg("whether White may take over the first stone"), ("yes", "no")),
    )
    vocabulary = cell_vocabulary(_WORDS)
    planes = {0: FIRST, 1: SECOND}
    simulations = 360, 8000  # On the usual board of 11.
    keeps_score = False

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        return Setup(int(options.get("size", "11")), options.get("swap") != "no")

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return parse_move_list(line, _WORDS)

    def own_turn(
        self, table: Table, hand: Hand, past: Sequence[SeenTurn], orders: Sequence[str]
    ) -> list[str]:
        return [Numbering(in_pairs=False).new_move(orders, [turn.orders for turn in past])]

    @property
    def grid(self) -> Grid:
        return Grid("hexes", self.setup.size, self.setup.size)

    def parameters(self) -> Parameters:
        return {"board_size": self.setup.size, "swap": self.setup.swap, "plain_obs_tensor": True}

    def fault(self, position: Position, move: str) -> str:
        if move == "pass":
            return msg("There is no passing in Hex.")
        if move != "swap":
            return self.placing_fault(position, move)
        if self.setup.swap:
            return msg("Only White may swap, and only as the answer to the first stone.")
        return msg("This game is played without the swap.")

    def advice(self, position: Position) -> str:
        return msg("You can play on any empty cell.")

    def effect(self, before: Position, after: Position) -> str:
        if after.moves[-1] != "swap":
            return ""
        [cell] = self.stones(after)
        return msg(
            "The black stone on {old} becomes a white one on {new}.", old=after.moves[0], new=cell
        )

    def last_cells(self, position: Position) -> Iterable[str]:
        return self.stones(position) if position.moves[-1:] == ("swap",) else position.moves[-1:]

    def table_of(self, position: Position) -> Table:
        table = super().table_of(position)
        if not position.is_over:
            return HexTable(**asdict(table), may_swap="swap" in position.legal)
        chain = self.grid.region(table.last[0], table.stones)
        return replace(table, owned={cell: table.stones[cell].seat for cell in chain})

    def ending(self, position: Position) -> str:
        if position.returns[0] > 0:
            return msg("Black has joined top and bottom.")
        return msg("White has joined left and right.")

    def budget(self, simulations: int) -> int:
        return simulations * 11**3 // self.setup.size**3

    def shortlist(self, position: Position, length: int) -> Sequence[str]:
        grid, last = self.grid, self.setup.size - 1
        if self.setup.swap and not position.moves:  # Too good a first stone would be taken over.
            return [grid.name_at(0, row) for row in (last - 1, last - 2, last)][:length]
        if "swap" in position.legal:
            column, row = grid.cells[position.moves[0]]
            if 0 < column < last and 1 < row < last - 1:
                return ["swap"]
        return best_cells(grid, self.stones(position), position.seat or 1)[:length]
