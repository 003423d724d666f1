"""Writes the journal's entries to the database. One thread at a time may use it."""

import dataclasses
import json
import sqlite3
from collections.abc import Sequence
from functools import singledispatch
from pathlib import Path

from kaboard.core.coaching import Solved
from kaboard.core.people.accounts import DEVICE_CODES_KEPT, Account, DeviceCode, Guest, Visit
from kaboard.core.people.names import name_key
from kaboard.core.people.sanctions import Sanction
from kaboard.core.tables.events import TableSpec
from kaboard.core.tables.ledger import TableChange
from kaboard.core.tables.skill import Rating
from kaboard.core.tables.state import FINISHED, TableState
from kaboard.core.tables.terms import Terms
from kaboard.protocol.packing import pack
from kaboard.store.schema import back_up
from kaboard.store.stamp import restamp

_OTHER_TERMS = [f for f in dataclasses.fields(Terms) if f.name not in ("game", "options", "clock")]


class Writer:
    def __init__(self, database: sqlite3.Connection, *, strict: bool) -> None:
        """With `strict`, every commit is synced to the disk. Otherwise only `checkpoint` syncs."""
        self.strict = strict
        self._database = database
        self._log_is_fresh = False
        """Whether all of the log is in the database's own file."""
        database.executescript(
            f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = {"FULL" if strict else "NORMAL"};
            PRAGMA fullfsync = ON;
            PRAGMA wal_autocheckpoint = 0;
            PRAGMA busy_timeout = 0;
            """
        )
        self.checkpoint()

    def commit(self, entries: Sequence[object]) -> None:
        """All of them or, with an exception, none."""
        database, events = self._database, []
        database.execute("BEGIN IMMEDIATE")
        try:
            if self._log_is_fresh:
                restamp(database)
            for entry in entries:
                if type(entry) is not TableChange:
                    write(entry, database)
                    continue
                spec, position, at = entry.table.spec, entry.first_index, int(entry.at)
                if position == 0:
                    _add_table(spec, database)
                for event in entry.events:
                    events.append((spec.number, position, at, type(event).__name__, pack(event)))
                    position += 1
                if entry.state.status in FINISHED:
                    _finish_table(spec, entry.state, database)
            database.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", events)
            database.execute("COMMIT")
            self._log_is_fresh = False
        except BaseException:
            database.rollback()  # does nothing if a full disk has rolled back already
            raise

    def checkpoint(self) -> None:
        """Sync the log, and copy it into the database file so that it can be reused."""
        ((_, pages, copied),) = self._database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        self._log_is_fresh = pages == copied

    def copy_to(self, target: Path) -> None:
        back_up(self._database, target)


def _add_table(spec: TableSpec, database: sqlite3.Connection) -> None:
    terms = spec.terms
    others = {f.name: value for f in _OTHER_TERMS if (value := getattr(terms, f.name)) != f.default}
    parts = (terms.options, spec.teams, terms.clock, spec.reserved, others, [*spec.invited.items()])
    database.execute(
        "INSERT INTO tables (number, game, rules_version, opened_at,"
        " options, teams, clock, reserved, other_terms, invited)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (spec.number, terms.game, spec.rules_version, spec.opened_at, *map(json.dumps, parts)),
    )


def _finish_table(spec: TableSpec, state: TableState, database: sqlite3.Connection) -> None:
    database.execute("UPDATE tables SET finished = 1 WHERE number = ?", (spec.number,))
    if state.receipt is not None:
        quitters = (seated.player_id for seated in state.conduct.quitters)
        rows = [(player_id, spec.number) for player_id in {*state.people, *quitters}]
        database.executemany("INSERT INTO games_played VALUES (?, ?)", rows)


@singledispatch
def write(entry: object, database: sqlite3.Connection) -> None:
    """Write any entry but a table's change. Each type registers its own way."""
    raise TypeError(f"the store can't write a {type(entry).__name__}")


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
def _(rating: Rating, database: sqlite3.Connection) -> None:
    database.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", rating)


def _add_account(account: Account, database: sqlite3.Connection, if_stored: str) -> None:
    database.execute(
        "INSERT INTO players (id, name, kind, code_hash, password_hash, name_key)"
        f" VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO {if_stored}",
        (*account, name_key(account.name)),
    )
