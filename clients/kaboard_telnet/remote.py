"""A link to a hub's RPC port."""

from typing import Any

from twisted.internet.endpoints import HostnameEndpoint, connectProtocol
from twisted.internet.error import ConnectError, DNSLookupError
from twisted.internet.protocol import Protocol

from kaboard import KaboardError
from kaboard.protocol.client import NotAHub
from kaboard_sdk.address import format_address
from kaboard_sdk.connection import CONNECT_SECONDS, lost, not_a_hub
from kaboard_telnet.link import Link


class RemoteHub(Protocol):
    transport: Any

    def __init__(self, address: str) -> None:
        self.link = Link(lambda message: self.transport.write(message))
        self._address = address

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.transport.setTcpKeepAlive(True)

    def dataReceived(self, data: bytes) -> None:
        self.link.core.feed(data)
        try:
            for event in self.link.core.events():
                self.link.handle(event)
        except NotAHub:
            self.link.lost(not_a_hub(self._address))
            self.transport.abortConnection()

    def connectionLost(self, reason: object = None) -> None:
        self.link.lost(lost(self._address))


async def connect(reactor: Any, host: str, port: int) -> RemoteHub:
    address = format_address(host, port)
    hub = RemoteHub(address)
    try:
        await connectProtocol(HostnameEndpoint(reactor, host, port, CONNECT_SECONDS), hub)
    except (ConnectError, DNSLookupError, ValueError):
        raise KaboardError(
            f"no hub is running at {address}; start one with: kaboard serve"
        ) from None
    return hub
