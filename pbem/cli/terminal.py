"""Tables, questions, progress and output files."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from pbem.disk import refuse_database
from pbem.errors import BadInput
from pbem.render.layout import Rows
from pbem.render.webpage import GENERATOR
from pbem.store.files import digest
from pbem.store.store import Store

T = TypeVar("T")


def print_rows(table: Rows) -> None:
    """Print a table in padded columns that are never cut short, so that it suits pipes too."""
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


def choose(question: str, choices: Sequence[str]) -> str:
    """Ask until the answer is one of the choices, or its start. No answer means the last one."""
    while True:
        answer = typer.prompt(f"{question} ({', '.join(choices)})", choices[-1], err=True)
        if len(meant := [c for c in choices if c.startswith(answer.strip().lower())]) == 1:
            return meant[0]


def with_progress(items: Iterable[T], total: int, description: str) -> Iterable[T]:
    if total < 20 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)


def write_own_file(store: Store, path: Path, data: bytes) -> None:
    """Write the file. It may replace only what pbem wrote there."""
    refuse_database(path)
    key = f"wrote {digest(os.fsencode(path.resolve())).hex()}"
    if path.is_file() and (old := path.read_bytes()) not in (b"", data):
        is_page = GENERATOR.encode() in old[:1000]
        if not is_page and digest(old).hex() != store.meta.get(key, str):
            raise BadInput(
                f"{path} exists, and is not as pbem wrote it. Move it, or name another file."
            )
    try:
        path.write_bytes(data)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
    with store.work():
        store.meta.put(key, digest(data).hex())
    print(f"Wrote {path}.", file=sys.stderr)
