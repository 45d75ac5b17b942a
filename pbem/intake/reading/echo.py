"""Telling our own text, come back without its quote marks, from what the person typed."""

from collections.abc import Callable, Sequence

from pbem.mail.read.lines import Line, is_echo

_SHORTEST_SENTENCE = 4  # In words.
_START = 24  # The characters by which the beginning of a line is known.


def _squeezed(text: str) -> str:
    return "".join(text.replace(">", "").replace("|", "").split())


def without_echoes(lines: Sequence[Line], sent: Callable[[], str]) -> list[Line]:
    """The lines that are not ours. A line below one of ours continues nothing."""
    if not any(line.before or line.after or _could_stand_alone(line, lines) for line in lines):
        return list(lines)
    text = sent()
    whole = _squeezed(text)
    suspects = [_squeezed(line.text) in whole for line in lines]
    rows = [_squeezed(row.lstrip(" -*#")) for row in text.splitlines()] if any(suspects) else []
    starts = {row[:_START] for row in rows}
    kept: list[Line] = []
    was_ours = False
    for line, is_suspect in zip(lines, suspects, strict=True):
        begins_a_row = is_suspect and _squeezed(line.text)[:_START] in starts
        is_ours = is_suspect and (
            (begins_a_row and _could_stand_alone(line, lines)) or is_echo(line, text)
        )
        if not is_ours:
            kept.append(line._replace(adjacent=False, soft=False) if was_ours else line)
        was_ours = is_ours
    return kept


def _could_stand_alone(line: Line, lines: Sequence[Line]) -> bool:
    """Whether the line would be ours if a line of ours began so, whatever stands beside it.

    Our examples stand in quotes, so whoever types one does not begin a line as we did.
    """
    if line.text.startswith('"'):
        return len(lines) > 1 or not line.text.endswith('"')
    return line.text.count(" ") >= _SHORTEST_SENTENCE - 1 and not line.text.islower()
