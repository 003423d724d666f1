"""Calls the hub's methods, whether it is in this process or across the network."""

from collections.abc import Callable
from functools import partial
from typing import Any

from twisted.internet.defer import Deferred

from kaboard import KaboardError
from kaboard.hub import Hub
from kaboard.protocol.client import ClientCore, Event, Notification, Reply
from kaboard.protocol.framing import decode_request
from kaboard_telnet.drawing.layout import Data


class Link:
    def __init__(self, transmit: Callable[[bytes], None]) -> None:
        self.core = ClientCore()
        self.notified: Callable[[str, Data], None] = lambda method, params: None
        self.lost: Callable[[KaboardError], None] = lambda reason: None
        self._transmit = transmit
        self._awaited: dict[int, Deferred[Any]] = {}

    def call(self, method: str, /, **params: object) -> Deferred[Any]:
        """The result, or a `Refusal`."""
        number, message = self.core.request(method, params)
        reply = self._awaited[number] = Deferred()
        self._transmit(message)
        return reply

    def handle(self, event: Event) -> None:
        if isinstance(event, Notification):
            self.notified(*event)
        elif not isinstance(event, Reply):
            self.lost(event)
        elif (reply := self._awaited.pop(event.id, None)) is not None:
            if event.refusal is None:
                reply.callback(event.result)
            else:
                reply.errback(event.refusal)


class LocalLink(Link):
    """To a hub in this process. It is its session's `Peer`."""

    def __init__(
        self, hub: Hub, address: str, is_behind: Callable[[], bool] = lambda: False
    ) -> None:
        super().__init__(self._submit)
        self.address = address
        self.session = hub.open_session(self)
        self._soon = hub.runtime.soon
        self._is_behind = is_behind

    @property
    def is_behind(self) -> bool:
        return self._is_behind()

    def send(self, message: bytes) -> None:
        # Delivering it now would call the hub back in the middle of its work.
        self._soon(partial(self.handle, self.core.event_in(message)))

    def resume(self) -> None:
        """A conversation awaits each reply, so it has no requests in hand."""

    def hang_up(self) -> None:
        """The hub's last message says why, and that ends the conversation."""

    def _submit(self, message: bytes) -> None:
        if (request := decode_request(message)) is not None:
            self.session.submit(request)
