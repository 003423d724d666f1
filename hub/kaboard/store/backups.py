"""The hub's daily backups, and putting a backup in place of the database."""

import datetime
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from kaboard.api import KaboardError
from kaboard.store.archive import SqliteArchive
from kaboard.store.database import (
    bundled_migrations,
    connect,
    copy_database,
    format_version,
    free_name,
    origin_of,
    sync_folder,
)
from kaboard.store.folder import DataFolder

KEPT_DAYS = 7
_SPARE_BYTES = 100 * 1024 * 1024


def back_up_for_today(folder: DataFolder, today: datetime.date) -> None:
    """Make or renew today's backup, and keep the latest few. Other databases' are left alone.

    A database that nobody has used gets none, or the host would be advised to restore that one.
    """
    backups = folder.daily_backups()
    number = 1 + max((origin.backup_number for origin in backups.values()), default=0)
    with folder.open_for_reading() as database:
        if SqliteArchive(database).is_empty():
            return
        if shutil.disk_usage(folder.path).free < 2 * folder.database.stat().st_size + _SPARE_BYTES:
            raise KaboardError("the disk is nearly full")
        folder.backups.mkdir(mode=0o700, exist_ok=True)
        database_id = origin_of(database).database_id
        own = [file for file, origin in backups.items() if origin.database_id == database_id]
        target = free_name(folder.backups / f"kaboard-{today}.db", replaceable=own.__contains__)
        numbering = "UPDATE origin SET backup_number = ?"
        copy_database(database, target, edit=lambda copy: copy.execute(numbering, (number,)))
    earlier = [file for file in own if file != target]
    for file in earlier[: 1 - KEPT_DAYS]:
        file.unlink()


def restore(folder: DataFolder, backup: Path, now: datetime.datetime) -> Path | None:
    """Put a backup in place. Returns the folder that keeps what was there, if anything was."""
    if not backup.is_file():
        raise KaboardError(f"there is no file {backup}")
    incoming = folder.database.with_name("restoring.db")
    # A copy with its own log beside it is read with that log, but ours may not be the copy's.
    options = "immutable=1" if backup.resolve() == folder.database.resolve() else "mode=ro"
    with folder.locked():
        try:
            with closing(connect(backup, options)) as source:
                if not format_version(source, backup, len(bundled_migrations())):
                    raise KaboardError(f"{backup} is empty, so nothing was restored")
                copy_database(source, incoming)
        except sqlite3.DatabaseError as error:
            raise KaboardError(f"{backup} can't be read ({error}); try another backup") from None
        present = sorted(folder.path.glob(f"{folder.database.name}*"))
        present += [file for file in folder.rescued_copies() if file.samefile(backup)]
        kept = folder.path / f"before-restore-{now:%Y-%m-%d-%H%M%S-%f}"
        for file in [*present, *filter(Path.exists, [folder.stuck_list])]:
            kept.mkdir(exist_ok=True)
            file.replace(kept / file.name)
        incoming.replace(folder.database)
        sync_folder(folder.path)
    return kept if present else None
