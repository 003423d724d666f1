"""The commit seam: changes queue here, are stored in groups, and only then are shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kaboard.core.events import Event
from kaboard.core.players import Account
from kaboard.core.promise import Promise, resolved
from kaboard.core.runtime import Runtime
from kaboard.core.state import TableState
from kaboard.core.table import Table
from kaboard.wire import Refusal


@dataclass(slots=True)
class TableChange:
    table: Table
    """Whoever stores the change may read its `spec` alone, since the rest moves on."""
    first_index: int
    """The place of the first event in the table's log. At 0 the table is new."""
    events: Sequence[Event]
    state: TableState
    at: float


class Sanction(NamedTuple):
    kind: str
    target: str
    in_force: bool


class Guest(NamedTuple):
    """An account to store unless it is stored already."""

    account: Account


Entry = TableChange | Account | Guest | Sanction


class _Batch:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.changes: list[TableChange] = []
        self.stored: Promise[None] = Promise()


class Journal:
    def __init__(
        self,
        runtime: Runtime,
        on_commit: Callable[[Table, TableState], None],
        on_rollback: Callable[[Table], None],
    ) -> None:
        """`on_commit` is also given the state that the table had before."""
        self._runtime = runtime
        self._on_commit = on_commit
        self._on_rollback = on_rollback
        self._gathering: _Batch | None = None
        self._writing: _Batch | None = None

    def save(self, entry: Account | Guest | Sanction) -> Promise[None]:
        batch = self._open_batch()
        batch.entries.append(entry)
        return batch.stored

    def change(self, table: Table, events: Sequence[Event], state: TableState) -> Promise[None]:
        """Make `state` the table's pending state, and queue the events that led to it."""
        at = self._runtime.calendar_time()
        change = TableChange(table, table.pending_events, events, state, at)
        table.pending = state
        table.pending_events += len(events)
        batch = self._gathering or self._open_batch()
        batch.entries.append(change)
        batch.changes.append(change)
        return batch.stored

    def settled(self) -> Promise[None]:
        """Resolved once everything queued so far is stored, and rejected if any of it isn't."""
        batch = self._gathering or self._writing
        return batch.stored if batch else resolved(None)

    def _open_batch(self) -> _Batch:
        if self._gathering is None:
            self._gathering = _Batch()
            if self._writing is None:
                self._runtime.soon(self._write)
        return self._gathering

    def _write(self) -> None:
        batch = self._gathering
        if batch is not None and self._writing is None:
            self._writing, self._gathering = batch, None
            self._runtime.commit(batch.entries).then(lambda outcome: self._done(batch, outcome))

    def _done(self, batch: _Batch, outcome: Promise[None]) -> None:
        self._writing = None
        if outcome.error is not None:
            self._fail(batch, outcome.error)
            return
        if self._gathering is not None:
            self._runtime.soon(self._write)
        for change in batch.changes:
            table = change.table
            before, table.committed = table.committed, change.state
            table.committed_events += len(change.events)
            table.changed_at = change.at
            self._on_commit(table, before)
        batch.stored.resolve(None)

    def _fail(self, failed: _Batch, error: BaseException) -> None:
        """Later changes were built on the failed ones, so they fail too."""
        batches = [failed] if self._gathering is None else [failed, self._gathering]
        self._gathering = None
        now = self._runtime.now()
        for table in dict.fromkeys(change.table for batch in batches for change in batch.changes):
            # A player whose move can't be stored must not lose on time for it.
            table.pending = table.committed = table.committed.paused(now)
            table.pending_events = table.committed_events
            self._on_rollback(table)
        for batch in batches:
            message = f"the hub could not save this ({error}), so nothing changed; tell the host"
            batch.stored.reject(Refusal("internal", message))
