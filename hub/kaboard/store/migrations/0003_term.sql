-- One row, which tells a database's own backups from those of any other.
CREATE TABLE origin (
    database_id TEXT NOT NULL,  -- random, and given by the hub that first opens the database
    backup_number INTEGER NOT NULL  -- in a backup, its place in the order in which they were made
);
INSERT INTO origin VALUES ('', 0);
DROP TABLE stamp;
