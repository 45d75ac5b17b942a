"""Reading Go's orders: stones, the answers of the counting, and lists of earlier moves."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pbem.games.classics import notation
from pbem.rules import Meaning, Unreadable, Vocabulary, is_move_number, sheet_items

if TYPE_CHECKING:
    from pbem.games.classics.go.table import GoTable

PASS, AGREE, RESUME, NONE_DEAD = "pass", "agree", "resume", "dead none"
_POINT = re.compile(r"[a-z][0-9]{1,2}")
_LOOSE_POINT = re.compile(r"\b([a-z])[ -]?0?([0-9]{1,2})\b(?:!\?|\?!|[.!]+)?")
_MARKS = ("dead", "alive")
_COLOURS = ("b", "w", "black", "white")


def dead_order(points: Sequence[str]) -> str:
    return " ".join(["dead", *points]) if points else NONE_DEAD


def named_in(marking: str) -> list[str]:
    """The points of an order such as `dead b5 c7`."""
    return [] if marking == NONE_DEAD else marking.split()[1:]


def is_point(order: str) -> bool:
    return _POINT.fullmatch(order) is not None


def is_marking(order: str) -> bool:
    return order.startswith(_MARKS)


def parse(line: str) -> list[str]:
    """The moves and move numbers on a line. `dead` or `alive` with its points is one order."""
    words = sheet_items(_LOOSE_POINT.sub(r"\1\2", line.rstrip(" .!,;")))
    if sum(map(is_point, words)) > 1 and not any(map(is_marking, words)):
        words = [word for word in words if word not in _COLOURS]
    orders: list[str] = []
    for word in words:
        last = orders[-1] if orders else ""
        if (is_point(word) and is_marking(last)) or (last, word) == ("dead", "none"):
            orders[-1] += f" {word}"
        elif is_point(word) or is_move_number(word) or word in (PASS, AGREE, RESUME, *_MARKS):
            orders.append(word)
        else:
            raise Unreadable
    is_cut = not orders or is_move_number(orders[-1])
    if is_cut or any(order in _MARKS or order.startswith(f"{NONE_DEAD} ") for order in orders):
        raise Unreadable
    return orders


def as_turns(orders: Sequence[str]) -> list[str]:
    """The orders with the parts of one marking joined, as it may run over several lines."""
    turns: list[str] = []
    for order in orders:
        if turns and is_marking(turns[-1]) and (is_point(order) or is_marking(order)):
            turns[-1] += f", {order}"
        else:
            turns.append(order)
    return turns


_STONES = notation.cell_vocabulary(
    notation.PASS,
    """point, star point, hoshi, atari, hane, connect, extend, cut, capture, invade, approach,
    group, groups""",
)


def _meanings(terms: Sequence[str], table: GoTable | None, hand: object) -> Iterator[Meaning]:
    said = list(dict.fromkeys(terms))
    points, words = [t for t in said if is_point(t)], [t for t in said if not is_point(t)]
    if points and len(words) == 1 and words[0] in _MARKS:
        # "b5 is dead" may add to the present marking, which "dead b5" replaces.
        may_add = words == ["dead"] and is_point(said[0]) and bool(table and table.dead)
        yield Meaning(" ".join([*words, *points]), is_guess=may_add)
    if said == ["yes"]:
        yield Meaning(AGREE, is_guess=True)
    for word in (AGREE, RESUME, "nothing"):
        if word in said:
            yield Meaning(NONE_DEAD if word == "nothing" else word, is_guess=len(said) > 1)
    yield from _STONES.meanings(terms, table, hand)


VOCABULARY = Vocabulary(
    meanings=_meanings,
    words={
        **_STONES.words,
        AGREE: "i? agree, agreed, i? accept the count/marking, i? agree with/to the count/marking",
        RESUME: "resume, resume play, resume the game",
        "dead": "dead, is/are dead, dead stones/groups are?",
        "alive": "alive, is/are alive",
        "nothing": "no dead stones/groups, nothing is? dead, none is/are? dead, dead none",
    },
    fillers=_STONES.fillers,
    idioms=f"{_STONES.idioms}, i? agree to/on? a? draw, draw agreed",
    has_cells=True,
)
