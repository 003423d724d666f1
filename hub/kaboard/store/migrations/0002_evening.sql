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
