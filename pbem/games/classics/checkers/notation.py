"""Checkers moves and score sheets as players write them.

An order is a path such as `22x15x6`. In a score sheet it may have its number, as in `4.22x15x6`.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from pbem.games.classics.checkers.board import BIT, Move, is_jump
from pbem.rules import Unreadable, is_move_number, sheet_items

# One word of a sentence that is a move.
WORD = r"(?:[0-9]{1,3}\.{1,3} ?)?[0-9]{1,2}(?:[-xX×][0-9]{1,2})+(?:!\?)?"
_LINK = re.compile(r"(?<=[0-9]) ?(?:->|[-x×>]|to) ?(?=[0-9])")
_SQUARE = "[1-9][0-9]?"
_LOOSE_PATH = re.compile(rf"{_SQUARE}(?:(?:-| ?, ?| ){_SQUARE}){{0,18}}")
_MARKED_PATH = re.compile(rf"({_SQUARE}(?:-{_SQUARE}){{1,18}})[!?]{{0,2}}\.?")


def path_of(order: str) -> Move:
    """The squares that an order names."""
    return tuple(map(int, re.findall("[0-9]+", order.rpartition(".")[2])))


def written(path: Move) -> str:
    """A path in its one spelling, whichever signs the player used."""
    hops = (f"{'x' if _is_wide(hop) else '-'}{hop[1]}" for hop in pairwise(path))
    return f"{path[0]}{''.join(hops)}"


def _is_wide(hop: Move) -> bool:
    return BIT.keys() >= set(hop) and is_jump(hop)


def is_short_for(path: Move, move: Move) -> bool:
    """Whether the path is the move, perhaps without some of the squares between its ends."""
    between = iter(move[1:-1])
    has_ends = len(path) > 1 and (path[0], path[-1]) == (move[0], move[-1])
    return has_ends and all(square in between for square in path[1:-1])


def parse(line: str) -> list[str]:
    """One move, or several of a score sheet. A lone square is the first tap of a move."""
    line = _LINK.sub("-", line.rstrip(" .!,;*"))
    if line.endswith("?") and not line.endswith("!?"):
        raise Unreadable  # It may ask something.
    is_one = _LOOSE_PATH.fullmatch(line) and sum("-" in w for w in re.split("[ ,]", line)) < 2
    orders = gathered(re.split("[ ,]+", line) if is_one else _sheet(line))
    paths = [path_of(order) for order in orders]
    is_on_board = all(square in BIT for path in paths for square in path)
    if not paths or not (is_on_board or (len(paths[0]) == 2 and " " not in line and is_one)):
        raise Unreadable  # It may be a telephone number.
    return orders


def _sheet(line: str) -> Iterable[str]:
    number = ""
    for item in sheet_items(re.sub(r"(?<=[0-9])\)", ".", line)):
        if is_move_number(item):
            number = item
        elif move := _MARKED_PATH.fullmatch(item):
            yield number + move[1]
            number = ""
        elif item.strip("!?"):
            raise Unreadable


def gathered(orders: Iterable[str]) -> list[str]:
    """The orders with one for each move, which may have come square by square or jump by jump.

    A path that starts where the one before it ended is by the same piece, as the rival has none
    there.
    """
    moves: list[tuple[str, Move]] = []
    for order in orders:
        number, path = number_of(order), path_of(order)
        before = moves[-1][1] if moves and not number else ()
        if before and (path[0] == before[-1] or 1 in (len(path), len(before))):
            moves[-1] = moves[-1][0], before + path[path[0] == before[-1] :]
        else:
            moves.append((number, path))
    return [number + written(path) for number, path in moves]


def number_of(order: str) -> str:
    return order[: order.rfind(".") + 1]


def as_items(orders: Sequence[str]) -> list[str]:
    """The orders as moves and move numbers, each an item of its own."""
    pairs = ((number_of(order), written(path_of(order))) for order in gathered(orders))
    return [item for pair in pairs for item in pair if item]
