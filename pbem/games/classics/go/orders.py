"""Reading Go's orders: stones, the answers of the counting, and lists of earlier moves."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbem.rules import Unreadable, is_move_number, sheet_items

PASS, AGREE, RESUME, NONE_DEAD = "pass", "agree", "resume", "dead none"
_POINT = re.compile(r"[a-z][0-9]{1,2}")
_MARKING = rf"{NONE_DEAD}(?! {_POINT.pattern})|(?:dead|alive)(?: {_POINT.pattern})+"
_ORDER = re.compile(rf"(?:[0-9]+\.+)?(?:{_MARKING}|{_POINT.pattern}|{PASS}|{AGREE}|{RESUME})")
_LOOSE_POINT = re.compile(r"\b([a-z])[ -]?0?([0-9]{1,2})\b(?:!\?|\?!|[.!]+)?")
MARKS = ("dead", "alive")
_COLOURS = ("b", "w", "black", "white")


def dead_order(points: Sequence[str]) -> str:
    return " ".join(["dead", *points]) if points else NONE_DEAD


def named_in(marking: str) -> list[str]:
    """The points of an order such as `dead b5 c7`."""
    return [] if marking == NONE_DEAD else marking.split()[1:]


def is_point(order: str) -> bool:
    return _POINT.fullmatch(order) is not None


def is_marking(order: str) -> bool:
    return order.startswith(MARKS)


def parse(line: str) -> list[str]:
    """The orders on a line. Each keeps its number, as in `12.d4`, and a marking its points."""
    words = sheet_items(_LOOSE_POINT.sub(r"\1\2", line.rstrip(" .!,;")))
    if sum(map(is_point, words)) > 1 and not any(map(is_marking, words)):
        words = [word for word in words if word not in _COLOURS]
    text = " ".join(
        before + word if is_move_number(before) else word
        for before, word in pairwise(["", *words])
        if not is_move_number(word)
    )
    orders: list[str] = _ORDER.findall(text)
    if not orders or " ".join(orders) != text:
        raise Unreadable
    return orders


def as_turns(orders: Sequence[str]) -> list[str]:
    """Each number apart, and the parts of one marking joined, as it may run over several lines."""
    turns: list[str] = []
    for numbered in orders:
        number, dot, order = numbered.rpartition(".")
        if dot:
            turns += [number + dot, order]
        elif turns and is_marking(turns[-1]) and (is_point(order) or is_marking(order)):
            turns[-1] += f", {order}"
        else:
            turns.append(order)
    return turns
