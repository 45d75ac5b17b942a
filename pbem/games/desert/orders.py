"""Reading `red f7` in all its spellings."""

import re
from typing import NamedTuple

from pbem.games.desert.state import COLOURS, Colour
from pbem.rules import Unreadable, nearest

_COLOURS: dict[str, Colour] = {word: c for c in COLOURS for word in (c, c[0])} | {"pink": "red"}
_FULL_NAMES = [word for word in _COLOURS if len(word) > 1]
_FILLER = frozenset({"place", "and", "then", "camel", "leader", "on", "at", "to"})
# Words that mark a line as talk about a move, rather than an attempt at one.
_TALK = frozenset({"you", "your", "his", "her", "their", "was", "were", "had", "if", "why", "nice"})
_GAP = re.compile(r"[\s,;&]+|[.!](?: |$)")
_HEX = re.compile(r"[a-z][1-9][0-9]?")
_LOOSE_HEX = re.compile(r"\b([a-z])[ -]?0?([1-9][0-9]?)\b|\b([1-9][0-9]?)([a-z])\b")
_RUN_ON = re.compile(rf"\b({'|'.join(_FULL_NAMES)})(?=[a-z][0-9])")


class Order(NamedTuple):
    colour: Colour
    hex: str
    extra: bool = False

    def __str__(self) -> str:
        return f"{'extra ' * self.extra}{self.colour} {self.hex}"


def parse(line: str) -> list[Order]:
    if not re.search("[0-9]", line):
        raise Unreadable
    if orders := _read([word for word in _GAP.split(line) if word and word not in _FILLER]):
        return orders
    raise Unreadable(_suggestion(line))


def _read(words: list[str]) -> list[Order]:
    """The orders, if they account for every word."""
    orders: list[Order] = []
    while words:
        extra = words[0] == "extra"
        pair, words = words[extra : extra + 2], words[extra + 2 :]
        if len(pair) < 2:
            return []
        colour, name = pair if pair[0] in _COLOURS else pair[::-1]
        if colour not in _COLOURS or not _HEX.fullmatch(name):
            return []
        orders.append(Order(_COLOURS[colour], name, extra))
    return orders


def _suggestion(line: str) -> str | None:
    """What a short line with a colour or a hex in it may have meant."""
    if len(line) > 80:
        return None
    tidy = _LOOSE_HEX.sub(lambda m: f"{m[1] or m[4]}{m[2] or m[3]}", _RUN_ON.sub(r"\1 ", line))
    typed = [word for word in re.findall(r"[a-z0-9']+", tidy) if word not in _FILLER]
    hexes = [word for word in typed if _HEX.fullmatch(word)]
    if _TALK.intersection(typed):
        return None
    # Within a sentence only exact colours count: "i read b5 twice" is not about red.
    terse = len(typed) <= 2 * len(hexes) + 1
    words = [word if word in hexes else _keyword(word, terse) for word in typed]
    known = [word for word in words if word]
    if known[-1:] == ["extra"]:
        known.insert(-3, known.pop())
    if orders := _read(known):
        return ", ".join(map(str, orders))
    colours = [_COLOURS[word] for word in known if word in _COLOURS]
    if hexes and terse and len(colours) == 1:
        return ", ".join(f"{colours[0]} {name}" for name in hexes)
    if hexes and len(typed) <= 2 * len(hexes) + len(colours):
        return ", ".join(f"COLOUR {name}" for name in hexes)
    if len(typed) == 2 and typed[0] in _FULL_NAMES:
        return f"{_COLOURS[typed[0]]} HEX"
    return None


def _keyword(word: str, terse: bool) -> str | None:
    if terse and word in _COLOURS:
        return word
    return nearest(word, [*_FULL_NAMES, "extra"], 0.66 if terse else 1)
