"""Othello. The rules page is templates/othello/rules.md."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict, replace

from pbem.games.classics.adapter import State
from pbem.games.classics.engine import Position
from pbem.games.classics.grid import Grid
from pbem.games.classics.notation import PASS, cell_vocabulary, parse_move_list
from pbem.games.classics.stones import PlainGame
from pbem.games.classics.table import FIRST, SECOND, Hand, Table
from pbem.rules import Numbering, SeenTurn, joined, msg, plural


class OthelloTable(Table, frozen=True):
    def score_in_words(self, score: int) -> str | None:
        """The discs of a game that was cut short are no score: the winner may have fewer."""
        return None if self.to_move else str(score)


class Othello(PlainGame):
    title = msg("Othello")
    order_words = msg("pass, swap")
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
        return parse_move_list(line, PASS, may_run_on=True)

    def own_turn(
        self, table: Table, hand: Hand, past: Sequence[SeenTurn], orders: Sequence[str]
    ) -> list[str]:
        """A transcript usually leaves the passes out."""
        logged = [turn.orders for turn in past if turn.orders != "pass" or "pass" in orders[:-1]]
        return [Numbering(in_pairs=False).new_move(orders, logged)]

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
        return replace(OthelloTable(**asdict(super().table_of(position))), hints=hints)

    def scores(self, state: State) -> Sequence[int]:
        """At the end the empty squares go to the winner, or half to each player in a draw."""
        table = self.table(state)
        black, white, squares = table.count(1), table.count(2), len(self.grid.cells)
        if table.to_move:
            return black, white
        if black == white:
            return squares // 2, squares // 2
        return (squares - white, white) if black > white else (black, squares - black)

    def ending(self, position: Position) -> str:
        empty = len(self.grid.cells) - len(self.stones(position))
        if any(position.returns):
            rest = plural(
                "The empty square goes to the winner.",
                "The {n} empty squares go to the winner.",
                empty,
            )
        else:
            rest = msg("The empty squares are split.")
        count = msg("Neither player can move, so the discs are counted.")
        return joined([count, rest if empty else ""])
