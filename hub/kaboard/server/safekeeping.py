"""What a hub does by itself for its data: it keeps backups, and notices if its files are taken."""

import datetime
import logging
from functools import partial
from typing import Any

from kaboard.core.promise import Promise
from kaboard.server.committer import Committer
from kaboard.server.side_thread import SideThread
from kaboard.store.backups import back_up_for_today
from kaboard.store.folder import DataFolder

CHECK_SECONDS = 1.0
FIRST_BACKUP_SECONDS, BACKUP_SECONDS = 120.0, 900.0

log = logging.getLogger(__name__)


class Safekeeping:
    def __init__(self, reactor: Any, folder: DataFolder, committer: Committer) -> None:
        self._reactor = reactor
        self._folder = folder
        self._committer = committer
        self._thread = SideThread(reactor)
        self._files = folder.file_identities()
        self._is_lost = False
        self._commits_backed_up: int | None = None
        reactor.callLater(CHECK_SECONDS, self._keep_checking)
        reactor.callLater(FIRST_BACKUP_SECONDS, self._keep_backing_up)

    def check_files(self) -> None:
        """SQLite goes on writing to a deleted file, and all of that would be lost at the end."""
        if not self._is_lost and self._folder.file_identities() != self._files:
            self._is_lost = True
            self._committer.abandon(self._folder.place_for_a_rescue).then(_report_rescue)

    def stop(self) -> None:
        self._thread.stop()

    def _keep_checking(self) -> None:
        self._reactor.callLater(CHECK_SECONDS, self._keep_checking)
        self.check_files()

    def _keep_backing_up(self) -> None:
        self._reactor.callLater(BACKUP_SECONDS, self._keep_backing_up)
        if not self._is_lost and self._commits_backed_up != self._committer.count:
            self._commits_backed_up = self._committer.count
            work = partial(back_up_for_today, self._folder, datetime.date.today())
            self._thread.run(work).then(_report_backup)


def _report_backup(outcome: Promise[None]) -> None:
    if outcome.error is not None:
        log.error("no backup was made: %s", outcome.error)


def _report_rescue(outcome: Promise[str]) -> None:
    saved = f"can't be saved ({outcome.error})" if outcome.error else f"is saved in {outcome.value}"
    log.error(
        "the database was deleted or moved while the hub ran. All that was played %s. "
        "Moves are refused until the hub is started again",
        saved,
    )
