"""Tables, progress and output files."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from pbem.disk import refuse_database
from pbem.errors import BadInput
from pbem.render.layout import Rows

T = TypeVar("T")


def print_rows(table: Rows) -> None:
    """Padded columns that are never cut short, so they suit pipes and 10,000 rows alike."""
    from rich.cells import cell_len

    if not table.rows:
        print(table.empty)
        return
    rows = [[column.upper() for column in table.columns], *table.rows]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        print("".join(cells).rstrip())


def with_progress(items: Iterable[T], total: int, description: str) -> Iterable[T]:
    if total < 20 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)


def write_file(path: Path, data: bytes) -> None:
    refuse_database(path)
    try:
        path.write_bytes(data)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
    print(f"Wrote {path}.", file=sys.stderr)
