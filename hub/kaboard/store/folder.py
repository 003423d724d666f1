"""The data folder: what is in it, and making sure that one hub at a time writes there."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from kaboard.api import KaboardError
from kaboard.records.text import decode
from kaboard.store.archive import SqliteArchive
from kaboard.store.schema import back_up, bundled_migrations, format_version, migrate
from kaboard.store.stamp import has_a_foreign_log
from kaboard.store.writer import Writer

_STUCK_LIST = "stuck-tables.txt"
_STUCK = f"its plugin never returned; once that is mended, the host can delete {_STUCK_LIST}"


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def at(cls, path: Path | None) -> "DataFolder":
        """The given folder, or the user's usual one."""
        usual = platformdirs.user_data_path("kaboard", appauthor=False)
        return cls((path or usual).expanduser().absolute())

    @property
    def database(self) -> Path:
        return self.path / "kaboard.db"

    @property
    def log(self) -> Path:
        return self.path / "kaboard.db-wal"

    @property
    def settings(self) -> Path:
        return self.path / "settings.toml"

    @property
    def admin_key(self) -> Path:
        return self.path / "admin.json"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def set_aside_list(self) -> Path:
        """The numbers of the tables at which a plugin has held up the hub."""
        return self.path / _STUCK_LIST

    def set_aside(self, table: int, is_stuck: bool) -> None:
        tables = self._set_aside_tables()
        (tables.add if is_stuck else tables.discard)(table)
        if tables:
            self.set_aside_list.write_text("".join(f"{number}\n" for number in sorted(tables)))
        else:
            self.set_aside_list.unlink(missing_ok=True)

    def file_identities(self) -> list[tuple[int, int] | None]:
        """These change if the database or its log is deleted, moved or replaced."""
        return [_identity(self.database), _identity(self.log)]

    def sync_log(self) -> None:
        """Closing a file drops the process's locks on it, but SQLite takes none on its log."""
        with self.log.open("r+b", buffering=0) as log:
            os.fsync(log)

    def place_for_a_rescue(self) -> Path:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        is_free = not any(self.file_identities())
        return self.database if is_free else self.path / "rescued.db"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps every hub out, or refuses if one is in."""
        with ExitStack() as stack:
            with self.explaining_errors():
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(closing(self._lock()))
            yield

    @contextmanager
    def open_for_hub(self, *, strict: bool = False) -> Iterator[tuple[SqliteArchive, Writer]]:
        with self.locked(), ExitStack() as stack:
            with self.explaining_errors():
                self._check_files()
                if not self.database.exists():
                    self._create()
                writing = stack.enter_context(closing(self._connect()))
                migrate(writing, self.database, bundled_migrations())
                writer = Writer(writing, strict=strict)
                reading = stack.enter_context(closing(self._connect()))
                troubles = dict.fromkeys(self._set_aside_tables(), _STUCK)
            yield SqliteArchive(reading, troubles), writer

    @contextmanager
    def open_for_reading(self) -> Iterator[sqlite3.Connection]:
        """Safe whether or not a hub is running."""
        if not self.database.is_file():
            raise KaboardError(f"there are no games in {self.path}; name the folder with --data")
        self._check_files()
        with self.explaining_errors(), closing(self._connect()) as database:
            newest = len(bundled_migrations())
            if format_version(database, self.database, newest) < newest:
                raise KaboardError(f"{self.database} is of an older format; run kaboard serve once")
            yield database

    def _check_files(self) -> None:
        """Opening the database would make a new one of an empty file, and apply any log."""
        if self.database.is_file() and not self.database.stat().st_size:
            raise KaboardError(f"{self.database} is empty; {self._advice}, or delete it")
        if has_a_foreign_log(self.database):
            raise KaboardError(
                f"{self.log} belongs to another database than {self.database.name}, "
                f"as when a backup is copied over that. Nothing was changed; {self._advice}"
            )

    def _create(self) -> None:
        """Whole or not at all, so that an empty file is never ours."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
            migrate(new, self.database, bundled_migrations())
            back_up(new, self.database)

    def _set_aside_tables(self) -> set[int]:
        written = self.set_aside_list.read_bytes() if self.set_aside_list.is_file() else b""
        return {int(number) for number in re.findall("[0-9]{1,18}", decode(written).text)}

    @property
    def _advice(self) -> str:
        latest = max(self.backups.glob("kaboard-*.db"), default=None)
        return f"put a backup in place with: kaboard admin restore {latest or 'FILE'}"

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.database, isolation_level=None, check_same_thread=False)

    def _lock(self) -> sqlite3.Connection:
        """SQLite's own lock works on every system, and ends with the process however that ends."""
        lock = sqlite3.connect(self.path / "hub.lock", isolation_level=None, timeout=0)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise KaboardError(
                f"the data folder {self.path} is in use by another hub; "
                "stop that one, or choose another folder with --data"
            ) from None
        return lock

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (FileExistsError, NotADirectoryError):
            raise KaboardError(f"{self.path} is not a folder; choose one with --data") from None
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise KaboardError(
                    f"another program has {self.database} locked; close it"
                ) from None
            reason = getattr(error, "strerror", None) or error
            raise KaboardError(
                f"can't write in the data folder {self.path} ({reason}); "
                "check its permissions and free space, or choose another with --data"
            ) from None
        except sqlite3.DatabaseError as error:
            raise KaboardError(f"{self.database} is damaged ({error}); {self._advice}") from None


def _identity(file: Path) -> tuple[int, int] | None:
    try:
        facts = file.stat()
    except OSError:
        return None
    return facts.st_dev, facts.st_ino
