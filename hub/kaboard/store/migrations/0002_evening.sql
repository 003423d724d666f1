-- JSON: the terms besides the game, its options and the clock, where they aren't the defaults.
ALTER TABLE tables ADD COLUMN other_terms TEXT NOT NULL DEFAULT '{}';

CREATE TABLE tournaments (
    number INTEGER PRIMARY KEY,
    spec TEXT NOT NULL,  -- JSON
    changed_at REAL NOT NULL,
    finished_at REAL
);
CREATE INDEX tournaments_by_end ON tournaments (finished_at);

CREATE TABLE tournament_events (
    number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    fields BLOB NOT NULL,  -- a msgpack array
    PRIMARY KEY (number, position)
) WITHOUT ROWID;

-- Earlier visits weren't recorded, so the resume codes that are stored count from the upgrade.
ALTER TABLE players ADD COLUMN visited_at REAL NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN keeps_name INTEGER NOT NULL DEFAULT 0;
UPDATE players SET visited_at = strftime('%s', 'now');
CREATE INDEX guests_by_code ON players (code_hash) WHERE password_hash IS NULL;
CREATE INDEX kept_names ON players (visited_at) WHERE keeps_name;

CREATE TABLE device_codes (
    player_id INTEGER NOT NULL,
    code_hash TEXT NOT NULL,
    PRIMARY KEY (player_id, code_hash)
);

-- The lessons and puzzles that each player has solved.
CREATE TABLE solved (
    player_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    exercise TEXT NOT NULL,
    PRIMARY KEY (player_id, game, exercise)
) WITHOUT ROWID;

-- JSON: pairs of a kept seat and the id of the player that it is kept for.
ALTER TABLE tables ADD COLUMN invited TEXT NOT NULL DEFAULT '[]';

CREATE TABLE missed_endings (
    player_id INTEGER NOT NULL,
    table_number INTEGER NOT NULL,
    PRIMARY KEY (player_id, table_number)
) WITHOUT ROWID;

-- One row: for how long the hub has run, in all. Absences are measured against it.
CREATE TABLE uptime (seconds REAL NOT NULL);
INSERT INTO uptime VALUES (0);

CREATE TABLE absences (
    player_id INTEGER PRIMARY KEY,
    since REAL NOT NULL
);

-- One row, by which a write-ahead log is known to be this database's.
CREATE TABLE stamp (current INTEGER NOT NULL, previous INTEGER NOT NULL);
INSERT INTO stamp VALUES (0, 0);

CREATE TABLE switches (name TEXT PRIMARY KEY, mode TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE new_names (old_key TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE console_keys (digest TEXT PRIMARY KEY, made_at REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE ignoring (
    player_id INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    PRIMARY KEY (player_id, name_key)
) WITHOUT ROWID;
