import queue
import sqlite3
import threading
from contextlib import closing

import pytest
from twisted.internet.task import Clock

from kaboard.core.people.sanctions import Sanction
from kaboard.server.committer import CHECKPOINT_SECONDS, Committer
from kaboard.store.folder import DataFolder
from tests.support.hub_process import PATIENCE


class Reactor(Clock):
    def __init__(self):
        super().__init__()
        self._from_threads = queue.SimpleQueue()

    def callFromThread(self, *call):  # noqa: N802
        self._from_threads.put(call)

    def hear_from_a_thread(self):
        function, outcome = self._from_threads.get(timeout=PATIENCE)
        function(outcome)


def muted_in_the_file_alone(folder):
    with closing(sqlite3.connect(f"{folder.database.as_uri()}?immutable=1", uri=True)) as file:
        return {name for (name,) in file.execute("SELECT target FROM sanctions")}


@pytest.mark.parametrize("fails", [False, True])
def test_commits_go_on_during_a_slow_sync_and_the_checkpoint_has_them_all(tmp_path, fails):
    folder, reactor, disk_is_done = DataFolder(tmp_path), Reactor(), threading.Event()

    def slow_sync():
        disk_is_done.wait(PATIENCE)
        if fails:
            raise OSError("the disk is failing")
        folder.sync_log()

    with folder.open_for_hub() as (_, writer):
        committer = Committer(reactor, writer, slow_sync)
        committer.commit([Sanction("mute", "ann", True)])
        reactor.hear_from_a_thread()
        reactor.advance(CHECKPOINT_SECONDS)

        meanwhile = committer.commit([Sanction("mute", "bob", True)])
        assert meanwhile.done and meanwhile.error is None
        assert muted_in_the_file_alone(folder) == set()

        disk_is_done.set()
        reactor.hear_from_a_thread()
        committer.stop()
        assert muted_in_the_file_alone(folder) == {"ann", "bob"}
