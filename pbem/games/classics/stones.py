"""Games for two in which stones stand on a grid, and nothing is hidden."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from pbem.games.classics import search
from pbem.games.classics.adapter import Classic, SetupT, State
from pbem.games.classics.engine import Position
from pbem.games.classics.grid import Grid
from pbem.games.classics.table import PLAIN_MOVE, STONE_COLOURS, Hand, Stone, Table
from pbem.rules import (
    Barred,
    Dice,
    Event,
    Outcome,
    Place,
    Plate,
    Progress,
    ReadFile,
    SeenTurn,
    Step,
    joined,
    msg,
)

if TYPE_CHECKING:
    from PIL.Image import Image


class Plain(Struct, frozen=True):
    """The set-up of a game that has no options."""


class StoneGame(Classic[SetupT, Table, Hand]):
    """A move is the name of a cell or a word such as "pass"."""

    players = range(2, 3)
    fixed_names = True
    colours: ClassVar[tuple[str, str]] = msg("Black"), msg("White")
    dyes: ClassVar[tuple[tuple[int, int, int], ...]] = STONE_COLOURS
    planes: ClassVar[Mapping[int, Stone]]  # What each plane of the first seat's observation holds.
    lists_choices: ClassVar[bool] = False  # Whether legal turns are few enough to be pointed out.

    @property
    @abstractmethod
    def grid(self) -> Grid:
        """The board."""

    @cached_property
    def engine_cells(self) -> Sequence[str]:
        """The cells in the order of the engine's observation: by default, from the top left."""
        grid = self.grid
        return [grid.name_at(x, y) for y in range(grid.rows) for x in range(grid.columns)]

    def stones(self, position: Position) -> dict[str, Stone]:
        seen, cells = position.native.observation_tensor(0), self.engine_cells
        return {
            cell: stone
            for plane, stone in self.planes.items()
            for cell, is_there in zip(cells, seen[plane * len(cells) :], strict=False)
            if is_there
        }

    def last_cells(self, position: Position) -> Iterable[str]:
        return (move for move in position.moves[-1:] if move in self.grid.cells)

    def effect(self, before: Position, after: Position) -> str:
        """What a turn does that its orders do not say. It serves the news, buttons and taps."""
        return ""

    def shortlist(self, position: Position, length: int) -> Sequence[str]:
        """The moves that are worth a search, best first. With none, the search takes all."""
        return ()

    def budget(self, simulations: int) -> int:
        """The simulations to spend on a shortlist, for a board of this size."""
        return simulations

    def table_of(self, position: Position) -> Table:
        stones, last = self.stones(position), tuple(self.last_cells(position))
        return Table(self.grid, self.colours, position.moves, position.seat, stones, last)

    def table(self, state: State) -> Table:
        return self.table_of(self.position(state))

    def hand(self, state: State, seat: int) -> Hand:
        return Hand(seat, self.colours[seat - 1].lower())

    def imagine(self, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice) -> Position:
        return self.engine.position(table.moves)

    def open_turns(self) -> bool:
        return True

    def has_chance(self) -> bool:
        return False

    def open_scores(self) -> bool:
        return True

    def events(self, before: Position, played: Position, after: Position) -> Sequence[Event]:
        return [Event(effect)] if (effect := self.effect(before, after)) else []

    def preview(self, state: State, orders: Sequence[str]) -> Outcome[State]:
        outcome = super().preview(state, orders)
        return outcome if outcome.events else replace(outcome, events=[Event(PLAIN_MOVE)])

    def think(self, worlds: Sequence[Position], seat: int, simulations: int, dice: Dice) -> str:
        is_hard = simulations > self.simulations[0]
        if moves := self.shortlist(worlds[0], 5 if is_hard else 3):
            return search.best_of(worlds[0], moves, self.budget(simulations), dice)
        return super().think(worlds, seat, simulations, dice)

    def choices(self, table: Table, hand: Hand) -> Sequence[tuple[str, str]]:
        position = self.engine.position(table.moves)
        moves = position.legal if self.lists_choices else ()
        return [(move, self.effect(position, position.after(move)) or PLAIN_MOVE) for move in moves]

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
        position = self.engine.position(table.moves)
        if orders:
            return self.tapped(position, self.played(position, orders))
        steps = [self._step(position, move) for move in position.legal]
        closed = (move for move in self.places() if move not in position.legal)
        barred = [
            Barred(place, why)
            for cell in closed
            if (place := self.place_of(cell)) and (why := self.fault(position, cell))
        ]
        return Progress(self.prompt(), steps, False, unmarked=not self.lists_choices, barred=barred)

    def places(self) -> Iterable[str]:
        """Every move that has a place on the picture, legal or not."""
        return self.grid.cells

    def plate(self, table: Table, seat: int) -> Plate:
        count = str(table.count(seat)) if self.keeps_score else None
        return Plate(joined([self.colours[seat - 1], count]), self.dyes[seat - 1])

    def prompt(self) -> str:
        return msg("Tap where you want to play.")

    def place_of(self, move: str) -> Place | None:
        return self.grid.place(move) if move in self.grid.cells else None

    def _step(self, position: Position, move: str) -> Step:
        place = self.place_of(move)
        is_told = self.lists_choices or place is None
        return Step(move, self.effect(position, position.after(move)) if is_told else "", place)

    def tapped(self, before: Position, after: Position) -> Progress:
        """The progress of a turn that is whole."""
        effects = list(filter(None, [self.effect(before, after)]))
        return Progress("", (), True, effects, replace(self.table_of(after), hints=()))

    def picture(self, table: Table) -> Image:
        from pbem.games.classics.painter import draw

        return draw(table)

    def placing_fault(self, position: Position, cell: str) -> str:
        """Why no stone may go on a cell that is off the board or taken. Otherwise empty."""
        if cell not in self.grid.cells:
            return self.grid.off_board_fault()
        if stone := self.stones(position).get(cell):
            colour = self.colours[stone.seat - 1]
            return msg("{cell} is already occupied by {colour}.", cell=cell, colour=colour)
        return ""


class PlainGame(StoneGame[Plain]):
    """A game of stones that has no options."""

    setup_type = Plain

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Plain:
        return Plain()
