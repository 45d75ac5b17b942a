"""Copying rows between two databases of the same format. Table names come only from our code."""

import sqlite3

_CHILDREN = (
    'SELECT child.name, link."from" FROM sqlite_master AS child, '
    "pragma_foreign_key_list(child.name) AS link "
    "WHERE child.type = 'table' AND link.\"table\" = ?"
)


def copy_all(source: sqlite3.Connection, target: sqlite3.Connection, table: str) -> None:
    rows = source.execute(f"SELECT * FROM {table}")
    marks = ", ".join("?" * len(rows.description))
    target.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)


def copy_row(
    source: sqlite3.Connection, target: sqlite3.Connection, table: str, row: int, **changes: object
) -> int:
    """Copy the row with this `id`, and the rows that refer to it. Returns its new `id`."""
    added = _copy(source, target, table, "id", row, {"id": None, **changes})
    assert added is not None
    for child, column in source.execute(_CHILDREN, (table,)).fetchall():
        _copy(source, target, child, column, row, {column: added})
    return added


def _copy(
    source: sqlite3.Connection,
    target: sqlite3.Connection,
    table: str,
    column: str,
    value: int,
    changes: dict[str, object],
) -> int | None:
    rows, added = source.execute(f"SELECT * FROM {table} WHERE {column} = ?", (value,)), None
    names = [name for name, *_ in rows.description]
    insert = f"INSERT INTO {table} VALUES ({', '.join(f':{name}' for name in names)})"
    for row in rows:
        added = target.execute(insert, dict(zip(names, row, strict=True)) | changes).lastrowid
    return added
