"""One connection's requests: started in order, and each answered once."""

from collections import deque
from functools import partial
from types import CoroutineType
from typing import Any

from kaboard.core.journal import Journal
from kaboard.core.promise import NOW, Promise, Task
from kaboard.feeds.caller import Caller
from kaboard.feeds.callers import Callers
from kaboard.feeds.followers import Followers
from kaboard.methods.dispatcher import Dispatcher
from kaboard.protocol import packing
from kaboard.protocol.framing import Request

MAX_PIPELINED = 256


class Session:
    __slots__ = (
        "_callers", "_dispatcher", "_followers", "_journal", "_pipelining", "_running", "caller",
        "queue",
    )  # fmt: skip

    def __init__(
        self,
        caller: Caller,
        dispatcher: Dispatcher,
        journal: Journal,
        callers: Callers,
        followers: Followers,
    ) -> None:
        self.caller = caller
        self.queue: deque[Request] | None = None
        """Requests that can't start yet. While there are any, wait for `Peer.resume`."""
        self._dispatcher = dispatcher
        self._journal = journal
        self._callers = callers
        self._followers = followers
        self._running = 0
        self._pipelining = False

    @property
    def idle(self) -> bool:
        """Whether every request has been answered, but for those in the background."""
        return self.queue is None and not self._running

    def submit(self, request: Request) -> None:
        if self.caller.closed:
            return
        if self.queue is not None:
            self.queue.append(request)
        elif not self._running or self._may_overlap(request):
            self._start(request)
        else:
            self.queue = deque([request])

    def caught_up(self) -> None:
        """The peer is no longer behind."""
        self._followers.catch_up(self.caller)

    def close(self) -> None:
        self._callers.leave(self.caller)

    def _may_overlap(self, request: Request) -> bool:
        method = self._dispatcher.method(self.caller, request.method)
        pipelined = method is not None and method.order == "pipelined"
        return pipelined and self._pipelining and self._running < MAX_PIPELINED

    def _start(self, request: Request) -> None:
        """A reply that is ready is sent or held. Any other is made when its outcome is there."""
        method = self._dispatcher.method(self.caller, request.method)
        order = method.order if method else "alone"
        awaited: Promise[Any] = NOW
        reply = None
        try:
            outcome = self._dispatcher.call(self.caller, method, request)
            if type(outcome) is CoroutineType:
                awaited = Task(outcome)
            elif isinstance(outcome, Promise):
                awaited = outcome
            else:
                reply = packing.reply(request.id, outcome)
        except (Exception, SystemExit) as error:
            reply = self._error_reply(request, error)
        if reply is not None and order == "pipelined":
            awaited = self._journal.settled()
        if awaited.done or order == "background":
            awaited.then(partial(self._answer, request, reply))
        else:
            self._running += 1
            self._pipelining = order == "pipelined"
            awaited.then(partial(self._finish, request, reply))

    def _finish(self, request: Request, reply: bytes | None, outcome: Promise[Any]) -> None:
        self._running -= 1
        self._answer(request, reply, outcome)
        while self.queue and not self.caller.closed:
            if self._running and not self._may_overlap(self.queue[0]):
                return
            self._start(self.queue.popleft())
        self.queue = None
        if not self.caller.closed:
            self.caller.peer.resume()

    def _answer(self, request: Request, reply: bytes | None, outcome: Promise[Any]) -> None:
        if outcome.error is not None:
            reply = self._error_reply(request, outcome.error)
        elif reply is None:
            try:
                reply = packing.reply(request.id, outcome.value)
            except (TypeError, ValueError, OverflowError) as unpackable:
                reply = self._error_reply(request, unpackable)
        if not self.caller.closed:
            self.caller.peer.send(reply)

    def _error_reply(self, request: Request, error: BaseException) -> bytes:
        return packing.error_reply(request.id, self._dispatcher.refusal(request, error))
