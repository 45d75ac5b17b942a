"""Orders as in books, such as `bar/22 13/7*(2) 6/off`, with the roll before them or without."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from pbem.games.classics.backgammon.board import BAR, OFF, Hop, Play
from pbem.rules import Unreadable

Path = tuple[int, ...]  # The points that one checker visits.
PASS, ROLL, DOUBLE, TAKE, DROP = "pass", "roll", "double", "take", "drop"
AUTOROLL_ON, AUTOROLL_OFF = "autoroll on", "autoroll off"
CONCESSIONS = {1: "concede single", 2: "concede gammon", 3: "concede backgammon"}
_WORDS = {
    PASS: "pass|no move|cannot move",
    ROLL: "roll|no (?:re)?double",
    DOUBLE: "(?:re)?double|doubles => [0-9]{1,3}",
    TAKE: "takes?",
    DROP: "drops?",
    AUTOROLL_ON: "auto[ -]?roll(?: on)?",
    AUTOROLL_OFF: "auto[ -]?roll off",
    **{order: order.replace("concede", "(?:concede|resign)") for order in CONCESSIONS.values()},
}
_ENDS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_POINT = r"(?:bar|b|off|o|[0-9]{1,2})"
_PATH = rf"{_POINT}(?: ?[/-] ?{_POINT}\*?){{1,4}}(?: ?\([1-4]\)| ?x[1-4])?\*?"
_DICE = r"[1-6][-,]?[1-6]"
_ROLL = rf"{_DICE}:|\({_DICE}\)|(?:[1-6][1-6]|1-1|2-2|3-3|4-4|5-5|6-6)(?= {_POINT}[/-])"
_PATHS = rf"(?!{_DICE}:){_PATH}(?:[ ,;]+(?!{_DICE}:){_PATH}){{0,3}}"
_ITEM = re.compile(
    rf"(?:[0-9]{{1,3}}[.)] +)?(?:(?P<roll>{_ROLL}) ?)?"
    rf"(?:(?P<paths>{_PATHS})|(?P<word>{'|'.join(reversed(_WORDS.values()))})|)"
    r"(?: ?(?:!\?|\?!|!!?))?(?:[ ,;]+|$)"
)
WORD = r"(?:[Bb]ar|[0-9]{1,2})(?:[/-](?:[0-9]{1,2}|[Oo]ff))+(?:\([1-4]\))?"


def parse(line: str) -> list[str]:
    """An order for each turn on the line. A roll before a play is kept, as in `(31) 8/5 6/5`."""
    rest, orders = line.rstrip(" .!,"), list[str]()
    while rest:
        if not (found := _ITEM.match(rest)) or not any(found.groups()):
            raise Unreadable
        if not (found["paths"] or found["word"] or found["roll"].endswith(":")):
            raise Unreadable
        if is_play(order := _order(found)) or orders[-1:] != [order]:  # As in "no double, roll".
            orders.append(order)
        rest = rest[found.end() :]
    if not orders or re.fullmatch(r"[^a-z/]*[:)]\W*", line):  # A roll alone may be a time of day.
        raise Unreadable
    return orders


def _order(found: re.Match[str]) -> str:
    roll = f"({''.join(sorted(re.findall('[1-6]', found['roll'] or ''), reverse=True))}) "
    if found["paths"]:
        if max(map(max, paths := paths_in(found["paths"]))) > BAR or len(paths) > 4:
            raise Unreadable  # It may be a date or a telephone number.
        order = " ".join("/".join(map(name, path)) for path in paths)
    else:
        order = next(word for word in _WORDS if re.fullmatch(_WORDS[word], found["word"] or PASS))
    if found["roll"] and not is_play(order):
        raise Unreadable
    return roll + order if found["roll"] else order


def is_play(order: str) -> bool:
    """Whether it is what was done with a roll, as opposed to a word about the cube or the game."""
    return "/" in order or order.endswith(PASS)


def split_switches(orders: Sequence[str]) -> tuple[list[str], list[str]]:
    """The orders that make turns, and those that only switch the cube's question."""
    switches = [order for order in orders if order in (AUTOROLL_ON, AUTOROLL_OFF)]
    return [order for order in orders if order not in switches], switches


def split_roll(order: str) -> tuple[tuple[int, ...], str]:
    """The roll that stands before a play, if one does, and the play."""
    found = re.match(r"\(([1-6])([1-6])\) ", order)
    return (tuple(map(int, found.groups())), order[found.end() :]) if found else ((), order)


def paths_in(text: str) -> list[Path]:
    """One for each checker that the text moves."""
    paths: list[Path] = []
    for found in re.findall(_PATH, text):
        points, _, times = found.rstrip("*)").replace("x", "(").partition("(")
        path = tuple(_ENDS[p] if p in _ENDS else int(p) for p in re.findall(_POINT, points))
        paths += [path] * int(times or 1)
    return paths


def name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def hops_of(paths: Iterable[Path]) -> Play:
    return tuple(sorted((hop for path in paths for hop in pairwise(path)), reverse=True))


def written(hops: Sequence[Hop], blots: Collection[int] = (), is_short: bool = False) -> str:
    """A star marks each of the rival's `blots` that is hit. The short form has no other stops."""
    unhit, words = set(blots), Counter[str]()
    for path, times in _runs(hops):
        stops = [point for point in path[1:-1] if point in unhit or not is_short]
        marked = (name(point) + "*" * (point in unhit) for point in (*stops, path[-1]))
        words["/".join([name(path[0]), *marked])] += times
        unhit -= set(path[1:])
    return " ".join(word + f"({times})" * (times > 1) for word, times in words.items()) or PASS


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
