"""The data folder: what is in it, and making sure that one hub at a time writes there."""

import re
import secrets
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from kaboard.api import KaboardError
from kaboard.records.text import decode
from kaboard.store.archive import SqliteArchive
from kaboard.store.database import (
    Origin,
    bundled_migrations,
    connect,
    copy_database,
    format_version,
    free_name,
    migrate,
    origin_of,
)
from kaboard.store.writer import Writer

_STUCK_LIST = "stuck-tables.txt"
_STUCK = f"its plugin never returned; once that is mended, the host can delete {_STUCK_LIST}"
_USES_A_LOG = b"\x02\x02"
"""Bytes 18 and 19 of a database that a hub has opened. A backup has others."""


class FolderInUse(KaboardError):
    pass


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
    def ssh_key(self) -> Path:
        return self.path / "ssh_host_key"

    @property
    def certificate(self) -> Path:
        return self.path / "certificate.pem"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def stuck_list(self) -> Path:
        """The numbers of the tables at which a plugin has held up the hub."""
        return self.path / _STUCK_LIST

    def create(self) -> None:
        """Make the folder, or close it to the machine's other users if it is there already."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        mode = self.path.stat().st_mode
        if not mode & stat.S_ISVTX:  # which marks a shared folder like /tmp
            with suppress(PermissionError):  # it is another user's, or on a disk without modes
                self.path.chmod(mode & stat.S_IRWXU)

    def daily_backups(self) -> dict[Path, Origin]:
        """In the order in which they were made, which their dates don't give if a clock was wrong.

        A backup that is damaged, or older than format 3, has the empty origin.
        """
        found = dict.fromkeys(sorted(self.backups.glob("kaboard-????-??-??*.db")), Origin())
        for file in found:
            with suppress(sqlite3.DatabaseError), closing(connect(file, "immutable=1")) as backup:
                found[file] = origin_of(backup)
        return dict(sorted(found.items(), key=lambda item: item[1].backup_number))

    def rescued_copies(self) -> list[Path]:
        return sorted(self.path.glob("rescued*.db"))

    def copies(self, ending: str = "") -> list[Path]:
        """Every copy of a database that kaboard has put here, or the files named after them."""
        patterns = (
            "backups/*.db",
            "kaboard-format-*.backup",
            "rescued*.db",
            "restoring.db",
            "before-restore-*/*.db",
        )
        return sorted(file for pattern in patterns for file in self.path.glob(pattern + ending))

    def place_for_a_rescue(self) -> Path:
        self.create()
        is_free = not any(self.file_identities())
        return self.database if is_free else free_name(self.path / "rescued.db")

    def file_identities(self) -> list[tuple[int, int] | None]:
        """These change if the database or its log is deleted, moved or replaced."""
        return [_identity(self.database), _identity(self.log)]

    def mark_stuck(self, table: int, is_stuck: bool) -> None:
        tables = self._stuck_tables()
        (tables.add if is_stuck else tables.discard)(table)
        if tables:
            self.stuck_list.write_text("".join(f"{number}\n" for number in sorted(tables)))
        else:
            self.stuck_list.unlink(missing_ok=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps every hub out, or refuses if one is in."""
        with ExitStack() as stack:
            with self.explaining_errors():
                self.create()
                stack.enter_context(closing(self._lock()))
            yield

    @contextmanager
    def open_for_hub(
        self, *, survive_power_cuts: bool = True
    ) -> Iterator[tuple[SqliteArchive, Writer]]:
        with self.locked(), ExitStack() as stack:
            with self.explaining_errors():
                self._refuse_an_empty_file()
                self._refuse_a_stray_log()
                if not self.database.exists():
                    self._create_database()
                writing = stack.enter_context(closing(connect(self.database)))
                migrate(writing, self.database, bundled_migrations())
                _identify(writing)
                writer = Writer(writing, survive_power_cuts=survive_power_cuts)
                reading = stack.enter_context(closing(connect(self.database)))
                troubles = dict.fromkeys(self._stuck_tables(), _STUCK)
            yield SqliteArchive(reading, troubles), writer

    @contextmanager
    def open_for_reading(self) -> Iterator[sqlite3.Connection]:
        """Safe whether or not a hub is running, in this process or another."""
        if not self.database.is_file():
            raise KaboardError(f"there are no games in {self.path}; name the folder with --data")
        self._refuse_an_empty_file()
        with self.explaining_errors(), closing(connect(self.database, "mode=ro")) as database:
            newest = len(bundled_migrations())
            if format_version(database, self.database, newest) < newest:
                raise KaboardError(f"{self.database} is of an older format; run kaboard serve once")
            yield database

    def warnings(self, archive: SqliteArchive) -> Iterator[str]:
        """What the host should hear at start-up of games that are here but not in the database."""
        for file in self.rescued_copies():
            yield (
                f"{file} was saved when the database's files were deleted under a running hub, and "
                "may hold games that this database lacks. To use it, stop the hub and run: "
                f"{self._restore_command(file)}. If you don't need it, delete it."
            )
        if archive.is_empty() and (backups := [*self.daily_backups()]):
            yield (
                f"The database is empty, but {self.backups} holds backups. To get their accounts "
                f"and games back, stop the hub and run: {self._restore_command(backups[-1])}"
            )

    def _refuse_an_empty_file(self) -> None:
        """SQLite would take it for a new database."""
        if self.database.is_file() and not self.database.stat().st_size:
            raise KaboardError(
                f"{self.database} is empty; {self._advice}. To start with no games, delete it"
            )

    def _refuse_a_stray_log(self) -> None:
        """SQLite would apply the log of a crashed hub to a backup that was copied over its file.

        This alone reads the file without SQLite, and does so before any connection is open.
        """
        if not self.log.is_file() or not self.log.stat().st_size:
            return
        with suppress(FileNotFoundError), self.database.open("rb") as file:
            if file.read(20)[18:] == _USES_A_LOG:
                return
        raise KaboardError(
            f"{self.log} is left from a {self.database.name} that was deleted or replaced. "
            f"Nothing was changed; {self._advice}. To start with no games, delete both files"
        )

    def _create_database(self) -> None:
        """Whole or not at all, so that an empty file is never ours."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
            migrate(new, self.database, bundled_migrations())
            copy_database(new, self.database)

    def _stuck_tables(self) -> set[int]:
        written = self.stuck_list.read_bytes() if self.stuck_list.is_file() else b""
        return {int(number) for number in re.findall("[0-9]{1,18}", decode(written).text)}

    @property
    def _advice(self) -> str:
        latest = next(reversed(self.daily_backups()), "FILE")
        return f"put a backup in place with: {self._restore_command(latest)}"

    def _restore_command(self, file: Path | str) -> str:
        elsewhere = "" if self == DataFolder.at(None) else f" --data {_quoted(self.path)}"
        return f"kaboard admin restore {_quoted(file)}{elsewhere}"

    def _lock(self) -> sqlite3.Connection:
        """SQLite's own lock works on every system, and ends with the process however that ends."""
        lock = sqlite3.connect(self.path / "hub.lock", isolation_level=None, timeout=0)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise FolderInUse(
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


def _identify(database: sqlite3.Connection) -> None:
    """Give a new database its id. A copy gets a new one, so that it replaces no later backup."""
    (journal_mode,) = database.execute("PRAGMA journal_mode").fetchone()
    if journal_mode != "wal" or not origin_of(database).database_id:
        database.execute("UPDATE origin SET database_id = ?", (secrets.token_hex(8),))


def _quoted(path: Path | str) -> str:
    """Double quotes work in the shells of every system."""
    return f'"{path}"' if " " in str(path) else str(path)


def _identity(file: Path) -> tuple[int, int] | None:
    try:
        facts = file.stat()
    except OSError:
        return None
    return facts.st_dev, facts.st_ino
