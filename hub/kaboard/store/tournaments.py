"""Tournaments in the database: a row for each, and its log of events."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

import msgpack

from kaboard.core.tournaments.events import StoredTournament, TournamentEvent, TournamentSpec
from kaboard.core.tournaments.register import TournamentChange
from kaboard.protocol.packing import pack
from kaboard.store.writer import write

_EVENT_TYPES = {kind.__name__: kind for kind in get_args(TournamentEvent)}


class SqliteTournaments:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def last_number(self) -> int:
        return self._numbers("SELECT coalesce(max(number), 0) FROM tournaments")[0]

    def unfinished(self) -> Iterator[StoredTournament]:
        query = "SELECT number FROM tournaments WHERE finished_at IS NULL ORDER BY number"
        return filter(None, map(self.find, self._numbers(query)))

    def latest_finished(self, count: int) -> list[int]:
        finished = "SELECT number FROM tournaments WHERE finished_at IS NOT NULL"
        return self._numbers(f"{finished} ORDER BY finished_at DESC, number DESC LIMIT ?", count)

    def find(self, number: int) -> StoredTournament | None:
        query = "SELECT spec, changed_at FROM tournaments WHERE number = ?"
        for spec, changed_at in self._database.execute(query, (number,)).fetchall():
            with _reading(number):
                spec = TournamentSpec(**json.loads(spec))
            return StoredTournament(spec, self._events(number), changed_at)
        return None

    def _events(self, number: int) -> Iterator[TournamentEvent]:
        query = "SELECT kind, fields FROM tournament_events WHERE number = ? ORDER BY position"
        with _reading(number):
            for kind, fields in self._database.execute(query, (number,)).fetchall():
                yield _EVENT_TYPES[kind](*msgpack.unpackb(fields, use_list=False))

    def _numbers(self, query: str, *values: object) -> list[int]:
        return [number for (number,) in self._database.execute(query, values).fetchall()]


@contextmanager
def _reading(number: int) -> Iterator[None]:
    """A row that makes no sense is reported like any other damage to the database."""
    try:
        yield
    except (ValueError, TypeError, LookupError):
        raise sqlite3.DatabaseError(f"tournament {number} can't be read") from None


@write.register
def _(change: TournamentChange, database: sqlite3.Connection) -> None:
    spec, at = change.tournament.spec, change.at
    if change.is_new:
        row = (spec.number, json.dumps(spec._asdict()), at)
        database.execute("INSERT INTO tournaments VALUES (?, ?, ?, NULL)", row)
    database.execute(
        "UPDATE tournaments SET changed_at = ?, finished_at = coalesce(finished_at, ?)"
        " WHERE number = ?",
        (at, at if change.state.status == "over" else None, spec.number),
    )
    numbered = enumerate(change.events, start=change.state.event_count - len(change.events))
    database.executemany(
        "INSERT INTO tournament_events VALUES (?, ?, ?, ?)",
        [(spec.number, position, type(it).__name__, pack(it)) for position, it in numbered],
    )
