"""A table's record."""

import datetime
from collections.abc import Iterable

from kaboard.api import Result
from kaboard.core.events import TableSpec
from kaboard.core.state import TableState
from kaboard.record import result_header, write_record


def table_record(spec: TableSpec, state: TableState, moves: Iterable[str]) -> str:
    ending = state.ending
    headers = {
        "players": " ".join(name or "?" for name in state.names),
        "rules": str(spec.rules_version),
        "date": date_of(spec),
        "clock": str(spec.clock or ""),
    }
    if ending is not None:
        headers["result"] = result_header(ending.reason, Result(ending.winners, ending.text))
    elif state.status == "aborted":
        headers["result"] = "aborted"
    return write_record(spec.game, spec.options, moves, headers)


def date_of(spec: TableSpec) -> str:
    return datetime.date.fromtimestamp(spec.opened_at).isoformat()
