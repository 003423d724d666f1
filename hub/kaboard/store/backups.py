"""Copies of the database: making them, keeping a few, and putting one back."""

import datetime
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from kaboard.api import KaboardError
from kaboard.store.folder import DataFolder
from kaboard.store.schema import back_up, bundled_migrations, format_version

KEPT_DAYS = 7
_SPARE_BYTES = 100 * 1024 * 1024


def back_up_for_today(folder: DataFolder, today: datetime.date) -> None:
    """Make or renew today's copy, and keep those of the latest days on which the hub ran."""
    if shutil.disk_usage(folder.path).free < 2 * folder.database.stat().st_size + _SPARE_BYTES:
        raise KaboardError("the disk is nearly full")
    folder.backups.mkdir(mode=0o700, exist_ok=True)
    with folder.open_for_reading() as database:
        back_up(database, folder.backups / f"kaboard-{today}.db")
    for old in sorted(folder.backups.glob("kaboard-????-??-??.db"))[:-KEPT_DAYS]:
        old.unlink()


def restore(folder: DataFolder, backup: Path, now: datetime.datetime) -> Path | None:
    """Put a backup in place. Returns the folder that keeps what was there, if anything was."""
    if not backup.is_file():
        raise KaboardError(f"there is no file {backup}")
    incoming = folder.database.with_name("restoring.db")
    # A copy with its own log beside it is read with that log, but ours may not be the copy's.
    how = "immutable=1" if backup.resolve() == folder.database.resolve() else "mode=ro"
    with folder.locked():
        try:
            with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?{how}", uri=True)) as source:
                if not format_version(source, backup, len(bundled_migrations())):
                    raise KaboardError(f"{backup} is empty, so nothing was restored")
                back_up(source, incoming)
        except sqlite3.DatabaseError as error:
            raise KaboardError(f"{backup} can't be read ({error}); try another backup") from None
        present = sorted(folder.path.glob(f"{folder.database.name}*"))
        kept = folder.path / f"before-restore-{now:%Y-%m-%d-%H%M%S-%f}"
        for file in [*present, *filter(Path.exists, [folder.set_aside_list])]:
            kept.mkdir(exist_ok=True)
            file.replace(kept / file.name)
        incoming.replace(folder.database)
    return kept if present else None
