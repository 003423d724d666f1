"""The host's switches and console keys in the database, and who ignores whom."""

import sqlite3

from kaboard.core.people.complaints import Ignoring
from kaboard.core.people.passes import KEY_SECONDS, ConsoleKey
from kaboard.core.people.room import NewName, Switch
from kaboard.store.writer import write


class SqliteRoom:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def switches(self) -> dict[str, str]:
        return dict(self._database.execute("SELECT name, mode FROM switches"))

    def new_names(self) -> dict[str, str]:
        return dict(self._database.execute("SELECT old_key, name FROM new_names"))

    def console_keys(self) -> dict[str, float]:
        return dict(self._database.execute("SELECT digest, made_at FROM console_keys"))

    def ignoring(self) -> list[tuple[int, str]]:
        return list(self._database.execute("SELECT player_id, name_key FROM ignoring"))


@write.register
def _(new_name: NewName, database: sqlite3.Connection) -> None:
    database.execute("INSERT OR REPLACE INTO new_names VALUES (?, ?)", new_name)


@write.register
def _(switch: Switch, database: sqlite3.Connection) -> None:
    database.execute("INSERT OR REPLACE INTO switches VALUES (?, ?)", switch)


@write.register
def _(key: ConsoleKey, database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM console_keys WHERE made_at < ?", (key.made_at - KEY_SECONDS,))
    database.execute("INSERT INTO console_keys VALUES (?, ?)", key)


@write.register
def _(ignoring: Ignoring, database: sqlite3.Connection) -> None:
    if ignoring.in_force:
        database.execute("INSERT OR IGNORE INTO ignoring VALUES (?, ?)", ignoring[:2])
    else:
        database.execute("DELETE FROM ignoring WHERE player_id = ? AND name_key = ?", ignoring[:2])
