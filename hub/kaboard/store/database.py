"""Any kaboard database: its format, its upgrades, and how it is read and copied.

Only SQLite may open the files of a database that this process has in use. Closing any descriptor
of a file drops all of the process's locks on it. The next program to read the database would then
take itself for the last user, and delete the write-ahead log from under the hub.
"""

import itertools
import os
import sqlite3
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from kaboard.api import KaboardError
from kaboard.store.migrations.functions import add_functions

APPLICATION_ID = int.from_bytes(b"kabd")


class Origin(NamedTuple):
    """Which database a backup was made from, and how many backups came before it."""

    database_id: str | None = None
    backup_number: int = 0


class Reader:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def _rows(self, query: str, *values: object) -> list[Any]:
        # Reading to the end releases the snapshot, which would otherwise hold up checkpoints.
        return self._database.execute(query, values).fetchall()


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    """Open a database that exists. The `options` are those of SQLite's URIs."""
    uri = f"{path.resolve().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def bundled_migrations() -> list[str]:
    """The scripts in `migrations/`. A database's version is how many of them it has had."""
    folder = resources.files("kaboard.store") / "migrations"
    scripts = [script for script in folder.iterdir() if script.name.endswith(".sql")]
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda s: s.name)]


def format_version(database: sqlite3.Connection, path: Path, newest: int) -> int:
    """The database's version, if this kaboard can read it. It changes nothing."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (is_empty,) = database.execute("SELECT count(*) = 0 FROM sqlite_master").fetchone()
    if application != APPLICATION_ID and not is_empty:
        raise KaboardError(f"{path} is not a kaboard database; move it, or choose another --data")
    if version > newest:
        raise KaboardError(
            f"{path} has format {version}, newer than this kaboard's {newest}; upgrade kaboard"
        )
    return int(version)


def origin_of(database: sqlite3.Connection) -> Origin:
    return Origin(*database.execute("SELECT database_id, backup_number FROM origin").fetchone())


def migrate(database: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    """Bring a database up to date, and keep a copy of it as it was."""
    found = format_version(database, path, len(migrations))
    if 0 < found < len(migrations):
        copy_database(database, free_name(path.with_name(f"{path.stem}-format-{found}.backup")))
    upgrade(database, found, migrations)


def upgrade(database: sqlite3.Connection, found: int, migrations: Sequence[str]) -> None:
    """Run the migrations that follow the format that was `found`, in one transaction."""
    if found == len(migrations):
        return
    add_functions(database)
    scripts = "\n;".join(migrations[found:])
    try:
        # Without BEGIN, a script that fails half-way would keep half of its changes.
        database.executescript(
            f"BEGIN; {scripts}\n; PRAGMA user_version = {len(migrations)};"
            f"PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
        )
    except sqlite3.Error:
        database.rollback()
        raise


def copy_database(
    database: sqlite3.Connection,
    target: Path,
    edit: Callable[[sqlite3.Connection], object] | None = None,
) -> None:
    """Make a consistent copy in one file, even while a hub is writing.

    The copy is checked for damage and changed by `edit`, and only then takes the target's place.
    """
    unfinished = target.with_name(f"{target.name}.part")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    try:
        with closing(connect(unfinished)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            database.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))
            if edit is not None:
                edit(copy)
        unfinished.replace(target)
        sync_folder(target.parent)
    finally:
        unfinished.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Until its folder is synced, a power cut can undo the renaming of a file."""
    if sys.platform != "win32":  # Windows can't open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def free_name(path: Path, replaceable: Callable[[Path], bool] = lambda path: False) -> Path:
    """The first of `name.db`, `name-2.db` and so on that no file has, or that may be replaced."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    paths = itertools.chain([path], numbered)
    return next(it for it in paths if not it.exists() or replaceable(it))
