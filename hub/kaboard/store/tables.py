"""Tables in the database: a row for each, its log of events, and the ratings that it leaves."""

import dataclasses
import itertools
import json
import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any, get_args

import msgpack
import msgspec

from kaboard.core.tables.clock import TimeControl
from kaboard.core.tables.events import (
    Closed,
    Ended,
    Event,
    Moved,
    Rated,
    Seated,
    StoredTable,
    TableSpec,
)
from kaboard.core.tables.inbox import RESULTS_KEPT, MissedEnding
from kaboard.core.tables.ledger import TableChange
from kaboard.core.tables.ratings import Rating
from kaboard.core.tables.replay import Unusable
from kaboard.core.tables.state import FINISHED, TableState
from kaboard.core.tables.terms import Terms
from kaboard.protocol.packing import pack
from kaboard.store.database import Reader
from kaboard.store.writer import write

_EVENT_TYPES = {kind.__name__: kind for kind in get_args(Event)}
_EVENT_CHECKS = {name: msgspec.msgpack.Decoder(kind) for name, kind in _EVENT_TYPES.items()}
_DAMAGE = (sqlite3.DatabaseError, msgspec.DecodeError, ValueError, TypeError, LookupError)
_EVENTS_AT_ONCE = 64
_OTHER_TERMS = [f for f in dataclasses.fields(Terms) if f.name not in ("game", "options", "clock")]
_RATINGS = "SELECT game, name, kind, mu, sigma, games FROM ratings"
_TABLES = (
    "SELECT number, game, rules_version, opened_at,"
    " options, teams, clock, reserved, other_terms, invited, tokens FROM tables"
)


class SqliteTables(Reader):
    def __init__(
        self, database: sqlite3.Connection, suspended: Mapping[int, str] | None = None
    ) -> None:
        """`suspended` has the tables that must not be opened, each with the reason."""
        super().__init__(database)
        self._suspended = suspended or {}

    def last_table_number(self) -> int:
        return int(self._rows("SELECT coalesce(max(number), 0) FROM tables")[0][0])

    def unfinished_tables(self) -> Iterator[StoredTable]:
        return map(self._stored, self._rows(f"{_TABLES} WHERE NOT finished ORDER BY number"))

    def every_table(self) -> Iterator[StoredTable]:
        return map(self._stored, self._database.execute(f"{_TABLES} ORDER BY number"))

    def table(self, number: int) -> StoredTable | None:
        return next(map(self._stored, self._rows(f"{_TABLES} WHERE number = ?", number)), None)

    def finished_tables(self) -> Iterator[StoredTable]:
        query, last = f"{_TABLES} WHERE finished AND number > ? ORDER BY number LIMIT 100", 0
        while rows := self._rows(query, last):
            yield from (self._outline(self._stored(row)) for row in rows)
            last = rows[-1][0]

    def finished_tables_of(self, player_id: int, before: int, count: int) -> list[StoredTable]:
        rows = self._rows(
            f"{_TABLES} JOIN games_played ON table_number = number"
            " WHERE player_id = ? AND table_number < ? ORDER BY table_number DESC LIMIT ?",
            *(player_id, before, count),
        )
        return [self._outline(self._stored(row)) for row in rows]

    def rating(self, game: str, name: str) -> Rating | None:
        rows = self._rows(f"{_RATINGS} WHERE game = ? AND name = ?", game, name)
        return Rating(*rows[0]) if rows else None

    def top(self, game: str, count: int, humans: bool | None = None) -> list[Rating]:
        """With `humans`, only people, or only bots and levels."""
        among = "game = ?1 AND (?2 IS NULL OR ?2 = (kind = 'human'))"
        query = f"{_RATINGS} WHERE {among} ORDER BY mu - 3 * sigma DESC, name LIMIT ?3"
        return [Rating(*row) for row in self._rows(query, game, humans, count)]

    def missed_endings(self, player_id: int) -> list[tuple[int, str]]:
        query = "SELECT number, game FROM missed_endings JOIN tables ON number = table_number"
        return self._rows(f"{query} WHERE player_id = ?", player_id)

    def _stored(self, row: tuple[Any, ...]) -> StoredTable:
        try:
            return self._read(row)
        except _DAMAGE:
            number, game, *_ = row
            spec = TableSpec(number, Terms(str(game), {}), 0, (), (), 0)
            return StoredTable(spec, _Log(self._database, number, 0, 0, Unusable()), 2**31, 0)

    def _read(self, row: tuple[Any, ...]) -> StoredTable:
        number, game, rules_version, opened_at, *as_json = row
        options, teams, clock, reserved, others, invited, tokens = map(json.loads, as_json)
        others["opening"] = tuple(others.get("opening", ()))
        terms = Terms(game, options, clock and TimeControl(*clock), **others)
        for seat, player_id in invited:
            reserved[seat] = _name_of(player_id, self._database) or "?"
        spec = TableSpec(
            number, terms, rules_version, teams, reserved, opened_at, dict(invited), dict(tokens)
        )
        ((last, changed_at),) = self._rows(
            "SELECT position, at FROM events WHERE table_number = ? ORDER BY position DESC LIMIT 1",
            number,
        )
        why_not = self._suspended.get(number)
        log = _Log(self._database, number, 0, last + 1, Unusable(why_not) if why_not else None)
        return StoredTable(spec, log, last + 1, changed_at)

    def _outline(self, stored: StoredTable) -> StoredTable:
        """Reads the two ends of the log alone, however long the game between them was."""
        seating = itertools.takewhile(lambda event: not isinstance(event, Moved), stored.events)
        last = _Log(self._database, stored.spec.number, stored.event_count - 2, stored.event_count)
        end = (event for event in last if isinstance(event, Ended | Rated | Closed))
        return stored._replace(events=itertools.chain(seating, end))


@dataclasses.dataclass(frozen=True)
class _Log:
    """A stretch of a table's events."""

    database: sqlite3.Connection
    table: int
    start: int
    stop: int
    objection: Unusable | None = None
    """Raised after the last event."""

    def __iter__(self) -> Iterator[Event]:
        try:
            for first in range(self.start, self.stop, _EVENTS_AT_ONCE):
                rows = self.database.execute(
                    "SELECT kind, fields FROM events"
                    " WHERE table_number = ? AND position >= ? AND position < ? ORDER BY position",
                    (self.table, first, min(first + _EVENTS_AT_ONCE, self.stop)),
                ).fetchall()
                yield from itertools.starmap(self._event, rows)
        except _DAMAGE:
            raise Unusable from None
        if self.objection is not None:
            raise self.objection

    def _event(self, kind: str, fields: bytes) -> Event:
        _EVENT_CHECKS[kind].decode(fields)  # for the check alone: it would turn 3 into 3.0
        event: Event = _EVENT_TYPES[kind](*msgpack.unpackb(fields, use_list=False))
        if isinstance(event, Seated) and event.player_id is not None:
            if (name := _name_of(event.player_id, self.database)) is None:
                raise Unusable
            return event._replace(name=name)
        return event


def _name_of(player_id: int, database: sqlite3.Connection) -> str | None:
    rows = database.execute("SELECT name FROM players WHERE id = ?", (player_id,)).fetchall()
    return rows[0][0] if rows else None


@write.register
def _(change: TableChange, database: sqlite3.Connection) -> None:
    spec, at = change.table.spec, int(change.at)
    if change.first_index == 0:
        _add_table(spec, database)
    for position, event in enumerate(change.events, change.first_index):
        is_player = type(event) is Seated and event.player_id is not None
        fields = pack((*event[:2], "", *event[3:]) if is_player else event)
        row = (spec.number, position, at, type(event).__name__, fields)
        database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
    if change.state.status in FINISHED:
        _finish_table(spec, change.state, database)


def _add_table(spec: TableSpec, database: sqlite3.Connection) -> None:
    terms = spec.terms
    others = {f.name: value for f in _OTHER_TERMS if (value := getattr(terms, f.name)) != f.default}
    reserved = ["" if seat in spec.invited else name for seat, name in enumerate(spec.reserved)]
    invited, tokens = [*spec.invited.items()], [*spec.tokens.items()]
    parts = (terms.options, spec.teams, terms.clock, reserved, others, invited, tokens)
    database.execute(
        "INSERT INTO tables (number, game, rules_version, opened_at,"
        " options, teams, clock, reserved, other_terms, invited, tokens)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (spec.number, terms.game, spec.rules_version, spec.opened_at, *map(json.dumps, parts)),
    )


def _finish_table(spec: TableSpec, state: TableState, database: sqlite3.Connection) -> None:
    database.execute("UPDATE tables SET finished = 1 WHERE number = ?", (spec.number,))
    if state.has_started:
        players = {seated.player_id for seated in state.sitters if seated} - {None}
        rows = [(player_id, spec.number) for player_id in players]
        database.executemany("INSERT INTO games_played VALUES (?, ?)", rows)


@write.register
def _(rating: Rating, database: sqlite3.Connection) -> None:
    database.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", rating)


@write.register
def _(ending: MissedEnding, database: sqlite3.Connection) -> None:
    row = (ending.player_id, ending.table)
    if ending.is_seen:
        database.execute("DELETE FROM missed_endings WHERE player_id = ? AND table_number = ?", row)
        return
    database.execute("INSERT OR IGNORE INTO missed_endings VALUES (?, ?)", row)
    database.execute(
        "DELETE FROM missed_endings WHERE player_id = :id AND table_number <= ("
        " SELECT table_number FROM missed_endings WHERE player_id = :id"
        " ORDER BY table_number DESC LIMIT 1 OFFSET :kept)",
        {"id": ending.player_id, "kept": RESULTS_KEPT},
    )
