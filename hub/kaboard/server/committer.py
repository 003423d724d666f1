"""Stores each batch of the journal without making the reactor wait for the disk.

The reactor runs a batch's statements, which only change SQLite's cache. A thread then commits,
which writes the log and syncs it. Meanwhile the journal gathers the next batch, so one sync serves
all the moves that arrive during the sync before it.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from kaboard.core.promise import NOW, Promise, Task
from kaboard.server.thread_pool import ThreadPool
from kaboard.store.folder import DataFolder
from kaboard.store.writer import Writer

T = TypeVar("T")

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
    def __init__(self, reactor: Any, folder: DataFolder, writer: Writer) -> None:
        self.count = 0
        """How many commits have been asked for."""
        self.has_lost_files = False
        self._folder = folder
        self._writer = writer
        self._thread = ThreadPool(reactor)
        self._files = folder.file_identities()
        self._is_failing = False
        self._interruption: Promise[Any] = NOW

    def commit(self, entries: Sequence[object]) -> Promise[None]:
        """Store all of the entries or none. The last commit must have finished."""
        if not self._interruption.done:
            return Task(self._commit_later(entries))
        self.count += 1
        try:
            if self.has_lost_files:
                raise OSError("its database was deleted or moved")
            self._writer.stage(entries)
        except Exception as error:
            outcome = Promise[None]()
            outcome.reject(error)
        else:
            outcome = self._thread.run(self._writer.commit)
        outcome.then(self._log_any_change)
        return outcome

    def between_commits(self, work: Callable[[Writer], T]) -> Promise[T]:
        """Give slow work the writer, in the thread. Commits wait for it."""
        self._interruption = self._thread.run(lambda: work(self._writer))
        return self._interruption

    def check_files(self) -> None:
        """If the database's files are gone, refuse every commit and save all that was stored.

        SQLite would go on writing to a deleted file, and all of it would be lost at the end.
        """
        if not self.has_lost_files and self._folder.file_identities() != self._files:
            self.has_lost_files = self._is_failing = True
            self._thread.run(self._rescue)

    def stop(self) -> None:
        self.check_files()
        self._thread.stop(finish=True)

    async def _commit_later(self, entries: Sequence[object]) -> None:
        with suppress(Exception):  # whoever asked for that work hears of its failure
            await self._interruption
        await self.commit(entries)

    def _rescue(self) -> None:
        try:
            self._writer.copy_to(place := self._folder.place_for_a_rescue())
            saved = f"is saved in {place}"
        except Exception as error:
            saved = f"can't be saved ({error})"
        log.error(
            "the database was deleted or moved while the hub ran. All that was played %s. "
            "Moves are refused until the hub is started again",
            saved,
        )

    def _log_any_change(self, outcome: Promise[None]) -> None:
        error = outcome.error
        if error is not None and not self._is_failing:
            log.error("can't save (%s): moves are refused until %s", error, _remedy(error))
        elif error is None and self._is_failing and not self.has_lost_files:
            log.info("saving works again")
        self._is_failing = error is not None or self.has_lost_files


def _remedy(error: BaseException) -> str:
    name = getattr(error, "sqlite_errorname", "")
    return _REMEDIES.get("_".join(name.split("_")[:2]), "that is put right")
