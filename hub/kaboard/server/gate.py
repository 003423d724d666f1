"""What every port shares: the hub, the reactor, and the count of connections."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from twisted.internet.protocol import Factory, Protocol

from kaboard.methods.hub import Hub

if TYPE_CHECKING:
    from kaboard.server.connection import Connection


class Gate:
    def __init__(self, hub: Hub, reactor: Any, capacity: int | None = None) -> None:
        self.hub = hub
        self.reactor = reactor
        self.limits = hub.settings.limits
        self.capacity = self.limits.connections if capacity is None else capacity
        self.connections: set[Connection] = set()

    @property
    def is_full(self) -> bool:
        return len(self.connections) >= self.capacity

    def factory(self, make_connection: Callable[["Gate"], Protocol]) -> Factory:
        return _GateFactory(lambda: make_connection(self))


class _GateFactory(Factory):
    noisy = False

    def __init__(self, make_connection: Callable[[], Protocol]) -> None:
        self._make_connection = make_connection

    def buildProtocol(self, addr: object) -> Protocol:
        return self._make_connection()
