"""A table written out as a record."""

import datetime
from collections.abc import Iterable, Mapping

from kaboard.api import Result
from kaboard.core.archive import Archive
from kaboard.core.tables.endings import ending_text
from kaboard.core.tables.events import Moved, StoredTable, TableSpec, update_moves
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.protocol.errors import Refusal
from kaboard.records.record import result_header, scores_header, write_record


def table_record(
    spec: TableSpec, state: TableState, moves: Iterable[str], more_headers: Mapping[str, str]
) -> str:
    ending = state.ending
    headers = {
        "players": " ".join(name or "?" for name in state.names),
        "rules": str(spec.rules_version),
        "date": date_of(spec),
        "clock": str(spec.terms.clock or ""),
    }
    if ending is not None:
        headers["result"] = result_header(
            ending.reason, Result(ending.winners, ending_text(spec, state, ending))
        )
        headers["scores"] = scores_header(ending.scores)
    elif state.status == "aborted":
        headers["result"] = "aborted"
    return write_record(spec.terms.game, spec.terms.options, moves, {**headers, **more_headers})


def date_of(spec: TableSpec) -> str:
    return datetime.date.fromtimestamp(spec.opened_at).isoformat()


def moves_told(table: Table, seat: int | None, archive: Archive) -> Iterable[str]:
    """The moves as a seat may know them: with secrets left out until the game is over."""
    shown = table.committed
    if table.suspended_because:
        stored = archive.table(table.spec.number)
        if stored is None:
            raise Refusal("not_found", table.suspended_because)
        return stored.moves() if shown.finished else _surely_known(table, stored, seat)
    if shown.views is None:
        return ()
    if shown.finished:
        return shown.history.moves()
    return (before.disclose(move, seat) for before, move in shown.history.steps())


def _surely_known(table: Table, stored: StoredTable, seat: int | None) -> list[str]:
    """With no plugin to say what is secret, a seat is told only its own moves."""
    moves: list[str] = []
    for event in stored.events:
        if isinstance(event, Moved) and not _is_public(event, table):
            own = seat is not None and event.seat == seat
            made = event.moves if own else ("?",) * len(event.moves)
            event = event._replace(moves=made, chance_moves=("?",) * len(event.chance_moves))
        update_moves(moves, event)
    return moves


def _is_public(event: Moved, table: Table) -> bool:
    """The first release's events don't say, and have no fingerprint."""
    return table.known_to_be_public if event.fingerprint is None else event.public
