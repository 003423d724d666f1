"""Brings a database up to this version's format, or refuses it."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib import resources
from pathlib import Path

from kaboard.api import KaboardError

APPLICATION_ID = int.from_bytes(b"kabd")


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


def migrate(database: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    found = format_version(database, path, len(migrations))
    for version in range(found, len(migrations)):
        if 0 < version == found:
            back_up(database, path.with_name(f"{path.stem}-format-{version}.backup"))
        try:
            # Without BEGIN, a script that fails half-way would keep half of its changes.
            database.executescript(
                f"BEGIN; {migrations[version]}\n; PRAGMA user_version = {version + 1};"
                f"PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
            )
        except sqlite3.Error:
            database.rollback()
            raise


def back_up(database: sqlite3.Connection, target: Path) -> None:
    """A consistent copy in one file, even while a hub is writing. It is checked for damage."""
    unfinished = target.with_name(f"{target.name}.part")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(unfinished)) as copy:
            database.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
