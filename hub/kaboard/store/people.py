"""People in the database: accounts, what the host has decided about them, and their progress."""

import sqlite3

from kaboard.core.coaching import Solved
from kaboard.core.people.absences import Absence, Uptime
from kaboard.core.people.accounts import DEVICE_CODES_KEPT, Account, DeviceCode, Guest, Visit
from kaboard.core.people.complaints import Ignoring
from kaboard.core.people.names import name_key
from kaboard.core.people.passes import KEY_SECONDS, ConsoleKey
from kaboard.core.people.room import NewName, Switch
from kaboard.core.people.sanctions import Sanction
from kaboard.store.database import Reader
from kaboard.store.writer import write

_ACCOUNTS = "SELECT id, name, kind, code_hash, password_hash FROM players"
_VISITS = "SELECT id, visited_at, keeps_name FROM players WHERE password_hash IS NULL"


class SqlitePeople(Reader):
    def last_player_id(self) -> int:
        return int(self._rows("SELECT coalesce(max(id), 0) FROM players")[0][0])

    def account(self, player_id: int) -> Account:
        return Account(*self._rows(f"{_ACCOUNTS} WHERE id = ?", player_id)[0])

    def registered_account(self, key: str) -> Account | None:
        rows = self._rows(f"{_ACCOUNTS} WHERE name_key = ? AND password_hash IS NOT NULL", key)
        return Account(*rows[0]) if rows else None

    def registered_names(self) -> list[str]:
        rows = self._rows("SELECT name FROM players WHERE password_hash IS NOT NULL")
        return [name for (name,) in rows]

    def last_visit(self, code_hash: str) -> Visit | None:
        rows = self._rows(f"{_VISITS} AND code_hash = ?", code_hash)
        return Visit(*rows[0]) if rows else None

    def visits_that_keep_names(self, since: float) -> list[Visit]:
        rows = self._rows(f"{_VISITS} AND keeps_name AND visited_at > ?", since)
        return [Visit(*row) for row in rows]

    def has(self, code: DeviceCode) -> bool:
        query = "SELECT 1 FROM device_codes WHERE player_id = ? AND code_hash = ?"
        return bool(self._rows(query, code.player_id, code.code_hash))

    def solved_exercises(self, player_id: int, game: str) -> set[str]:
        query = "SELECT exercise FROM solved WHERE player_id = ? AND game = ?"
        return {exercise for (exercise,) in self._rows(query, player_id, game)}

    def sanctions(self) -> set[tuple[str, str]]:
        return set(self._rows("SELECT kind, target FROM sanctions"))

    def switches(self) -> dict[str, str]:
        return dict(self._rows("SELECT name, mode FROM switches"))

    def new_names(self) -> dict[str, str]:
        return dict(self._rows("SELECT old_key, name FROM new_names"))

    def console_keys(self) -> dict[str, float]:
        return dict(self._rows("SELECT digest, made_at FROM console_keys"))

    def ignoring(self) -> list[tuple[int, str]]:
        return self._rows("SELECT player_id, name_key FROM ignoring")

    def uptime(self) -> float:
        return float(self._rows("SELECT seconds FROM uptime")[0][0])

    def absences(self) -> dict[int, float]:
        return dict(self._rows("SELECT player_id, since FROM absences"))


@write.register
def _(account: Account, database: sqlite3.Connection) -> None:
    database.execute(  # ratings are kept by name, and only a registered one has any
        "UPDATE OR REPLACE ratings SET name = ?1 WHERE name != ?1"
        " AND name = (SELECT name FROM players WHERE id = ?2 AND password_hash IS NOT NULL)",
        (account.name, account.id),
    )
    columns = ("name", "name_key", "code_hash", "password_hash")
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns)
    _add_account(account, database, if_stored=f"UPDATE SET {changes}")


@write.register
def _(guest: Guest, database: sqlite3.Connection) -> None:
    _add_account(guest.account, database, if_stored="NOTHING")


@write.register
def _(visit: Visit, database: sqlite3.Connection) -> None:
    database.execute(
        "UPDATE players SET visited_at = ?, keeps_name = ? WHERE id = ?",
        (visit.at, visit.keeps_name, visit.player_id),
    )


@write.register
def _(code: DeviceCode, database: sqlite3.Connection) -> None:
    if not code.is_valid:
        database.execute("DELETE FROM device_codes WHERE player_id = ? AND code_hash = ?", code[:2])
        return
    database.execute("INSERT INTO device_codes VALUES (?, ?)", code[:2])
    database.execute(
        "DELETE FROM device_codes WHERE rowid IN (SELECT rowid FROM device_codes"
        " WHERE player_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (code.player_id, DEVICE_CODES_KEPT),
    )


@write.register
def _(sanction: Sanction, database: sqlite3.Connection) -> None:
    if sanction.in_force:
        database.execute("INSERT OR IGNORE INTO sanctions VALUES (?, ?)", sanction[:2])
    else:
        database.execute("DELETE FROM sanctions WHERE kind = ? AND target = ?", sanction[:2])


@write.register
def _(solved: Solved, database: sqlite3.Connection) -> None:
    database.execute("INSERT OR IGNORE INTO solved VALUES (?, ?, ?)", solved)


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


@write.register
def _(uptime: Uptime, database: sqlite3.Connection) -> None:
    database.execute("UPDATE uptime SET seconds = ?", uptime)


@write.register
def _(absence: Absence, database: sqlite3.Connection) -> None:
    if absence.since is None:
        database.execute("DELETE FROM absences WHERE player_id = ?", (absence.player_id,))
    else:
        database.execute("INSERT OR REPLACE INTO absences VALUES (?, ?)", absence)
        write(Uptime(absence.since), database)


def _add_account(account: Account, database: sqlite3.Connection, if_stored: str) -> None:
    database.execute(
        "INSERT INTO players (id, name, kind, code_hash, password_hash, name_key)"
        f" VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO {if_stored}",
        (*account, name_key(account.name)),
    )
