"""The database's tables. `PRAGMA user_version` counts the migrations that have been applied."""

import sqlite3

from pbem.errors import BadInput

# Never change a released step: add one.
_MIGRATIONS = [
    """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;

    CREATE TABLE games (
        name TEXT PRIMARY KEY COLLATE NOCASE, ruleset TEXT NOT NULL, turn INTEGER NOT NULL,
        status TEXT NOT NULL, players TEXT NOT NULL, waiting TEXT, held TEXT,
        clock BLOB NOT NULL, due REAL
    ) WITHOUT ROWID;
    CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;
    CREATE INDEX games_held ON games (name) WHERE held IS NOT NULL;

    CREATE TABLE files (
        name TEXT PRIMARY KEY COLLATE NOCASE, on_disk BLOB, record BLOB NOT NULL,
        text TEXT NOT NULL
    );
    CREATE TABLE unflushed (name TEXT PRIMARY KEY COLLATE NOCASE) WITHOUT ROWID;

    CREATE TABLE seats (
        game TEXT NOT NULL COLLATE NOCASE, address TEXT NOT NULL, token TEXT,
        PRIMARY KEY (game, address)
    ) WITHOUT ROWID;
    CREATE INDEX seats_address ON seats (address);

    CREATE TABLE tokens (
        token TEXT PRIMARY KEY, address TEXT NOT NULL, game TEXT, seat_token TEXT, request BLOB,
        made REAL NOT NULL
    ) WITHOUT ROWID;

    CREATE TABLE people (address TEXT PRIMARY KEY, record BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE lobbies (name TEXT PRIMARY KEY COLLATE NOCASE, record BLOB NOT NULL);
    CREATE TABLE results (
        game TEXT PRIMARY KEY COLLATE NOCASE, ruleset TEXT NOT NULL, at REAL NOT NULL,
        places BLOB NOT NULL
    );
    CREATE TABLE alerts (key TEXT PRIMARY KEY, text TEXT NOT NULL, at REAL NOT NULL);
    CREATE TABLE tallies (key TEXT NOT NULL, at REAL NOT NULL);
    CREATE INDEX tallies_key ON tallies (key, at);

    CREATE TABLE seen (key BLOB PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE inbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB NOT NULL, arrived REAL NOT NULL,
        too_big INTEGER NOT NULL, state TEXT NOT NULL DEFAULT 'new',
        suspect INTEGER NOT NULL DEFAULT 0, attempts INTEGER NOT NULL DEFAULT 0,
        sender TEXT, subject TEXT, game TEXT, outcome TEXT
    );
    CREATE INDEX inbox_open ON inbox (state, id) WHERE state != 'done';
    CREATE TABLE bodies (id INTEGER PRIMARY KEY REFERENCES inbox ON DELETE CASCADE, raw BLOB);

    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT, recipient TEXT NOT NULL, game TEXT,
        priority INTEGER NOT NULL, made REAL NOT NULL, state TEXT NOT NULL DEFAULT 'queued',
        attempts INTEGER NOT NULL DEFAULT 0, due REAL NOT NULL DEFAULT 0, error TEXT,
        subject TEXT NOT NULL, token TEXT NOT NULL
    );
    CREATE INDEX outbox_open ON outbox (state, id) WHERE state != 'sent';
    CREATE INDEX outbox_token ON outbox (token);
    CREATE TABLE texts (id INTEGER PRIMARY KEY REFERENCES outbox ON DELETE CASCADE, text TEXT);
    CREATE TABLE parcels (id INTEGER PRIMARY KEY REFERENCES outbox ON DELETE CASCADE, raw BLOB);
    """,
]
VERSION = len(_MIGRATIONS)


def version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise BadInput(f"The database has format {version}, which is unknown here; upgrade pbem.")
    return version


def migrate(db: sqlite3.Connection) -> None:
    """The caller holds the work lock."""
    db.execute("PRAGMA journal_mode = WAL")
    for done in range(version_of(db), VERSION):
        db.executescript(f"BEGIN; {_MIGRATIONS[done]}; PRAGMA user_version = {done + 1}; COMMIT")
