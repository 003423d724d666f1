-- One row, which tells a database's own backups from those of any other.
CREATE TABLE origin (
    database_id TEXT NOT NULL,  -- random, and given by the hub that first opens the database
    backup_number INTEGER NOT NULL  -- in a backup, its place in the order in which they were made
);
INSERT INTO origin VALUES ('', 0);
DROP TABLE stamp;

-- A table's events hold facts and player ids, so that a rename or an erasure reaches every game.
-- Endings go first, since their sentences are searched for the names that the seatings still hold.
UPDATE events SET fields = table_event_as_facts(
    kind,
    fields,
    (SELECT group_concat(hex(seating.fields)) FROM events AS seating
        WHERE seating.table_number = events.table_number AND seating.kind = 'Seated'),
    (SELECT group_concat(coalesce(value, '')) FROM tables, json_each(reserved)
        WHERE number = table_number AND json_valid(reserved))
) WHERE kind IN ('Ended', 'Closed');
UPDATE events SET fields = table_event_as_facts(kind, fields, NULL, NULL) WHERE kind = 'Seated';
-- A seat that is kept for a player, by the id in `invited`, has '' in place of their name.
UPDATE tables SET reserved = (
    SELECT json_group_array(CASE
        WHEN seat.key IN (SELECT json_extract(value, '$[0]') FROM json_each(invited)) THEN ''
        ELSE seat.value
    END) FROM json_each(reserved) AS seat
) WHERE invited != '[]' AND json_valid(invited) AND json_valid(reserved);
-- JSON: pairs of a kept seat and the token of its invitation's link.
ALTER TABLE tables ADD COLUMN tokens TEXT NOT NULL DEFAULT '[]';

-- Members have a group, and are recognised by the name and group that a class list first gave them.
ALTER TABLE players ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN listed_name TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN listed_group TEXT NOT NULL DEFAULT '';
UPDATE players SET listed_name = coalesce(
    (SELECT old_key FROM new_names WHERE new_names.name = players.name), name
) WHERE password_hash IS NOT NULL AND kind = 'human';

-- A bot may belong to a member. Its password_hash is then '', since the owner's password opens it.
ALTER TABLE players ADD COLUMN owner_id INTEGER;
CREATE INDEX bots_by_owner ON players (owner_id) WHERE owner_id IS NOT NULL;

-- A name that the host has changed leads to a player, and no longer to another name.
CREATE TABLE former_names (name_key TEXT PRIMARY KEY, player_id INTEGER NOT NULL) WITHOUT ROWID;
INSERT OR REPLACE INTO former_names SELECT old_key, id FROM new_names JOIN players USING (name)
ORDER BY password_hash IS NOT NULL, visited_at;
DROP TABLE new_names;

ALTER TABLE switches ADD COLUMN changed_at REAL NOT NULL DEFAULT 0;

-- Whether a table or a tournament refers to the player. Any other guest goes when their code expires.
ALTER TABLE players ADD COLUMN has_history INTEGER NOT NULL DEFAULT 0;
CREATE INDEX guests_without_history ON players (visited_at)
WHERE password_hash IS NULL AND NOT has_history;
-- Events hold the id in msgpack, so this compares the hex of both: a byte, or a marker and 1 to 4.
WITH mentions (rest) AS (
    SELECT hex(substr(fields, 3, 5)) FROM events WHERE kind = 'Seated'
    UNION SELECT hex(substr(fields, 2, 5)) FROM tournament_events WHERE kind = 'Entered'
)
UPDATE players SET has_history = 1
WHERE printf(
    CASE WHEN id < 128 THEN '%02X' WHEN id < 256 THEN 'CC%02X' WHEN id < 65536 THEN 'CD%04X'
    ELSE 'CE%08X' END, id
) IN (
    SELECT substr(
        rest, 1, CASE substr(rest, 1, 2) WHEN 'CC' THEN 4 WHEN 'CD' THEN 6 WHEN 'CE' THEN 10 ELSE 2 END
    ) FROM mentions
)
OR id IN (
    SELECT json_extract(value, '$[1]')
    FROM tables, json_each(CASE WHEN json_valid(invited) THEN invited ELSE '[]' END)
)
OR id IN (SELECT json_extract(spec, '$.organiser_id') FROM tournaments WHERE json_valid(spec));

-- A deleted tournament keeps its row, since its games refer to its number.
ALTER TABLE tournaments ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;

-- One row: what the host has chosen for the projector. It is auto, games or a tournament's number.
CREATE TABLE projector (choice TEXT NOT NULL);
INSERT INTO projector VALUES ('auto');

-- What a person has chosen for their terminal, and the SSH keys that open a member's account.
CREATE TABLE preferences (
    player_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_on INTEGER NOT NULL,
    PRIMARY KEY (player_id, name)
) WITHOUT ROWID;
CREATE TABLE ssh_keys (
    player_id INTEGER NOT NULL,
    digest TEXT NOT NULL,  -- of the key's fingerprint and the password's hash
    UNIQUE (player_id, digest)
);
