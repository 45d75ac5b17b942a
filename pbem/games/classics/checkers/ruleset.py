"""Checkers, or English draughts. The rules page is templates/checkers/rules.md.

A move is one step or one jump, such as `22x15`, and a turn is all the jumps of one piece.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise, takewhile

from msgspec.structs import asdict, replace

from pbem.games.classics.adapter import State
from pbem.games.classics.engine import Native, Parameters, Position
from pbem.games.classics.grid import Grid
from pbem.games.classics.notation import FILLERS
from pbem.games.classics.stones import Plain, PlainGame
from pbem.games.classics.table import Hand, Stone, Table
from pbem.rules import (
    Ambiguous,
    Meaning,
    Progress,
    Step,
    Unreadable,
    Vocabulary,
    joined,
    msg,
    plural,
)

_GRID = Grid("chequers", 8, 8)
_PATH = re.compile(r"[1-9][0-9]?(?:(?: ?(?:->|[-x×,>]|to) ?| )[1-9][0-9]?){0,18}")
_QUIET_MOVES = 40  # Without a capture, after which the engine calls a draw.


class CheckersTable(Table, frozen=True, kw_only=True):
    left: int  # The moves that may still be made without a capture.

    def score_in_words(self, score: int) -> str:
        return plural("{n} piece", "{n} pieces", score)


def _squares(texts: Iterable[str]) -> list[str]:
    """The squares that these moves or orders pass through."""
    numbers = (number for text in texts for number in re.findall("[0-9]+", text))
    return [square for square, _ in groupby(numbers)]


def _hop(start: str, end: str) -> str:
    """What stands between two squares: x if they are more than one row apart."""
    rows = [_GRID.cells[square][1] for square in (start, end) if square in _GRID.cells]
    return "-" if len(rows) < 2 or abs(rows[0] - rows[1]) == 1 else "x"


def _written(squares: Sequence[str]) -> str:
    return squares[0] + "".join(_hop(start, end) + end for start, end in pairwise(squares))


def _meanings(terms: Sequence[str], table: Table | None, hand: Hand | None) -> Iterator[Meaning]:
    squares = _squares(terms)
    if len(squares) > 1:
        yield Meaning("-".join(squares))
    if table and 0 < len(squares) < 3:  # The piece alone, its goal alone, or what it takes.
        rules = Checkers(Plain())
        position = rules.engine.position(table.moves)
        for turn in rules.turns(position):
            if set(squares) <= {*_squares(turn), *rules.taken(position, position.after(*turn))}:
                yield Meaning(rules.written(turn), is_guess=True)


class Checkers(PlainGame):
    title = msg("Checkers")
    aim = (
        msg("You win when your rival has no piece left that can move."),
        msg("A man steps diagonally forward, and captures by jumping."),
        msg("If you can jump you must, and go on jumping while you can."),
        msg("A man that reaches the far row is a king, and may go backward too."),
    )
    game = "checkers"
    vocabulary = Vocabulary(
        words={},
        meanings=_meanings,
        fillers=f"""{FILLERS}, x, from, via, over, man, king, checker, jump, jumps, jumping, hop,
            capture, captures, capturing, double/triple jump, black, white""",
        notation="[0-9]{1,2}(?:[-xX×][0-9]{1,2})+",
    )
    grid = _GRID
    planes = {0: Stone(1, "x"), 1: Stone(1, "X", True), 2: Stone(2, "o"), 3: Stone(2, "O", True)}
    simulations = 100, 1500
    draw_by_agreement = lists_choices = True

    @classmethod
    def parse(cls, line: str) -> list[str]:
        """One order, as all squares belong to one path. A lone square is the first tap of one."""
        if not _PATH.fullmatch(line := line.rstrip(" .!,")):
            raise Unreadable
        squares = _squares([line])
        if not set(squares) <= _GRID.cells.keys() and (len(squares) != 2 or " " in line):
            raise Unreadable  # It may be a telephone number.
        return [_written(squares)]

    def parameters(self) -> Parameters:
        return {"rows": 8, "columns": 8}

    @cached_property
    def engine_cells(self) -> Sequence[str]:
        """The engine's first player sits at the bottom, and diagrams have Black at the top."""
        return [_GRID.name_at(7 - x, 7 - y) for y in range(8) for x in range(8)]

    def spell(self, native: Native, player: int, action: int) -> str:
        ends = re.findall("([a-h])([1-8])", native.action_to_string(player, action))
        return _written([_GRID.name_at(ord("h") - ord(x), int(y) - 1) for x, y in ends])

    def goes_on(self, before: Position, now: Position) -> bool:
        return True

    def written(self, moves: Sequence[str]) -> str:
        return _written(_squares(moves))

    def moves_of(self, position: Position, orders: Sequence[str]) -> Sequence[str]:
        """A multiple jump may be given by its two ends, as in books."""
        squares = _squares(orders)
        moves = [_written(hop) for hop in pairwise(squares)]
        if len(moves) != 1 or moves[0] in position.legal:
            return moves
        fits = [turn for turn in self.turns(position) if _ends(turn) == squares]
        if len(fits) > 1:
            raise Ambiguous([self.written(turn) for turn in fits])
        return fits[0] if fits else moves

    def parse_in_position(self, table: Table, hand: Hand, orders: Sequence[str]) -> list[str]:
        moves = self.moves_of(self.engine.position(table.moves), orders)
        return [self.written(moves or orders)]

    def shortfall(self, now: Position, orders: str) -> str:
        if len(squares := _squares([orders])) < 2:
            return msg("Name the square that the piece leaves, and the one where it lands.")
        return msg("Your piece must jump on from {square}.", square=squares[-1])

    def fault(self, position: Position, move: str) -> str:
        start, end = _squares([move])
        if start not in _GRID.cells or end not in _GRID.cells:
            return msg("The squares are numbered 1 to 32.")
        stones = self.stones(position)
        if start not in stones or stones[start].seat != position.seat:
            return msg("You have no piece on {square}.", square=start)
        if end in stones:
            colour = self.colours[stones[end].seat - 1]
            return msg("{cell} is already occupied by {colour}.", cell=end, colour=colour)
        (x, y), (to_x, to_y) = _GRID.cells[start], _GRID.cells[end]
        if not stones[start].is_king and (to_y < y if position.seat == 1 else to_y > y):
            return msg("Only a king may go backward.")
        if not abs(to_x - x) == abs(to_y - y) <= 2:
            return msg("A piece goes diagonally: one square, or two in a jump.")
        if "x" in move:
            return msg("A jump must go over a rival's piece.")
        return msg("You can capture, so you must.")

    def taken(self, before: Position, after: Position) -> list[str]:
        now = self.stones(after)
        rivals = (square for square, s in self.stones(before).items() if s.seat != before.seat)
        return sorted((square for square in rivals if square not in now), key=int)

    def effect(self, before: Position, after: Position) -> str:
        start, end = _ends(after.moves[len(before.moves) :])
        is_crowned = self.stones(after)[end] != self.stones(before)[start]
        taken = self.taken(before, after)
        capture = plural(
            "Captures the piece on {squares}.", "Captures the pieces on {squares}.", len(taken),
            squares=taken,
        )  # fmt: skip
        crown = msg("The man becomes a king.")
        return joined([capture if taken else "", crown if is_crowned else ""])

    def turns(self, position: Position) -> list[tuple[str, ...]]:
        return sorted(super().turns(position), key=lambda turn: [*map(int, _squares(turn))])

    def last_cells(self, position: Position) -> Iterable[str]:
        """A jump that starts where the one before it ended is by the same piece."""
        path = _squares(position.moves[-1:])
        for move in position.moves[-2::-1]:
            start, end = _squares([move])
            if end != path[0]:
                break
            path.insert(0, start)
        return path

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
        before, tapped = self.engine.position(table.moves), _squares(orders)
        now = before.after(*map(_written, pairwise(tapped)))
        if now.seat != before.seat:
            return self.tapped(before, now)
        hops = [_squares([move]) for move in now.legal]
        if not tapped:
            starts = dict.fromkeys(start for start, _ in hops)
            steps = [Step(square, place=_GRID.place(square)) for square in starts]
            return Progress(msg("Tap the piece that you want to move."), steps, False)
        steps = [Step(end, place=_GRID.place(end)) for start, end in hops if start == tapped[-1]]
        shown = replace(self.table_of(now), last=tuple(tapped))
        return Progress(msg("Tap the square where it lands."), steps, False, (), shown)

    def table_of(self, position: Position) -> Table:
        quiet = sum(1 for _ in takewhile(lambda move: "-" in move, reversed(position.moves)))
        return CheckersTable(**asdict(super().table_of(position)), left=_QUIET_MOVES - quiet)

    def scores(self, state: State) -> Sequence[int]:
        table = self.table(state)
        return table.count(1), table.count(2)

    def ending(self, position: Position) -> str:
        if not any(position.returns):
            return msg("Each side has made 20 moves without a capture, which is a draw.")
        loser = self.colours[position.returns[0] > 0]
        return msg("{colour} has no piece left that can move.", colour=loser)


def _ends(moves: Sequence[str]) -> list[str]:
    squares = _squares(moves)
    return [squares[0], squares[-1]]
