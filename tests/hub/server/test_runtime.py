import queue
import threading
from unittest import mock

import pytest
from twisted.internet.task import Clock

from kaboard.server import runtime as limits
from kaboard.server.runtime import ReactorRuntime
from tests.support.hub_process import PATIENCE


class Reactor(Clock):
    doIteration = None  # noqa: N815

    def __init__(self):
        super().__init__()
        self._from_threads = queue.SimpleQueue()

    def callFromThread(self, *call):  # noqa: N802
        self._from_threads.put(call)

    def wait_for(self, promise):
        while not promise.done:
            function, outcome = self._from_threads.get(timeout=PATIENCE)
            function(outcome)
        return promise


@pytest.fixture
def blocked():
    """A runtime whose passwords and files wait behind work that lasts until the event is set."""
    reactor, release = Reactor(), threading.Event()
    runtime = ReactorRuntime(reactor, storage=mock.Mock())
    for name in ["files", *["passwords"] * limits.MAX_PASSWORD_THREADS]:
        runtime.offload(release.wait, name)
    yield reactor, runtime, release
    release.set()
    runtime.stop()


def test_a_round_is_paired_however_many_hashes_and_downloads_wait(blocked, monkeypatch):
    reactor, runtime, _ = blocked
    monkeypatch.setattr(limits, "MAX_WAITING", 1)
    with pytest.raises(Exception, match="busy"):
        runtime.offload(str, "passwords")
    pairings = [runtime.offload(lambda: "paired", "pairing") for _ in range(3)]
    assert [reactor.wait_for(pairing).value for pairing in pairings] == ["paired"] * 3


def test_work_that_has_waited_too_long_is_refused_rather_than_done(blocked, monkeypatch):
    reactor, runtime, release = blocked
    monkeypatch.setattr(limits, "MAX_WAIT_SECONDS", -1)
    late = runtime.offload(str, "passwords")
    release.set()
    assert reactor.wait_for(late).error.code == "limit"
