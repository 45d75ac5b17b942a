"""The tables of each format, as the statements that lead to it from the one before."""

FORMAT_1 = """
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
"""

FORMAT_2 = """
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, address TEXT NOT NULL, game TEXT COLLATE NOCASE,
    at REAL NOT NULL, record BLOB NOT NULL
);
CREATE INDEX questions_address ON questions (address);

ALTER TABLE tokens RENAME TO tokens_1;
CREATE TABLE tokens (
    token TEXT PRIMARY KEY, address TEXT NOT NULL, game TEXT, seat_token TEXT, made REAL NOT NULL,
    question INTEGER
) WITHOUT ROWID;
INSERT INTO tokens SELECT token, address, game, seat_token, made,
    CASE WHEN request IS NOT NULL THEN row_number() OVER (ORDER BY made, token) END FROM tokens_1;
INSERT INTO questions SELECT question, old.address, old.game, old.made, request
    FROM tokens JOIN tokens_1 AS old USING (token) WHERE question IS NOT NULL;
DROP TABLE tokens_1;

ALTER TABLE games ADD COLUMN mover TEXT;
ALTER TABLE inbox ADD COLUMN retries INTEGER NOT NULL DEFAULT 0;
ALTER TABLE inbox ADD COLUMN retry_at REAL;
ALTER TABLE outbox ADD COLUMN bounces INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN left_at REAL;
ALTER TABLE texts ADD COLUMN head BLOB;
UPDATE meta SET key = 'fetch outage', value = CAST('{}' AS BLOB) WHERE key = 'fetch error';
DELETE FROM meta WHERE key IN ('send error', 'send after');
"""

FORMAT_3 = """
-- Who owes a turn
ALTER TABLE games RENAME TO games_2;
CREATE TABLE games (
    name TEXT PRIMARY KEY COLLATE NOCASE, ruleset TEXT NOT NULL, turn INTEGER NOT NULL,
    status TEXT NOT NULL, players TEXT NOT NULL, held TEXT, owed BLOB NOT NULL, due REAL,
    think_at REAL
) WITHOUT ROWID;
INSERT INTO games SELECT name, ruleset, turn, status, players, held, clock, due, NULL FROM games_2;
DROP TABLE games_2;
CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_held ON games (name) WHERE held IS NOT NULL;
CREATE INDEX games_thinking ON games (think_at) WHERE think_at IS NOT NULL;

-- Members

-- Results and archived games
ALTER TABLE results ADD COLUMN sides BLOB;
ALTER TABLE results ADD COLUMN is_draw INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_order ON results (ruleset, at);
CREATE TABLE ratings (
    ruleset TEXT NOT NULL, address TEXT NOT NULL, value REAL NOT NULL, games INTEGER NOT NULL,
    wins INTEGER NOT NULL, draws INTEGER NOT NULL, PRIMARY KEY (ruleset, address)
) WITHOUT ROWID;
CREATE TABLE archived (name TEXT PRIMARY KEY COLLATE NOCASE) WITHOUT ROWID;

-- Tournaments
CREATE TABLE tournaments (
    name TEXT PRIMARY KEY COLLATE NOCASE, state TEXT NOT NULL, stalled INTEGER NOT NULL,
    record BLOB NOT NULL
);

-- Digests
CREATE TABLE digests (
    id INTEGER PRIMARY KEY, address TEXT NOT NULL, game TEXT COLLATE NOCASE, author TEXT,
    record BLOB NOT NULL
);
CREATE INDEX digests_address ON digests (address);
CREATE TABLE agenda (
    address TEXT NOT NULL, errand TEXT NOT NULL, due REAL NOT NULL, PRIMARY KEY (address, errand)
) WITHOUT ROWID;
CREATE INDEX agenda_due ON agenda (due);
"""

FORMAT_4 = """
-- The mails that we moved to the processed folder, which alone may be deleted from it
CREATE TABLE filed (
    place TEXT NOT NULL, mark BLOB NOT NULL, at REAL NOT NULL, PRIMARY KEY (place, mark)
) WITHOUT ROWID;

-- If passes have run, the first came no earlier than the database was made
INSERT INTO meta SELECT 'first passes', CAST('{"":' || CAST(value AS TEXT) || '}' AS BLOB)
    FROM meta WHERE key = 'opened' AND EXISTS (SELECT 1 FROM meta WHERE key = 'fetch outage');
"""
