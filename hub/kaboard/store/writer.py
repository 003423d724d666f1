"""Writes the journal's entries to the database. One thread at a time may use it."""

import json
import sqlite3
from collections.abc import Sequence

import msgpack

from kaboard.core.events import TableSpec
from kaboard.core.journal import Entry, Guest, Sanction, TableChange
from kaboard.core.names import name_key
from kaboard.core.players import Account
from kaboard.core.ratings import Skill, can_be_rated, rate
from kaboard.core.state import FINISHED, TableState


class Writer:
    def __init__(self, database: sqlite3.Connection, *, strict: bool) -> None:
        """With `strict`, every commit is synced to the disk. Otherwise only `checkpoint` syncs."""
        self.strict = strict
        self._database = database
        self._pack = msgpack.Packer().pack
        database.executescript(
            f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = {"FULL" if strict else "NORMAL"};
            PRAGMA fullfsync = ON;
            PRAGMA wal_autocheckpoint = 0;
            PRAGMA busy_timeout = 0;
            """
        )

    def commit(self, entries: Sequence[Entry]) -> None:
        """All of them or, with an exception, none."""
        database, pack = self._database, self._pack
        events = []
        database.execute("BEGIN IMMEDIATE")
        try:
            for entry in entries:
                if isinstance(entry, TableChange):
                    spec, position, at = entry.table.spec, entry.first_index, int(entry.at)
                    if position == 0:
                        self._add_table(spec)
                    for event in entry.events:
                        events.append(
                            (spec.number, position, at, type(event).__name__, pack(event))
                        )
                        position += 1
                    if entry.state.status in FINISHED:
                        self._finish_table(spec, entry.state)
                else:
                    self._save(entry)
            database.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", events)
            database.execute("COMMIT")
        except BaseException:
            database.rollback()  # does nothing if a full disk has rolled back already
            raise

    def checkpoint(self) -> None:
        """Sync the log, and copy it into the database file so that it can be reused."""
        self._database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def _save(self, entry: Account | Guest | Sanction) -> None:
        execute = self._database.execute
        if isinstance(entry, Sanction):
            if entry.in_force:
                execute("INSERT OR IGNORE INTO sanctions VALUES (?, ?)", entry[:2])
            else:
                execute("DELETE FROM sanctions WHERE kind = ? AND target = ?", entry[:2])
            return
        account = entry.account if isinstance(entry, Guest) else entry
        if_stored = "NOTHING" if isinstance(entry, Guest) else _UPDATE_SECRETS
        execute(
            "INSERT INTO players (id, name, kind, code_hash, password_hash, name_key)"
            f" VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO {if_stored}",
            (*account, name_key(account.name)),
        )

    def _add_table(self, spec: TableSpec) -> None:
        as_json = map(json.dumps, (spec.options, spec.teams, spec.clock, spec.reserved))
        self._database.execute(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
            (spec.number, spec.game, spec.rules_version, *as_json, spec.opened_at),
        )

    def _finish_table(self, spec: TableSpec, state: TableState) -> None:
        """This shares a transaction with the last event, so a result counts exactly once."""
        self._database.execute("UPDATE tables SET finished = 1 WHERE number = ?", (spec.number,))
        if state.receipt is not None:
            rows = [(player_id, spec.number) for player_id in state.people]
            self._database.executemany("INSERT INTO games_played VALUES (?, ?)", rows)
        if all(map(self._is_registered, state.people)) and can_be_rated(state):
            self._rate(spec, state)

    def _is_registered(self, player_id: int) -> bool:
        query = "SELECT 1 FROM players WHERE id = ? AND password_hash IS NOT NULL"
        return bool(self._database.execute(query, (player_id,)).fetchall())

    def _rate(self, spec: TableSpec, state: TableState) -> None:
        assert state.ending is not None
        execute = self._database.execute
        query = "SELECT mu, sigma FROM ratings WHERE game = ? AND name = ?"
        before = [
            Skill(*execute(query, (spec.game, name)).fetchone() or ()) for name in state.names
        ]
        after = rate(before, spec.teams, state.ending.winners)
        for seated, skill in zip(filter(None, state.seats), after, strict=True):
            execute(
                "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (game, name)"
                " DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1",
                (spec.game, seated.name, seated.kind, *skill),
            )


_UPDATE_SECRETS = (
    "UPDATE SET code_hash = excluded.code_hash, password_hash = excluded.password_hash"
)
