"""Finding a text on which a regular expression takes more than linear time."""

import re
import signal
import time
from collections.abc import Iterator
from itertools import permutations
from re import _parser
from typing import NamedTuple

SMALL, LARGE = 2_000, 8_000
_MOST_GROWTH = 9  # Linear time grows 4 times between the two sizes, and quadratic time 16 times.
_NOTICEABLE = 0.0005  # Seconds at the small size.
_PATIENCE = 2.0
_LETTERS = "a1 A\"'.,-@<>(:;=/\n\t_!*[\\#&+\u00e4"
_RUNS = [*_LETTERS, *map("".join, permutations('a1 ".,@<\n', 2)), "a1 ", "a, ", "a@b.", "a-"]
_ENDS = ("\0", "\n\0\n")


class Growth(NamedTuple):
    start: str
    run: str
    small: float
    large: float


def worst_growth(pattern: re.Pattern, method: str) -> Growth | None:
    """The slowest text on which this use of the pattern grows faster than linearly, if any."""
    tree = _parser.parse(pattern.pattern, pattern.flags)
    own = set(_repeats(tree, ""))
    starts = sorted({start for start, _ in own}, key=len)[:12]
    tries = own | {("", start + run) for start, run in own} | {("", each) for each in starts}
    tries |= {("", run) for run in _RUNS} | {(start, run) for start in starts for run in _LETTERS}
    texts = [(start, run, end) for start, run in tries if run for end in _ENDS]
    timed = sorted(
        ((_seconds(pattern, method, *text, SMALL), text) for text in texts), reverse=True
    )
    for first, text in timed[:5]:
        if first < _NOTICEABLE:
            break
        small = min(_seconds(pattern, method, *text, SMALL) for _ in range(3))
        large = min(_seconds(pattern, method, *text, LARGE) for _ in range(2))
        if large > _MOST_GROWTH * small or large >= _PATIENCE:
            return Growth(*text[:2], small, large)
    return None


def _seconds(pattern, method, start, run, end, size):
    text = start + run * (size // len(run)) + end
    text = text if isinstance(pattern.pattern, str) else text.encode()
    use = getattr(pattern, method if method in ("match", "fullmatch", "search") else "findall")
    signal.signal(signal.SIGVTALRM, _give_up)
    began = time.thread_time()
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE)
        use(text)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except TimeoutError:
        return _PATIENCE
    return time.thread_time() - began


def _give_up(*_):
    raise TimeoutError


def _repeats(tree, before) -> Iterator[tuple[str, str]]:
    """For each long repeat in the pattern: a text that leads up to it, and one that it repeats."""
    for node in tree:
        kind, value = node[0].name, node[1]
        for branch in _branches(kind, value):
            if kind.endswith("REPEAT") and value[1] > SMALL // 10:
                yield before, "".join(map(_example, branch))
            yield from _repeats(branch, before)
        before += _example(node)


def _branches(kind, value):
    if kind == "BRANCH":
        return value[1]
    if kind == "ATOMIC_GROUP":
        return [value]
    return [value[-1]] if kind.endswith("REPEAT") or kind.startswith(("SUBP", "ASSERT")) else []


def _example(node) -> str:
    """A short text that this piece of a pattern matches."""
    kind, value = node[0].name, node[1]
    if kind in ("LITERAL", "RANGE"):
        return chr(value if kind == "LITERAL" else value[0])
    if kind == "CATEGORY":
        return {"DIGIT": "1", "SPACE": " ", "NOT_WORD": "."}.get(value.name[9:], "a")
    if kind == "IN":
        return "a" if value[0][0].name == "NEGATE" else _example(value[0])
    if kind in ("ANY", "NOT_LITERAL"):
        return "a"
    if kind.startswith("ASSERT") or not (branches := _branches(kind, value)):
        return ""
    return "".join(map(_example, branches[0])) * (value[0] if kind.endswith("REPEAT") else 1)
