"""What a running hub does for its data folder, besides committing."""

import datetime
import logging
import re
import time
from contextlib import suppress
from typing import Any

from kaboard.core.people.accounts import Traces
from kaboard.core.runtime import Purged
from kaboard.server.committer import Committer
from kaboard.server.thread_pool import ThreadPool
from kaboard.store.backups import back_up_for_today
from kaboard.store.erasure import compact, erase_from_copies
from kaboard.store.folder import DataFolder
from kaboard.store.writer import Writer

CHECK_FILES_SECONDS = 1.0
FIRST_BACKUP_SECONDS, BACKUP_SECONDS = 120.0, 900.0
CHECK_CARDS_SECONDS, KEEP_CARDS_SECONDS = 600.0, 86_400.0

log = logging.getLogger(__name__)


class Storage:
    def __init__(self, reactor: Any, folder: DataFolder, writer: Writer) -> None:
        self.committer = Committer(reactor, folder, writer)
        self._reactor = reactor
        self._folder = folder
        self._backup_thread = ThreadPool(reactor)
        self._commits_backed_up: int | None = None
        reactor.callLater(CHECK_FILES_SECONDS, self._check_files)
        reactor.callLater(FIRST_BACKUP_SECONDS, self._back_up_if_changed)
        self._delete_old_cards()

    async def purge(self, traces: Traces) -> Purged:
        """The copies are cleaned in the backups' thread, and so after any backup that has begun."""
        problems = await self.committer.between_commits(compact)
        purged = await self._backup_thread.run(lambda: erase_from_copies(self._folder, traces))
        return purged._replace(problems=problems + purged.problems)

    def stop(self) -> None:
        self._backup_thread.stop()
        self.committer.stop()

    def _check_files(self) -> None:
        self._reactor.callLater(CHECK_FILES_SECONDS, self._check_files)
        self.committer.check_files()

    def _delete_old_cards(self) -> None:
        """They hold passwords in clear, and new ones can be made at any time."""
        self._reactor.callLater(CHECK_CARDS_SECONDS, self._delete_old_cards)
        for file in self._folder.path.glob("cards*.html"):
            with suppress(OSError):  # it has gone, or is open in a program on Windows
                is_ours = re.fullmatch(r"cards(-\d+)?", file.stem)
                if is_ours and abs(time.time() - file.stat().st_mtime) > KEEP_CARDS_SECONDS:
                    file.unlink()
                    log.info("deleted %s, which held passwords", file)

    def _back_up_if_changed(self) -> None:
        self._reactor.callLater(BACKUP_SECONDS, self._back_up_if_changed)
        if self.committer.count != self._commits_backed_up and not self.committer.has_lost_files:
            self._commits_backed_up = self.committer.count
            self._backup_thread.run(self._back_up)

    def _back_up(self) -> None:
        try:
            back_up_for_today(self._folder, datetime.date.today())
        except Exception as error:
            self._commits_backed_up = None
            log.error("no backup was made: %s", error)
