"""Lists of people as spreadsheets save and open them."""

import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    """CSV in which no cell is a formula. The byte order mark tells Excel that it is UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows([f"'{c}" if c.startswith(_FORMULA_STARTS) else c for c in row] for row in rows)
    return "\ufeff" + out.getvalue().removesuffix("\n")
