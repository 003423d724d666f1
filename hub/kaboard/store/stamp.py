"""Tells whether a write-ahead log belongs to the database beside it, which SQLite never asks.

The first commit in each fresh log gives the database a new random stamp, and keeps the one before.
So the file alone must have one of the two stamps that it has when read through its own log.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

_USES_A_LOG = b"\x02\x02"
"""Bytes 18 and 19 of the file. A backup has others."""


def restamp(database: sqlite3.Connection) -> None:
    database.execute("UPDATE stamp SET previous = current, current = random()")


def has_a_foreign_log(database: Path) -> bool:
    log = database.with_name(f"{database.name}-wal")
    if not log.is_file() or not log.stat().st_size:
        return False
    if not database.is_file():
        return True
    with database.open("rb") as file:
        if file.read(20)[18:] != _USES_A_LOG:
            return True
    try:
        alone, _ = _stamps(database, "immutable=1")
    except sqlite3.DatabaseError:  # an older format, or a crash in the middle of a checkpoint
        return False
    try:
        return alone not in _stamps(database, "mode=ro")
    except sqlite3.OperationalError:  # not the contents' fault, and opening it will say why
        return False
    except sqlite3.DatabaseError:
        return True


def _stamps(database: Path, how: str) -> tuple[int, int]:
    with closing(sqlite3.connect(f"{database.as_uri()}?{how}", uri=True)) as reading:
        row = reading.execute("SELECT current, previous FROM stamp").fetchone()
    if row is None:
        raise sqlite3.DatabaseError("it has no stamp")
    return row[0], row[1]
