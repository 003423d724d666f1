"""Decides where each commit runs, so that no disk sync stalls the reactor.

An ordinary commit only appends to the write-ahead log, which is quicker than handing it to another
thread. Three things sync, and so go to the thread: a checkpoint, the first commit after one (it
restarts the log), and every commit under the strict setting. Commits wait for a checkpoint, so a
second thread first syncs the log as far as it goes, which leaves the checkpoint little to do.
"""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from kaboard.core.promise import Promise
from kaboard.server.side_thread import SideThread
from kaboard.store.writer import Writer

CHECKPOINT_SECONDS = 5.0
"""The most that a power cut can take."""
CHECKPOINT_ENTRIES = 20_000
"""Bounds the log on a busy hub."""

_REMEDIES = {
    "SQLITE_FULL": "the disk has room",
    "SQLITE_BUSY": "the other program that has the database open lets go of it",
    "SQLITE_LOCKED": "the other program that has the database open lets go of it",
    "SQLITE_CORRUPT": "you stop the hub and run kaboard admin restore; the database is damaged",
    "SQLITE_NOTADB": "you stop the hub and run kaboard admin restore; the database is damaged",
    "SQLITE_READONLY": "the data folder can be written again",
    "SQLITE_IOERR": "the disk can be written again; it may be full or failing",
}

log = logging.getLogger(__name__)


class Committer:
    def __init__(self, reactor: Any, writer: Writer, sync_log: Callable[[], None]) -> None:
        self.count = 0
        """How many commits have been asked for."""
        self._is_abandoned = False
        self._is_stopped = False
        self._reactor = reactor
        self._writer = writer
        self._sync_log = sync_log
        self._thread = SideThread(reactor)
        self._syncing_thread = SideThread(reactor)
        self._jobs_in_thread = 0
        self._log_is_fresh = True
        self._unsynced_entries = 0
        self._timer: Any = None
        self._failing = False

    def commit(self, entries: Sequence[object]) -> Promise[None]:
        if self._is_abandoned:
            (refused := Promise[None]()).reject(OSError("its database was deleted or moved"))
            return refused
        self.count += 1
        if self._unsynced_entries >= CHECKPOINT_ENTRIES:
            self._sync()
        self._unsynced_entries += len(entries)
        if self._timer is None:
            self._timer = self._reactor.callLater(CHECKPOINT_SECONDS, self._sync)
        if self._writer.strict or self._log_is_fresh or self._jobs_in_thread:
            self._jobs_in_thread += 1
            outcome = self._thread.run(lambda: self._writer.commit(entries))
            outcome.then(self._left_thread)
        else:
            outcome = Promise()
            try:
                self._writer.commit(entries)
            except Exception as error:
                outcome.reject(error)
            else:
                outcome.resolve(None)
        self._log_is_fresh = False
        outcome.then(self._note)
        return outcome

    def abandon(self, find_place: Callable[[], Path]) -> Promise[str]:
        """Refuse every commit from now on, and copy all that was stored to a new file."""
        self._is_abandoned = True
        self._cancel_timer()

        def rescue() -> str:
            self._writer.copy_to(place := find_place())
            return str(place)

        return self._thread.run(rescue)

    def stop(self) -> None:
        self._is_stopped = True
        self._cancel_timer()
        self._syncing_thread.stop()
        self._thread.stop(finish=True)

    def _sync(self) -> None:
        self._cancel_timer()
        self._unsynced_entries = 0
        # If this fails, the checkpoint still syncs everything itself.
        self._syncing_thread.run(self._sync_log).then(lambda _: self._checkpoint())

    def _checkpoint(self) -> None:
        if self._is_abandoned or self._is_stopped:
            return
        self._cancel_timer()
        self._unsynced_entries, self._log_is_fresh = 0, True
        self._jobs_in_thread += 1
        self._thread.run(self._writer.checkpoint).then(self._left_thread)

    def _left_thread(self, _outcome: Promise[None]) -> None:
        self._jobs_in_thread -= 1

    def _note(self, outcome: Promise[None]) -> None:
        failed = outcome.error is not None
        if failed and not self._failing:
            remedy = _remedy(outcome.error)
            log.error("can't save (%s): moves are refused until %s", outcome.error, remedy)
        elif self._failing and not failed:
            log.info("saving works again")
        self._failing = failed
        if failed:
            self._checkpoint()  # a log that can be reused needs no new room

    def _cancel_timer(self) -> None:
        if self._timer is not None and self._timer.active():
            self._timer.cancel()
        self._timer = None


def _remedy(error: BaseException | None) -> str:
    name = getattr(error, "sqlite_errorname", "") if isinstance(error, sqlite3.Error) else ""
    return _REMEDIES.get("_".join(name.split("_")[:2]), "that is put right")
