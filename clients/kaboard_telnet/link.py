"""Calls the hub's methods, whether it is in this process or across the network."""

import itertools
from collections import deque
from collections.abc import Callable
from typing import Any

import msgpack
from twisted.internet.defer import Deferred

from kaboard.methods.hub import Hub
from kaboard.wire import NOTIFICATION, REPLY, Refusal, Request
from kaboard_telnet.drawing.layout import Data


class Link:
    def __init__(self, submit: Callable[[Request], None]) -> None:
        self.notified: Callable[[str, Data], None] = lambda method, params: None
        self._submit = submit
        self._ids = itertools.count(1)
        self._awaited: dict[int, Deferred[Any]] = {}

    def call(self, method: str, /, **params: object) -> Deferred[Any]:
        """The result, or a `Refusal`."""
        number = next(self._ids)
        reply = self._awaited[number] = Deferred()
        self._submit(Request(number, method, [params]))
        return reply

    def receive(self, message: Any) -> bool:
        """Returns whether the message was one that a hub could have sent."""
        match message:
            case [kind, str(method), [dict(params)]] if kind == NOTIFICATION:
                self.notified(method, params)
            case [kind, int(number), None, result] if kind == REPLY and number in self._awaited:
                self._awaited.pop(number).callback(result)
            case [kind, int(number), [code, text], _] if kind == REPLY and number in self._awaited:
                self._awaited.pop(number).errback(Refusal(code, text))
            case _:
                return False
        return True


class LocalLink(Link):
    """To a hub in this process. It is its session's `Peer`."""

    def __init__(self, hub: Hub, address: str) -> None:
        self.address = address
        self.session = hub.open_session(self)
        self._soon = hub.runtime.soon
        self._inbox: deque[bytes] = deque()
        super().__init__(self.session.submit)

    def send(self, message: bytes) -> None:
        # Delivering it now would call the hub back in the middle of its work.
        self._inbox.append(message)
        self._soon(self._deliver)

    def resume(self) -> None:
        """A conversation awaits each reply, so it has no requests in hand."""

    def hang_up(self) -> None:
        """The hub's last message says why, and that ends the conversation."""

    def _deliver(self) -> None:
        self.receive(msgpack.unpackb(self._inbox.popleft()))
