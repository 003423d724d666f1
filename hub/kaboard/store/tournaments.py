"""Tournaments in the database: a row for each, and its log of events."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, get_args

import msgpack

from kaboard.core.tournaments import events
from kaboard.core.tournaments.events import StoredTournament, TournamentEvent, TournamentSpec
from kaboard.core.tournaments.projector import ProjectorSet
from kaboard.core.tournaments.tournament import TournamentChange
from kaboard.protocol.packing import pack
from kaboard.store.writer import write

_EVENT_TYPES = {kind.__name__: kind for kind in get_args(TournamentEvent)}
_FORMAT_2_END_REASONS: dict[str, events.EndReason] = {
    "": "completed",
    "the organiser ended it": "organiser",
    "the host ended it": "host",
    "fewer than two players were left": "too_few",
    "no round was left without a repeat or a second bye": "no_pairing",
    "it reached the limit of 5,000 games": "too_long",
    "nobody came back to it": "deserted",
    "it failed, and the host's log has the details": "failed",
}


class SqliteTournaments:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def last_number(self) -> int:
        return self._numbers("SELECT coalesce(max(number), 0) FROM tournaments")[0]

    def unfinished(self) -> Iterator[StoredTournament]:
        query = "SELECT number FROM tournaments WHERE finished_at IS NULL ORDER BY number"
        return filter(None, map(self.find, self._numbers(query)))

    def latest_finished(self, count: int) -> list[int]:
        finished = "SELECT number FROM tournaments WHERE finished_at IS NOT NULL AND NOT deleted"
        return self._numbers(f"{finished} ORDER BY finished_at DESC, number DESC LIMIT ?", count)

    def specs(self, *, finished: bool = False) -> list[TournamentSpec]:
        query = (
            "SELECT number, spec FROM tournaments"
            " WHERE NOT deleted AND (finished_at IS NOT NULL OR NOT ?) ORDER BY number DESC"
        )
        return [_spec(*row) for row in self._database.execute(query, (finished,)).fetchall()]

    def find(self, number: int) -> StoredTournament | None:
        query = "SELECT spec, changed_at FROM tournaments WHERE number = ? AND NOT deleted"
        for spec, changed_at in self._database.execute(query, (number,)).fetchall():
            return StoredTournament(_spec(number, spec), self._events(number), changed_at)
        return None

    def projector_choice(self) -> events.ProjectorChoice:
        ((choice,),) = self._database.execute("SELECT choice FROM projector").fetchall()
        return int(choice) if choice.isdecimal() else "games" if choice == "games" else "auto"

    def _events(self, number: int) -> Iterator[TournamentEvent]:
        query = "SELECT kind, fields FROM tournament_events WHERE number = ? ORDER BY position"
        with _reading(number):
            for kind, fields in self._database.execute(query, (number,)).fetchall():
                if (event := _event(kind, msgpack.unpackb(fields, use_list=False))) is not None:
                    yield event

    def _numbers(self, query: str, *values: object) -> list[int]:
        return [number for (number,) in self._database.execute(query, values).fetchall()]


def _spec(number: int, stored: str) -> TournamentSpec:
    with _reading(number):
        fields = json.loads(stored)
        # In format 2, only the organiser could give a title.
        return TournamentSpec(**{"titled_by": fields["organiser_id"], **fields})


def _event(kind: str, fields: tuple[Any, ...]) -> TournamentEvent | None:
    """Format 2 stored names and sentences, which are read as the facts that they stood for."""
    match kind, fields:
        case "Entered", (player_id, name, _):
            return events.Entered(player_id, name if player_id is None else "")
        case "Renamed", _:
            return None
        case "Held", (paused,):
            return events.Paused(paused)
        case "Finished", (why,) if why in _FORMAT_2_END_REASONS:
            return events.Finished(_FORMAT_2_END_REASONS[why])
    event: TournamentEvent = _EVENT_TYPES[kind](*fields)
    return event


@contextmanager
def _reading(number: int) -> Iterator[None]:
    """A row that makes no sense is reported like any other damage to the database."""
    try:
        yield
    except (ValueError, TypeError, LookupError):
        raise sqlite3.DatabaseError(f"tournament {number} can't be read") from None


@write.register
def _(change: TournamentChange, database: sqlite3.Connection) -> None:
    state, at, number = change.state, change.at, change.state.spec.number
    spec, finished_at = json.dumps(state.spec._asdict()), at if state.status == "over" else None
    database.execute(
        "INSERT INTO tournaments VALUES (?, ?, ?, ?, ?) ON CONFLICT (number) DO UPDATE SET"
        " spec = excluded.spec, changed_at = excluded.changed_at, deleted = excluded.deleted,"
        " finished_at = coalesce(finished_at, excluded.finished_at)",
        (number, spec, at, finished_at, state.deleted),
    )
    if state.deleted:
        _clear_log(database, number)
    _append(database, number, change.events)


@write.register
def _(entry: ProjectorSet, database: sqlite3.Connection) -> None:
    database.execute("UPDATE projector SET choice = ?", (str(entry.choice),))


def erase(database: sqlite3.Connection, player_id: int) -> None:
    """Remove a player's titles, and the names that format 2 wrote into the logs."""
    archive = SqliteTournaments(database)
    for spec in archive.specs():
        if spec.titled_by == player_id:
            untitled = json.dumps(spec._replace(title="", titled_by=None)._asdict())
            query = "UPDATE tournaments SET spec = ? WHERE number = ?"
            database.execute(query, (untitled, spec.number))
        log = list(archive._events(spec.number))
        if events.Entered(player_id) in log:
            _clear_log(database, spec.number)
            _append(database, spec.number, log)


def _append(database: sqlite3.Connection, number: int, log: Iterable[TournamentEvent]) -> None:
    for event in log:
        if isinstance(event, events.Checkpoint):
            _clear_log(database, number)
        database.execute(
            "INSERT INTO tournament_events SELECT :number, coalesce(max(position) + 1, 0), :kind,"
            " :fields FROM tournament_events WHERE number = :number",
            {"number": number, "kind": type(event).__name__, "fields": pack(event)},
        )


def _clear_log(database: sqlite3.Connection, number: int) -> None:
    database.execute("DELETE FROM tournament_events WHERE number = ?", (number,))
