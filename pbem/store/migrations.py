"""Bringing a database up to date. `PRAGMA user_version` counts the steps that it has had."""

import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from pbem.disk import private_folder, sync
from pbem.errors import BadInput
from pbem.rules.registry import working_rulesets
from pbem.store import schema

Record = dict[str, Any]


def version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise BadInput(f"The database has format {version}, which is unknown here; upgrade pbem.")
    return version


def is_current(db: sqlite3.Connection) -> bool:
    return version_of(db) == FORMAT


def migrate(db: sqlite3.Connection, keep_in: Path | None = None) -> None:
    """Make all steps or none, after saving a copy in `keep_in`. The caller holds the work lock.

    Games are upgraded one by one as they are opened, since that needs their rulesets.
    """
    if (version := version_of(db)) == FORMAT:
        return
    if version and keep_in:
        _keep_copy(db, private_folder(keep_in), version)
    db.execute("PRAGMA journal_mode = WAL")
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in _STEPS[version:]:
            step(db)
        db.execute(f"PRAGMA user_version = {FORMAT}")


def _keep_copy(db: sqlite3.Connection, folder: Path, version: int) -> None:
    draft = folder / ".database.tmp"
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    with closing(sqlite3.connect(draft)) as copy:
        db.backup(copy)
    sync(draft)
    draft.replace(folder / f"pbem.format-{version}.{os.urandom(3).hex()}.sqlite")
    sync(folder)


def _run(db: sqlite3.Connection, script: str) -> None:
    for statement in script.split(";"):  # `executescript` would commit.
        db.execute(statement)


def _rewrite(db: sqlite3.Connection, table: str, key: str, step: Callable[[Record], None]) -> None:
    for name, stored in db.execute(f"SELECT {key}, record FROM {table}").fetchall():
        step(record := json.loads(stored))
        query = f"UPDATE {table} SET record = ? WHERE {key} = ?"
        db.execute(query, (json.dumps(record).encode(), name))


def _to_format_1(db: sqlite3.Connection) -> None:
    _run(db, schema.FORMAT_1)


def _to_format_2(db: sqlite3.Connection) -> None:
    """Give questions a table, a person's `mail` a word, and a lobby its rules version."""

    def person(record: Record) -> None:
        if not record.pop("every_move", True):
            record["mail"] = "turn"

    def lobby(record: Record) -> None:
        rules = working_rulesets().get(record["ruleset"])
        is_ours = record["ruleset"] in ("desert", "timbuktu")
        record["rules_version"] = rules.version if rules and not is_ours else 1

    _run(db, schema.FORMAT_2)
    _rewrite(db, "people", "address", person)
    _rewrite(db, "lobbies", "name", lobby)
    _index_movers(db)


def _index_movers(db: sqlite3.Connection) -> None:
    query = "SELECT name, waiting, record FROM games JOIN files USING (name) WHERE waiting NOTNULL"
    movers = [
        (seat.get("address"), name)
        for name, waiting, stored in db.execute(query)
        for seat in json.loads(stored)["seats"]
        if seat["name"] == waiting
    ]
    db.executemany("UPDATE games SET mover = ? WHERE name = ?", movers)


def _to_format_3(db: sqlite3.Connection) -> None:
    _clock_for_each_seat(db)
    _run(db, schema.FORMAT_3)


def _clock_for_each_seat(db: sqlite3.Connection) -> None:
    rows = db.execute("SELECT name, players, waiting, mover, clock FROM games").fetchall()
    for name, players, waiting, mover, clock in rows:
        owed = [
            {"seat": seat, "name": waiting, "address": mover, "clock": json.loads(clock)}
            for seat, player in enumerate(players.split("\n"), 1)
            if player == waiting
        ]
        db.execute("UPDATE games SET clock = ? WHERE name = ?", (json.dumps(owed).encode(), name))


def _to_format_4(db: sqlite3.Connection) -> None:
    """The alert about a late player gets their seat's number, as several may be late at once."""
    _run(db, schema.FORMAT_4)
    for name, owed in db.execute("SELECT name, owed FROM games").fetchall():
        late = [o["seat"] for o in json.loads(owed) if o["clock"].get("stage") == "waiting"]
        for seat in late[:1]:
            key = f"waiting:{name}"
            db.execute("UPDATE alerts SET key = ? WHERE key = ?", (f"{key}:{seat}", key))


# Never change a released step: add one. A record's new field with a default needs none.
_STEPS = (_to_format_1, _to_format_2, _to_format_3, _to_format_4)
FORMAT = len(_STEPS)
