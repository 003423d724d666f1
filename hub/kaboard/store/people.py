"""People in the database: accounts, what the host has decided about them, and their progress."""

import sqlite3

from kaboard.core.coaching import Solved
from kaboard.core.people.absences import Absence, Uptime
from kaboard.core.people.accounts import (
    DEVICE_CODES_KEPT,
    SSH_KEYS_KEPT,
    Account,
    Activity,
    DeviceCode,
    FormerName,
    Mention,
    Preference,
    SshKey,
    Traces,
    Visit,
    erased_name,
)
from kaboard.core.people.complaints import Ignoring
from kaboard.core.people.console_keys import KEY_SECONDS, ConsoleKey
from kaboard.core.people.guests import Expired
from kaboard.core.people.names import name_key
from kaboard.core.people.room import Switch
from kaboard.core.people.sanctions import Sanction
from kaboard.store.database import Reader
from kaboard.store.writer import write

_COLUMNS = (
    *("id", "name", "kind", "code_hash", "password_hash"),
    *("group_name", "listed_name", "listed_group", "owner_id"),
)
_ACCOUNTS = f"SELECT {', '.join(_COLUMNS)} FROM players"
_ACTIVITY = (
    f"SELECT {', '.join(_COLUMNS)}, visited_at,"
    " (SELECT count(*) FROM games_played WHERE player_id = id),"
    " (SELECT count(*) FROM solved WHERE player_id = id) FROM players"
)
_BELONGINGS = ("solved", "ignoring", "former_names", "preferences", "ssh_keys")
"""The tables whose rows matter to one player alone."""
_NOT_ERASED = "name NOT LIKE '(%'"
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

    def bots_of(self, owner_id: int) -> list[int]:
        return [bot for (bot,) in self._rows("SELECT id FROM players WHERE owner_id = ?", owner_id)]

    def members(self) -> list[Activity]:
        return self._activities("password_hash IS NOT NULL ORDER BY id")

    def groups(self) -> list[str]:
        query = "SELECT DISTINCT group_name FROM players WHERE group_name != '' ORDER BY 1"
        return [group for (group,) in self._rows(query)]

    def activity(self, account: Account) -> Activity:
        return next(iter(self._activities("id = ?", account.id)), Activity(account, 0, 0, 0))

    def latest_guests(self, count: int) -> list[Activity]:
        newest = "ORDER BY visited_at DESC LIMIT ?1"
        latest = f"SELECT id FROM players WHERE password_hash IS NULL AND {_NOT_ERASED} {newest}"
        return self._activities(f"id IN ({latest}) {newest}", count)

    def last_guest_called(self, key: str) -> Account | None:
        newest = "ORDER BY visited_at DESC, id DESC LIMIT 1"
        rows = self._rows(f"{_ACCOUNTS} WHERE name_key = ? AND password_hash IS NULL {newest}", key)
        return Account(*rows[0]) if rows else None

    def former_name_keys(self) -> list[str]:
        return [key for (key,) in self._rows("SELECT name_key FROM former_names")]

    def formerly_called(self, key: str) -> int | None:
        rows = self._rows("SELECT player_id FROM former_names WHERE name_key = ?", key)
        return rows[0][0] if rows else None

    def traces(self, key: str) -> Traces:
        query = f"SELECT id FROM players WHERE name_key = ? AND {_NOT_ERASED}"
        ids, renamed = [it for (it,) in self._rows(query, key)], self.formerly_called(key)
        if renamed is not None and {*ids} <= self._earlier_guests(renamed):
            ids = [renamed]
        ids += [guest for member in ids for guest in self._earlier_guests(member)]
        ids += [bot for owner in ids for bot in self.bots_of(owner)]
        keys = {key}
        for account in map(self.account, ids):
            former = self._rows("SELECT name_key FROM former_names WHERE player_id = ?", account.id)
            keys |= {
                name_key(account.name),
                name_key(account.listed_name),
                *(it for (it,) in former),
            }
        return Traces(frozenset(ids), frozenset(keys - {""}))

    def expired_guests(self, before: float, count: int) -> list[int]:
        rows = self._rows(
            "SELECT id FROM players WHERE password_hash IS NULL AND NOT has_history"
            " AND (visited_at < ? OR code_hash = '') LIMIT ?",
            *(before, count),
        )
        return [player_id for (player_id,) in rows]

    def last_visit(self, code_hash: str) -> Visit | None:
        rows = self._rows(f"{_VISITS} AND code_hash = ?", code_hash)
        return Visit(*rows[0]) if rows else None

    def visits_that_keep_names(self, since: float) -> list[Visit]:
        rows = self._rows(f"{_VISITS} AND keeps_name AND visited_at > ?", since)
        return [Visit(*row) for row in rows]

    def has_code(self, code: DeviceCode) -> bool:
        query = "SELECT 1 FROM device_codes WHERE player_id = ? AND code_hash = ?"
        return bool(self._rows(query, code.player_id, code.code_hash))

    def has_key(self, key: SshKey) -> bool:
        return bool(self._rows("SELECT 1 FROM ssh_keys WHERE player_id = ? AND digest = ?", *key))

    def preferences(self, player_id: int) -> dict[str, bool]:
        rows = self._rows("SELECT name, is_on FROM preferences WHERE player_id = ?", player_id)
        return {name: bool(is_on) for name, is_on in rows}

    def solved_exercises(self, player_id: int, game: str) -> set[str]:
        query = "SELECT exercise FROM solved WHERE player_id = ? AND game = ?"
        return {exercise for (exercise,) in self._rows(query, player_id, game)}

    def sanctions(self) -> set[tuple[str, str]]:
        return set(self._rows("SELECT kind, target FROM sanctions"))

    def switches(self) -> list[Switch]:
        return [Switch(*row) for row in self._rows("SELECT name, mode, changed_at FROM switches")]

    def console_keys(self) -> dict[str, float]:
        return dict(self._rows("SELECT digest, made_at FROM console_keys"))

    def ignoring(self) -> list[tuple[int, str]]:
        return self._rows("SELECT player_id, name_key FROM ignoring")

    def uptime(self) -> float:
        return float(self._rows("SELECT seconds FROM uptime")[0][0])

    def absences(self) -> dict[int, float]:
        return dict(self._rows("SELECT player_id, since FROM absences"))

    def _earlier_guests(self, member_id: int) -> set[int]:
        """The guests who had chosen a renamed member's old name before that member came."""
        rows = self._rows(
            "SELECT guest.id FROM former_names JOIN players AS guest USING (name_key)"
            " JOIN players AS member ON member.id = player_id AND member.password_hash IS NOT NULL"
            " WHERE member.id = ? AND guest.id < member.id AND guest.password_hash IS NULL"
            " AND guest.id NOT IN (SELECT player_id FROM former_names)",
            member_id,
        )
        return {guest for (guest,) in rows}

    def _activities(self, condition: str, *values: object) -> list[Activity]:
        rows = self._rows(f"{_ACTIVITY} WHERE {condition}", *values)
        return [Activity(Account(*row[:-3]), *row[-3:]) for row in rows]


@write.register
def _(account: Account, database: sqlite3.Connection) -> None:
    database.execute(  # ratings are kept by name, and only a registered one has any
        "UPDATE OR REPLACE ratings SET name = ?1 WHERE name != ?1"
        " AND name = (SELECT name FROM players WHERE id = ?2 AND password_hash IS NOT NULL)",
        (account.name, account.id),
    )
    columns = (*_COLUMNS[1:], "name_key")
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns)
    _add_account(account, database, if_stored=f"UPDATE SET {changes}")


@write.register
def _(mention: Mention, database: sqlite3.Connection) -> None:
    _add_account(mention.account, database, if_stored="NOTHING")
    if mention.is_history:
        query = "UPDATE players SET has_history = 1 WHERE id = ? AND NOT has_history"
        database.execute(query, (mention.account.id,))


@write.register
def _(expired: Expired, database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM players WHERE id = ?", expired)
    for table in _BELONGINGS:
        database.execute(f"DELETE FROM {table} WHERE player_id = ?", expired)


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
    database.execute("INSERT OR IGNORE INTO device_codes VALUES (?, ?)", code[:2])
    database.execute(
        "DELETE FROM device_codes WHERE rowid IN (SELECT rowid FROM device_codes"
        " WHERE player_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (code.player_id, DEVICE_CODES_KEPT),
    )


@write.register
def _(key: SshKey, database: sqlite3.Connection) -> None:
    if key.digest is not None:
        database.execute("INSERT OR REPLACE INTO ssh_keys VALUES (?, ?)", key)
    database.execute(
        "DELETE FROM ssh_keys WHERE rowid IN (SELECT rowid FROM ssh_keys"
        " WHERE player_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (key.player_id, 0 if key.digest is None else SSH_KEYS_KEPT),
    )


@write.register
def _(preference: Preference, database: sqlite3.Connection) -> None:
    database.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)", preference)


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
def _(former: FormerName, database: sqlite3.Connection) -> None:
    database.execute("INSERT OR REPLACE INTO former_names VALUES (?, ?)", former)


@write.register
def _(switch: Switch, database: sqlite3.Connection) -> None:
    database.execute("INSERT OR REPLACE INTO switches VALUES (?, ?, ?)", switch)


@write.register
def _(key: ConsoleKey, database: sqlite3.Connection) -> None:
    if not key.is_valid:
        database.execute("DELETE FROM console_keys WHERE digest = ?", (key.digest,))
        return
    database.execute("DELETE FROM console_keys WHERE made_at < ?", (key.made_at - KEY_SECONDS,))
    database.execute("INSERT INTO console_keys VALUES (?, ?)", key[:2])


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


def erase(database: sqlite3.Connection, player_id: int) -> None:
    """Empty an account. Its row stays, since games refer to it."""
    name = erased_name(player_id)
    database.execute(
        "UPDATE players SET name = ?1, name_key = ?1, code_hash = '', password_hash = NULL,"
        " group_name = '', listed_name = '', listed_group = '', visited_at = 0, keeps_name = 0,"
        " owner_id = NULL WHERE id = ?2",
        (name, player_id),
    )
    for table in (*_BELONGINGS, "device_codes", "missed_endings"):
        database.execute(f"DELETE FROM {table} WHERE player_id = ?", (player_id,))


def _add_account(account: Account, database: sqlite3.Connection, if_stored: str) -> None:
    database.execute(
        f"INSERT INTO players ({', '.join(_COLUMNS)}, name_key)"
        f" VALUES ({'?, ' * len(_COLUMNS)}?) ON CONFLICT (id) DO {if_stored}",
        (*account, name_key(account.name)),
    )
