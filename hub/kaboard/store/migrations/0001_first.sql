CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    kind TEXT NOT NULL,
    code_hash TEXT NOT NULL,
    password_hash TEXT
);
CREATE UNIQUE INDEX registered_names ON players (name_key) WHERE password_hash IS NOT NULL;

CREATE TABLE tables (
    number INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    options TEXT NOT NULL,  -- JSON, like the next three
    teams TEXT NOT NULL,
    clock TEXT NOT NULL,
    reserved TEXT NOT NULL,
    opened_at REAL NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
);
-- Start-up reads through this, so it takes no longer as finished games pile up.
CREATE INDEX unfinished_tables ON tables (number) WHERE NOT finished;

CREATE TABLE events (
    table_number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    fields BLOB NOT NULL,  -- a msgpack array
    PRIMARY KEY (table_number, position)
) WITHOUT ROWID;

CREATE TABLE games_played (
    player_id INTEGER NOT NULL,
    table_number INTEGER NOT NULL,
    PRIMARY KEY (player_id, table_number)
) WITHOUT ROWID;

CREATE TABLE ratings (
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (game, name)
) WITHOUT ROWID;

CREATE TABLE sanctions (
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    PRIMARY KEY (kind, target)
) WITHOUT ROWID;
