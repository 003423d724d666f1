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
