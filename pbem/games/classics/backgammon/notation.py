"""Moves as in books, such as `bar/22 13/7*(2) 6/off`. Each side counts the points down to home."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from pbem.rules import Unreadable

Hop = tuple[int, int]  # From a point, and to one.
Path = tuple[int, ...]
BAR, OFF = 25, 0
PASS = "pass"
_ENDS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_POINT = r"(?:bar|b|off|o|[0-9]{1,2})"
_PATH = rf"{_POINT}(?: ?[/-] ?{_POINT}\*?){{1,4}}(?: ?\([1-4]\)| ?x[1-4])?\*?"
_LINE = re.compile(rf"(?:[1-6][-,]?[1-6]: ?)?({_PATH}(?:[ ,;]+{_PATH}){{0,3}})")
WORD = r"(?:[Bb]ar|[0-9]{1,2})(?:[/-](?:[0-9]{1,2}|[Oo]ff))+(?:\([1-4]\))?"


def paths_in(text: str) -> list[Path]:
    """One for each checker that the text moves."""
    paths: list[Path] = []
    for found in re.findall(_PATH, text):
        points, _, times = found.rstrip("*)").replace("x", "(").partition("(")
        path = tuple(_ENDS[p] if p in _ENDS else int(p) for p in re.findall(_POINT, points))
        paths += [path] * int(times or 1)
    return paths


def parse(line: str) -> list[str]:
    """One order. A roll before a colon is left out."""
    if line in (PASS, "no move"):
        return [PASS]
    if not (found := _LINE.fullmatch(line.rstrip(" .!,"))):
        raise Unreadable
    if max(map(max, paths := paths_in(found[1]))) > BAR or len(paths) > 4:
        raise Unreadable  # It may be a date or a telephone number.
    return [" ".join("/".join(map(name, path)) for path in paths)]


def name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def hops_of(paths: Iterable[Path]) -> tuple[Hop, ...]:
    """Sorted from the back, which is an order in which they can be made."""
    return tuple(sorted((hop for path in paths for hop in pairwise(path)), reverse=True))


def written(hops: Sequence[Hop], blots: Collection[int] = ()) -> str:
    """A star marks each of the rival's `blots` that is hit."""
    unhit, words = set(blots), []
    for path, times in _runs(hops):
        points = [name(path[0]), *(name(point) + "*" * (point in unhit) for point in path[1:])]
        unhit -= set(path[1:])
        words.append("/".join(points) + (f"({times})" if times > 1 else ""))
    return " ".join(words) or PASS


def _runs(hops: Sequence[Hop]) -> Iterator[tuple[Path, int]]:
    """Hops that the same checkers make one after another are one path."""
    left = Counter(sorted(hops, reverse=True))
    while left:
        path: Path = next(iter(left))
        times = left.pop((path[0], path[1]))
        while hop := next((h for h in left if h[0] == path[-1] and left[h] == times), None):
            path += (hop[1],)
            del left[hop]
        yield path, times
