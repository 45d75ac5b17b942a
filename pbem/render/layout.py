"""Fitting text into a mail's 72 columns."""

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pbem.text.messages import joined

WIDTH = 72
_WIDTHS = range(WIDTH, 50, -3)


def wrap(line: str, width: int = WIDTH) -> list[str]:
    if len(line) <= width:
        return [line]
    depth = min(len(line) - len(line.lstrip()), 8)
    return textwrap.wrap(
        line, width, subsequent_indent=" " * (depth and depth + 2), break_on_hyphens=False
    ) or [""]


def wrap_guarded(line: str, guard: Callable[[str], str]) -> list[str]:
    """Wrap a line so that no piece of it reads as a command when a reply quotes it.

    Narrower widths are tried first. If none helps, `guard` puts such pieces in quotes.
    """
    for width in _WIDTHS if len(line) > WIDTH else ():
        pieces = wrap(line, width)
        if all(guard(piece) == piece for piece in pieces):
            return pieces
    return [guard(piece) for piece in wrap(line)]


class Rows(NamedTuple):
    """A table, which the command line and a mail each lay out in their own way."""

    columns: Sequence[str]  # Only the first has a capital, as they run on in a mail.
    rows: Sequence[Sequence[str]]
    empty: str  # What to say if there is no row.

    def for_mail(self) -> str:
        """Write each row as a short paragraph, since a phone's font would break up columns."""
        return joined(map(self._paragraph, self.rows), "\n") or self.empty

    def __str__(self) -> str:
        return str(self.for_mail())

    def _paragraph(self, row: Sequence[str]) -> str:
        cells = zip(self.columns[1:], row[1:], strict=True)
        details = joined((joined(pair, ": ") for pair in cells if pair[1]), "; ")
        return joined([joined([self.columns[0], row[0]], ": "), details], "\n  ")
