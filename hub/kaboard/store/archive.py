"""Reads what has been committed."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any, get_args

import msgpack

from kaboard.core.clock import TimeControl
from kaboard.core.events import Event, StoredTable, TableSpec
from kaboard.core.players import Account
from kaboard.core.ratings import Skill

_EVENT_TYPES = {kind.__name__: kind for kind in get_args(Event)}
_ACCOUNTS = "SELECT id, name, kind, code_hash, password_hash FROM players"
_TABLES = (
    "SELECT number, game, rules_version, options, teams, clock, reserved, opened_at FROM tables"
)


class SqliteArchive:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def last_table_number(self) -> int:
        return int(self._rows("SELECT coalesce(max(number), 0) FROM tables")[0][0])

    def last_player_id(self) -> int:
        return int(self._rows("SELECT coalesce(max(id), 0) FROM players")[0][0])

    def unfinished_tables(self) -> Iterator[StoredTable]:
        return map(self._stored, self._rows(f"{_TABLES} WHERE NOT finished ORDER BY number"))

    def every_table(self) -> Iterator[StoredTable]:
        return map(self._stored, self._database.execute(f"{_TABLES} ORDER BY number"))

    def table(self, number: int) -> StoredTable | None:
        return next(map(self._stored, self._rows(f"{_TABLES} WHERE number = ?", number)), None)

    def finished_tables_of(self, player_id: int, before: int, count: int) -> list[StoredTable]:
        rows = self._rows(
            f"{_TABLES} JOIN games_played ON table_number = number"
            " WHERE player_id = ? AND table_number < ? ORDER BY table_number DESC LIMIT ?",
            *(player_id, before, count),
        )
        return [self._stored(row, skipping="Moved") for row in rows]

    def account(self, player_id: int) -> Account:
        return Account(*self._rows(f"{_ACCOUNTS} WHERE id = ?", player_id)[0])

    def registered_account(self, key: str) -> Account | None:
        rows = self._rows(f"{_ACCOUNTS} WHERE name_key = ? AND password_hash IS NOT NULL", key)
        return Account(*rows[0]) if rows else None

    def top(self, game: str, count: int) -> list[dict[str, Any]]:
        rows = self._rows("SELECT name, kind, games, mu, sigma FROM ratings WHERE game = ?", game)
        rated = [
            {"name": name, "kind": kind, "rating": Skill(*skill).rating, "games": games}
            for name, kind, games, *skill in rows
        ]
        return sorted(rated, key=lambda entry: -entry["rating"])[:count]

    def sanctions(self) -> set[tuple[str, str]]:
        return set(self._rows("SELECT kind, target FROM sanctions"))

    def _rows(self, query: str, *values: object) -> list[Any]:
        # Reading to the end releases the snapshot, which would otherwise hold up checkpoints.
        return self._database.execute(query, values).fetchall()

    def _stored(self, row: tuple[Any, ...], skipping: str = "") -> StoredTable:
        number, game, rules_version, *as_json, opened_at = row
        options, teams, clock, reserved = map(json.loads, as_json)
        control = clock and TimeControl(*clock)
        spec = TableSpec(number, game, rules_version, options, teams, control, reserved, opened_at)
        logged = self._rows(
            "SELECT at, kind, fields FROM events"
            " WHERE table_number = ? AND kind != ? ORDER BY position",
            *(number, skipping),
        )
        events = [
            _EVENT_TYPES[kind](*msgpack.unpackb(fields, use_list=False))
            for _, kind, fields in logged
        ]
        return StoredTable(spec, events, changed_at=logged[-1][0])
