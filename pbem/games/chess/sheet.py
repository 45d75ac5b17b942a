"""The score sheet with which a player may lead up to their move."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import chess

from pbem.games.chess.moves import meant, unmarked
from pbem.games.chess.notation import CLAIM, without_number
from pbem.games.chess.table import Table
from pbem.rules import Ambiguous, Illegal, sheet_items


def own_orders(table: Table, past: Sequence[str], orders: Sequence[str]) -> list[str]:
    """The new move and any claim. Raises `Illegal` if the moves before it are not the game's."""
    given, claim = [order for order in orders if order != CLAIM], [CLAIM] * (CLAIM in orders)

    @cache
    def boards() -> list[chess.Board]:
        """The position before each turn. After an edit by hand, the list may stop early."""
        found = [chess.Board(table.state.opening, chess960=table.is_960)]
        with suppress(ValueError):
            for san in past:
                found.append(found[-1].copy(stack=False))
                found[-1].push_san(san)
        return found

    def is_same(index: int, move: str) -> bool:
        if move == past[index].rstrip("+#"):
            return True
        try:
            return boards()[index].san(meant(boards()[index], move)) == past[index]
        except Ambiguous as doubt:  # The log settles what an old move was.
            return past[index].rstrip("+#") in doubt.turns
        except (Illegal, IndexError):
            return False

    if not given:
        return list(orders)
    number, pair = given[0].partition(".")[0], without_number(given[0])
    is_now = not number.isdigit() or int(number) == table.move_number
    if len(given) == 1 and is_now and _starts_on_own_piece(table.board, pair):
        start, end = pair.split()
        if past[1:] and is_same(len(past) - 2, start) and is_same(len(past) - 1, end):
            # "Nf3 d4" may only repeat the last two moves, though the knight can take on d4.
            raise Ambiguous([unmarked(table.board, meant(table.board, start + end))])
        return [start + end, *claim]
    return [table.numbering.new_move(sheet_items(" ".join(given)), past, is_same), *claim]


def _starts_on_own_piece(board: chess.Board, order: str) -> bool:
    """Whether two words, such as "e2 e4", are the ends of one move and not two moves."""
    start, gap, _ = order.partition(" ")
    return bool(gap) and board.color_at(chess.parse_square(start[-2:])) == board.turn
