"""Opening the database for a reader that must change nothing and keep nobody waiting."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pbem.errors import TryLater
from pbem.settings import Settings
from pbem.store import migrations
from pbem.store.store import DATABASE, Store

_PATIENCE = 2  # Seconds. In WAL mode a reader waits only while a writer opens or closes the file.


@contextmanager
def read_only(settings: Settings) -> Iterator[Store]:
    """One consistent state of the store, without a lock, a migration or a look at game files."""
    with closing(_connect(Path(settings.data_dir, DATABASE))) as db:
        db.execute("PRAGMA query_only = ON")
        db.execute("BEGIN")
        if not migrations.is_current(db):
            raise TryLater("The database is from an earlier release. `pbem tick` upgrades it.")
        yield Store(settings, db)


def _connect(path: Path) -> sqlite3.Connection:
    try:
        path.stat()
    except FileNotFoundError:  # No pass has run yet, so the club is empty.
        migrations.migrate(db := sqlite3.connect(":memory:", isolation_level=None))
        return db
    return sqlite3.connect(
        f"{path.as_uri()}?mode=ro", timeout=_PATIENCE, isolation_level=None, uri=True
    )
