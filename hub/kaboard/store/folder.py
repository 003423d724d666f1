"""The data folder: what is in it, and making sure that one hub at a time writes there."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from kaboard.api import KaboardError
from kaboard.store.archive import SqliteArchive
from kaboard.store.schema import bundled_migrations, format_version, migrate
from kaboard.store.writer import Writer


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
    def settings(self) -> Path:
        return self.path / "settings.toml"

    @property
    def admin_key(self) -> Path:
        return self.path / "admin.json"

    @contextmanager
    def open_for_hub(self, *, strict: bool = False) -> Iterator[tuple[SqliteArchive, Writer]]:
        with ExitStack() as stack:
            with self._explaining_errors():
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(closing(self._lock()))
                self.database.touch(mode=0o600)
                writing = stack.enter_context(closing(self._connect()))
                migrate(writing, self.database, bundled_migrations())
                writer = Writer(writing, strict=strict)
                reading = stack.enter_context(closing(self._connect()))
            yield SqliteArchive(reading), writer

    @contextmanager
    def open_for_reading(self) -> Iterator[sqlite3.Connection]:
        """Safe whether or not a hub is running."""
        if not self.database.is_file():
            raise KaboardError(f"there are no games in {self.path}; name the folder with --data")
        with self._explaining_errors(), closing(self._connect()) as database:
            newest = len(bundled_migrations())
            if format_version(database, self.database, newest) < newest:
                raise KaboardError(f"{self.database} is of an older format; run kaboard serve once")
            yield database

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
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (FileExistsError, NotADirectoryError):
            raise KaboardError(f"{self.path} is not a folder; choose one with --data") from None
        except (OSError, sqlite3.OperationalError) as error:
            reason = getattr(error, "strerror", None) or error
            raise KaboardError(
                f"can't write in the data folder {self.path} ({reason}); "
                "check its permissions and free space, or choose another with --data"
            ) from None
        except sqlite3.DatabaseError as error:
            raise KaboardError(
                f"{self.database} is damaged ({error}); put a backup in its place"
            ) from None
