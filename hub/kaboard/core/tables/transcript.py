"""A table written out as a record."""

import datetime
from collections.abc import Iterable

from kaboard.api import Result
from kaboard.core.archive import Archive
from kaboard.core.tables.events import TableSpec
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.protocol.errors import Refusal
from kaboard.record import result_header, write_record


def table_record(spec: TableSpec, state: TableState, moves: Iterable[str]) -> str:
    ending = state.ending
    headers = {
        "players": " ".join(name or "?" for name in state.names),
        "rules": str(spec.rules_version),
        "date": date_of(spec),
        "clock": str(spec.terms.clock or ""),
    }
    if ending is not None:
        headers["result"] = result_header(ending.reason, Result(ending.winners, ending.text))
    elif state.status == "aborted":
        headers["result"] = "aborted"
    return write_record(spec.terms.game, spec.terms.options, moves, headers)


def date_of(spec: TableSpec) -> str:
    return datetime.date.fromtimestamp(spec.opened_at).isoformat()


def moves_told(table: Table, seat: int | None, archive: Archive) -> Iterable[str]:
    """The moves as a seat may know them: with secrets left out until the game is over."""
    shown = table.committed
    if table.shelved_because:
        # Without its plugin nobody can say what is secret, so only a finished game is shown.
        stored = archive.table(table.spec.number)
        if stored is None or not shown.finished:
            raise Refusal("not_found", table.shelved_because)
        return stored.moves()
    if shown.showing is None:
        return ()
    if shown.finished:
        return shown.history.moves()
    return (before.disclose(move, seat) for before, move in shown.history.steps())
