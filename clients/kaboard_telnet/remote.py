"""A link to a hub's RPC port."""

from collections.abc import Callable
from typing import Any

import msgpack
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol
from twisted.internet.error import ConnectError, DNSLookupError
from twisted.internet.protocol import Protocol

from kaboard import KaboardError
from kaboard.wire import REQUEST, Request
from kaboard_sdk.address import RPC_PORT, format_address
from kaboard_telnet.link import Link

CONNECT_SECONDS = 10


class RemoteHub(Protocol):
    transport: Any

    def __init__(self, address: str) -> None:
        self.link = Link(self._submit)
        self.lost: Callable[[KaboardError], None] = lambda reason: None
        self._address = address
        self._unpacker = msgpack.Unpacker()

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.transport.setTcpKeepAlive(True)

    def dataReceived(self, data: bytes) -> None:
        self._unpacker.feed(data)
        try:
            understood = all(map(self.link.receive, self._unpacker))
        except ValueError:
            understood = False
        if not understood:
            self.lost(KaboardError(f"{self._address} is not a hub's RPC port, usually {RPC_PORT}"))
            self.transport.abortConnection()

    def connectionLost(self, reason: object = None) -> None:
        self.lost(KaboardError(f"lost the connection to the hub at {self._address}"))

    def _submit(self, request: Request) -> None:
        self.transport.write(msgpack.packb((REQUEST, *request)))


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
