"""Fitting text into a mail's 72 columns."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

WIDTH = 72


def wrap(line: str) -> list[str]:
    if len(line) <= WIDTH:
        return [line]
    depth = min(len(line) - len(line.lstrip()), 8)
    return textwrap.wrap(
        line, WIDTH, subsequent_indent=" " * (depth and depth + 2), break_on_hyphens=False
    ) or [""]


class Rows(NamedTuple):
    """A table, which the command line and a mail each lay out in their own way."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    empty: str  # What to say if there is no row.

    def __str__(self) -> str:
        """A phone's proportional font would break columns, so each row is a short paragraph."""
        return "\n".join(map(self._paragraph, self.rows)) or self.empty

    def _paragraph(self, row: Sequence[str]) -> str:
        cells = zip(self.columns[1:], row[1:], strict=True)
        details = "; ".join(f"{column.lower()}: {cell}" for column, cell in cells if cell)
        return f"{self.columns[0]}: {row[0]}\n  {details}"
