"""Split plain text into rows, which are its physical lines with their depth of quoting."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pbem.mail.read import history
from pbem.mail.read.faults import LONGEST_LINE
from pbem.mail.read.lines import QUOTE_MARKS

_SPACE = " \t\xa0\u3000\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_MARKS = re.compile(f"(?:[{_SPACE}]*+[{QUOTE_MARKS}]){{1,50}}")
_NARROWEST_MARGIN = 20
_EDGE_ROWS = 3
_QUOTED_EDGE = re.compile(rf"[^\n]*+(?:\n>[^\n]*+){{{_EDGE_ROWS}}}")
_UNQUOTED = re.compile(r"\n(?!>)")


class Row(NamedTuple):
    text: str  # Without its quote marks. Empty if the line is blank.
    depth: int = 0
    width: int = 0
    soft: bool = False  # The line end above it may be the client's.
    indented: bool = False  # Counted as quoted, but it may only be indented.
    is_gap: bool = False  # Stands for the unread middle of a huge text.
    marks: str = ""  # The quote marks that were taken off its text.


BLANK = Row("")
PARAGRAPH_END = Row("", soft=True)
GAP = Row("", is_gap=True)
GAP_IN_QUOTE = Row("", depth=1, is_gap=True)


def row_of(line: str, soft: bool, depth: int = 0) -> Row:
    text = line
    if marks := _MARKS.match(line):
        text = line[marks.end() :]
        depth += sum(map(marks[0].count, QUOTE_MARKS))
    return Row(
        text if text.strip(_SPACE) else "",
        depth,
        len(line.rstrip()),
        soft,
        marks=marks[0] if marks else "",
    )


def plain_rows(top: str, bottom: str | None, parameters: dict[str, str], most: int) -> list[Row]:
    """Return about `most` rows at most. `bottom` is the end of a text whose middle was cut out."""
    if (marker := history.end_of_marker(top)) is not None:
        top, bottom = _thinned(top, marker), bottom and _thinned(bottom, 0)
    lines = top.split("\n", most)
    if len(lines) > most:
        rest = lines.pop()
        if bottom is None and rest.count("\n") <= most // 10:
            lines += rest.split("\n")
        else:
            bottom = rest if bottom is None else bottom
    elif bottom is not None and len(lines[-1]) <= LONGEST_LINE:
        lines.pop()  # Half a line may say something else than the whole.
    rows = _rows(lines, parameters)
    if bottom is None:
        return rows
    last = _rows(bottom.rsplit("\n", most // 10)[1:], parameters)
    is_in_quote = _begins_quoted(reversed(rows)) and _begins_quoted(last)
    return [*rows, GAP_IN_QUOTE if is_in_quote else GAP, *last]


def _thinned(text: str, position: int) -> str:
    """Drop the middle of the quote that follows this position, since it is never read."""
    if not (edge := _QUOTED_EDGE.match(text, position)):
        return text
    unquoted = _UNQUOTED.search(text, edge.end())
    end = unquoted.start() if unquoted else len(text)
    for _ in range(_EDGE_ROWS):
        end = max(text.rfind("\n", edge.end(), end), edge.end())
    return text[: edge.end()] + text[end:]


def _begins_quoted(rows: Iterable[Row]) -> bool:
    return next((row for row in rows if row.text or row.depth), BLANK).depth > 0


def _rows(lines: list[str], parameters: dict[str, str]) -> list[Row]:
    is_flowed = parameters.get("format", "").lower() == "flowed"
    rows = [row_of(line, not is_flowed) for line in lines]
    if is_flowed:
        return _unflowed(rows, parameters.get("delsp", "").lower() == "yes")
    return _rejoined(rows, lines)


def _rejoined(rows: list[Row], lines: list[str]) -> list[Row]:
    """Rejoin a wrapped line that only happens to begin with a quote mark."""
    joined: list[Row] = []
    for index, row in enumerate(rows):
        if row.depth and 0 < index < len(rows) - 1 and _is_wrapped(rows, lines, index):
            above = joined.pop()
            row = above._replace(text=f"{above.text} {lines[index]}")
        joined.append(row)
    return joined


def _is_wrapped(rows: list[Row], lines: list[str], index: int) -> bool:
    """Whether this row and the unquoted ones around it break just where one margin would."""
    above, row, below = rows[index - 1 : index + 2]
    if above.depth or below.depth or not (above.text and row.text and below.text):
        return False
    margin = max(above.width, row.width, below.width)
    if margin < _NARROWEST_MARGIN or above.text.rstrip().endswith(":"):
        return False
    return not history.has_marker(row.text) and all(
        rows[at].width + 1 + len(lines[at + 1].lstrip().partition(" ")[0]) > margin
        for at in (index - 1, index)
    )


def _unflowed(rows: list[Row], delete_space: bool) -> list[Row]:
    """Join the soft line breaks of format=flowed (RFC 3676)."""
    joined: list[Row] = []
    pieces: list[str] = []
    for row, following in zip(rows, [*rows[1:], BLANK], strict=False):
        text = row.text.removeprefix(" ") if pieces else row.text
        flows = text.endswith(" ") and following.text and following.depth == row.depth
        if flows and "-- " not in (row.text.lstrip(), following.text.lstrip()):
            pieces.append(text[:-1] if delete_space else text)
        elif pieces:
            text = "".join(pieces) + text
            joined.append(Row(text, row.depth, len(text.rstrip())))
            pieces = []
        else:
            joined.append(row)
    return joined
