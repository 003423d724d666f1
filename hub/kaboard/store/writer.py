"""Writes the journal's entries to the database."""

import sqlite3
from collections.abc import Sequence
from functools import singledispatch
from pathlib import Path

from kaboard.store.database import copy_database

_READERS_MILLISECONDS = 2000
"""How long compacting waits for others to finish reading. Moves wait meanwhile."""


@singledispatch
def write(entry: object, database: sqlite3.Connection) -> None:
    """Write one entry. Each type of entry registers its own statements."""
    raise TypeError(f"the store can't write a {type(entry).__name__}")


class Writer:
    """A transaction has two steps, so that another thread can take the one that waits for the disk.

    A step that raises has undone the whole transaction. One thread at a time may use a writer.
    """

    def __init__(self, database: sqlite3.Connection, *, survive_power_cuts: bool = True) -> None:
        self._database = database
        # fullfsync is for macOS, whose plain sync leaves the data in the drive's cache.
        database.executescript(
            f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = {"FULL" if survive_power_cuts else "NORMAL"};
            PRAGMA fullfsync = ON;
            PRAGMA busy_timeout = 0;
            """
        )
        # The log appears at the first read, and the hub takes any later change of files for a loss.
        database.execute("PRAGMA user_version").fetchall()

    def stage(self, entries: Sequence[object]) -> None:
        """Begin a transaction, and write the entries to SQLite's cache."""
        database = self._database
        database.execute("BEGIN IMMEDIATE")
        try:
            for entry in entries:
                write(entry, database)
        except BaseException:
            database.rollback()
            raise

    def commit(self) -> None:
        """Put the staged entries on the disk. Readers see none of them before that."""
        try:
            self._database.commit()
        except BaseException:
            self._database.rollback()  # does nothing if a full disk has rolled back already
            raise

    def compact(self) -> None:
        """Write the database afresh and empty its log, so that no deleted row is left in either."""
        database = self._database
        database.execute(f"PRAGMA busy_timeout = {_READERS_MILLISECONDS}")
        try:
            database.execute("VACUUM")
            ((is_busy, _, _),) = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        finally:
            database.execute("PRAGMA busy_timeout = 0")
        if is_busy:
            raise sqlite3.OperationalError("another program is reading it")

    def copy_to(self, target: Path) -> None:
        copy_database(self._database, target)
