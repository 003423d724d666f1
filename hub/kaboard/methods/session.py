"""One client's conversation with the hub: requests in, in order, and msgpack out."""

import logging
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from types import CoroutineType
from typing import TYPE_CHECKING, Any, Protocol

from kaboard import wire
from kaboard.api import BadOption
from kaboard.computer.levels import BadLevel
from kaboard.core.players import Player
from kaboard.core.promise import Promise, Task
from kaboard.core.rates import Allowance
from kaboard.methods.catalogue import Method
from kaboard.registry import UnknownGame
from kaboard.wire import Refusal, Request

if TYPE_CHECKING:
    from kaboard.methods.hub import Hub

MAX_PIPELINED = 256

log = logging.getLogger(__name__)


class Peer(Protocol):
    """The front end's side of a session."""

    address: str

    def send(self, message: bytes) -> None:
        """Deliver one whole msgpack-RPC message. It must not call back into the hub."""

    def resume(self) -> None:
        """The session has caught up, so it can be given more requests."""

    def hang_up(self) -> None:
        """Close the connection once what was sent has gone out."""


@dataclass(slots=True)
class Provisional:
    """A method's result, to be sent once a change is stored. A coroutine would cost more."""

    result: object
    stored: Promise[None]


class Session:
    __slots__ = (
        "_methods", "_pipelining", "_queue", "_running", "chat_allowance", "closed", "hints", "hub",
        "peer", "player", "player_id", "push", "scenes", "waits", "watching",
    )  # fmt: skip

    def __init__(self, hub: "Hub", peer: Peer, methods: Mapping[str, Method]) -> None:
        self.hub = hub
        self.peer = peer
        self._methods = methods
        self.player: Player | None = None
        self.player_id = self.hints = 0
        self.push = self.scenes = self.closed = False
        self.chat_allowance: Allowance | None = None
        self.watching: dict[int, None] = {}
        self.waits: dict[Promise[Any], int] = {}
        """Each pending `wait`, and its table."""
        self._queue: deque[Request] | None = None
        self._running = 0
        self._pipelining = False

    @property
    def backed_up(self) -> bool:
        """Whether a request is queued. A front end submits no more until `Peer.resume`."""
        return self._queue is not None

    @property
    def idle(self) -> bool:
        """Whether every request has been answered, but for those in the background."""
        return self._queue is None and not self._running

    @property
    def me(self) -> Player:
        assert self.player is not None
        return self.player

    def submit(self, request: Request) -> None:
        if self.closed:
            return
        if self._queue is not None:
            self._queue.append(request)
        elif not self._running or self._may_overlap(request):
            self._start(request)
        else:
            self._queue = deque([request])

    def notify(self, method: str, params: object) -> None:
        if self.push:
            self.peer.send(wire.notification(method, params))

    def dismiss(self, farewell: bytes) -> None:
        """Send a last message and close, from the hub's side."""
        if not self.closed:
            self.peer.send(farewell)
            self.close()
            self.peer.hang_up()

    def close(self) -> None:
        """The connection has gone. Requests that have started still take effect."""
        if not self.closed:
            self.closed = True
            self._queue = None
            self.hub.audience.leave(self)

    def _may_overlap(self, request: Request) -> bool:
        method = self._methods.get(request.method)
        pipelined = method is not None and method.order == "pipelined"
        return pipelined and self._pipelining and self._running < MAX_PIPELINED

    def _start(self, request: Request) -> None:
        try:
            method = self._methods.get(request.method)
            if method is None or (self.player is None and method.needs_hello):
                raise _unavailable(request.method, method)
            outcome = method.handler(self, **method.arguments(request.params))
            if type(outcome) is Provisional:
                awaited, reply = outcome.stored, wire.reply(request.id, outcome.result)
            elif type(outcome) is CoroutineType:
                awaited, reply = Task(outcome), None
            elif isinstance(outcome, Promise):
                awaited, reply = outcome, None
            else:
                self.peer.send(wire.reply(request.id, outcome))
                return
        except (Exception, SystemExit) as error:
            self._refuse(request, error)
            return
        if awaited.done or method.order == "background":
            awaited.then(partial(self._answer, request, reply))
        else:
            self._running += 1
            self._pipelining = method.order == "pipelined"
            awaited.then(partial(self._finish, request, reply))

    def _finish(self, request: Request, reply: bytes | None, outcome: Promise[Any]) -> None:
        self._running -= 1
        self._answer(request, reply, outcome)
        while self._queue and (not self._running or self._may_overlap(self._queue[0])):
            self._start(self._queue.popleft())
        if not self._queue and not self.closed:
            self._queue = None
            self.peer.resume()

    def _answer(self, request: Request, reply: bytes | None, outcome: Promise[Any]) -> None:
        if self.closed:
            return
        if outcome.error is not None:
            self._refuse(request, outcome.error)
            return
        try:
            self.peer.send(reply or wire.reply(request.id, outcome.value))
        except (TypeError, ValueError, OverflowError) as unpackable:
            self._refuse(request, unpackable)

    def _refuse(self, request: Request, error: BaseException) -> None:
        self.peer.send(wire.error_reply(request.id, self._as_refusal(request, error)))

    def _as_refusal(self, request: Request, error: BaseException) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if isinstance(error, UnknownGame):
            return Refusal("not_found", str(error))
        if isinstance(error, BadOption | BadLevel):
            return Refusal("bad_request", str(error))
        game = self.hub.game_concerned(request.params)
        culprit = f"the plugin of {game}" if game else "the hub"
        log.error("%s failed in %s", culprit, request.method, exc_info=error)
        return Refusal("internal", f"{culprit} failed; the host's log has the details")


def _unavailable(name: str, method: Method | None) -> Refusal:
    if method is not None:
        return Refusal("not_logged_in", "say hello first")
    if not name:
        return Refusal("bad_request", "a method's name must be a string")
    return Refusal("unknown_method", f"there is no method {name!r:.40}")
