"""Telling our own text, come back without its quote marks, from what the person typed."""

import re
from collections.abc import Callable, Sequence

from pbem.mail.read.lines import Line, is_echo

_SHORTEST_SENTENCE = 4  # In words.
_DRAWN = re.compile(r"\[\d\]|[<>] [<>]")  # What is left of a board that was wrapped narrowly.


def without_echoes(lines: Sequence[Line], sent: Callable[[], str]) -> list[Line]:
    """The lines that are not ours. One below ours is marked as not continuing the line above."""
    if not any(line.before or line.after or _is_known_alone(line, lines) for line in lines):
        return list(lines)
    text = sent()
    whole = _squeezed(text)
    kept: list[Line] = []
    was_ours = False
    for line in lines:
        own = _squeezed(line.text)
        # Our examples stand in quotes, and a previewed turn after a colon. A player types neither.
        shown = whole.count(f"«{own}") + whole.count(f":{own}") * (len(lines) == 1)
        is_ours = own in whole and (
            (_is_known_alone(line, lines) and whole.count(own) > shown)
            or (was_ours and not own[0:1].isalpha() and _squeezed(line.before) + own in whole)
            or _DRAWN.search(line.text) is not None
            or is_echo(line, text)
        )
        if not is_ours:
            kept.append(line._replace(adjacent=False, soft=False) if was_ours else line)
        was_ours = is_ours
    return kept


def below_our_text(lines: Sequence[Line], sent: Callable[[], str]) -> list[Line]:
    """The lines after the last one that is ours. Empty if no line is known to be ours."""
    kept = {line.text for line in without_echoes(lines, sent)} if lines else set()
    ours = [index for index, line in enumerate(lines) if line.text not in kept]
    return list(lines[ours[-1] + 1 :]) if ours else []


def _squeezed(text: str) -> str:
    """The text without what quoting and wrapping change, and with « for each opening quote."""
    spaced = " " + " ".join(text.replace(">", " ").replace("|", " ").split())
    for quote in '"„“':
        spaced = spaced.replace(f" {quote}", " «")
    return spaced.replace(" ", "")


def _is_known_alone(line: Line, lines: Sequence[Line]) -> bool:
    """Whether the line says enough to be known as ours without its neighbours."""
    if line.text.startswith('"'):
        return len(lines) > 1 or not line.text.endswith('"')
    return line.text.count(" ") >= _SHORTEST_SENTENCE - 1 and not line.text.islower()
