"""Calls the hub's methods, whether it is in this process or across the network."""

import functools
from collections import deque
from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred

from kaboard import KaboardError
from kaboard.hub import Hub
from kaboard.protocol.client import ClientCore, Event, Notification, Reply
from kaboard.protocol.framing import decode_request
from kaboard.protocol.packing import REPLY
from kaboard_telnet.drawing.layout import Data

_MOST_WAITING = 4
"""With this many messages undelivered, the hub leaves out the states of tables that are watched."""


class Link:
    def __init__(self, transmit: Callable[[bytes], None]) -> None:
        self.core = ClientCore()
        self.notified: Callable[[str, Data], None] = lambda method, params: None
        self.lost: Callable[[KaboardError], None] = lambda reason: None
        self.is_overheard = False
        """Whether the person's typing crosses a network unencrypted, on its way to this link."""
        self.ssh_key: str | None = None
        """The fingerprint of the key that their ssh showed, if any."""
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


class SharedNews(dict[str, Any]):
    """A notification's parameters. All who get the same bytes get this one object, to read only."""

    def __init__(self, params: Data) -> None:
        super().__init__(params)
        self.drawings: dict[object, Any] = {}
        """Whatever one of them has drawn from it, so that the rest needn't."""


class LocalLink(Link):
    """To a hub in this process. It is its session's `Peer`."""

    def __init__(
        self, hub: Hub, address: str, is_behind: Callable[[], bool] = lambda: False
    ) -> None:
        super().__init__(self._submit)
        self.address = address
        self.session = hub.open_session(self)
        self._runtime = hub.runtime
        self._is_behind = is_behind
        self._events: deque[Event] = deque()

    @property
    def is_behind(self) -> bool:
        return len(self._events) >= _MOST_WAITING or self._is_behind()

    def send(self, message: bytes) -> None:
        """Delivering it now would call the hub back in the middle of its work.

        Replies and news of the person's own games come soon. What goes to a whole crowd is
        delivered between other people's moves.
        """
        is_reply = message[1] == REPLY
        event = self.core.event_in(message) if is_reply else _shared_event(message)
        self._events.append(event)
        if not isinstance(event, Notification) or event.params.get("seat") is not None:
            self._runtime.soon(self._deliver)
        elif len(self._events) == 1:
            self._runtime.soon(lambda: self._runtime.give_way().then(self._deliver))

    def resume(self) -> None:
        """A conversation awaits each reply, so it has no requests in hand."""

    def hang_up(self) -> None:
        """The hub's last message says why, and that ends the conversation."""

    def _deliver(self, _turn: object = None) -> None:
        was_behind = len(self._events) >= _MOST_WAITING
        events, self._events = self._events, deque()
        for event in events:
            self.handle(event)
        if was_behind:
            self.session.caught_up()

    def _submit(self, message: bytes) -> None:
        if (request := decode_request(message)) is not None:
            self.session.submit(request)


@functools.lru_cache(maxsize=4)
def _shared_event(message: bytes) -> Event:
    """The hub sends a table's watchers the same bytes, one after another."""
    event = ClientCore().event_in(message)
    if isinstance(event, Notification):
        return Notification(event.method, SharedNews(event.params))
    return event
