"""`kaboard play --server`: a link to a hub's RPC port, which is made again if it breaks."""

import math
from contextlib import suppress
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol
from twisted.internet.error import ConnectError, DNSLookupError
from twisted.internet.protocol import Protocol
from twisted.internet.task import deferLater

from kaboard import KaboardError
from kaboard.protocol.client import NotAHub
from kaboard_sdk.address import format_address
from kaboard_sdk.connection import CONNECT_SECONDS, lost, not_a_hub
from kaboard_sdk.errors import Disconnected
from kaboard_telnet.conversation import Conversation
from kaboard_telnet.dialogue import WAYS_TO_QUIT
from kaboard_telnet.link import Link
from kaboard_telnet.stdio import Stdio
from kaboard_telnet.terminal.editor import Prompt
from kaboard_telnet.terminal.lines import Signal, Typed

RETRY_SECONDS = 0.5
PIPE_PATIENCE_SECONDS = 60
"""How long piped lines wait for a hub to come back. A person waits as long as they like."""


class NoHub(KaboardError):
    pass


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
        raise NoHub(f"no hub is running at {address}; start one with: kaboard serve") from None
    return hub


async def converse(
    reactor: Any, stdio: Stdio, address: tuple[str, int], name: str | None, table: str | None
) -> None:
    conversation = Conversation((await connect(reactor, *address)).link, stdio.terminal)
    over = conversation.start(name, table)
    while True:
        stdio.stop = conversation.stop
        try:
            return await over
        except Disconnected:
            if not conversation.has_logged_in:
                raise
        if (hub := await _Outage(reactor, stdio, address).outcome) is None:
            return None
        earlier, conversation = conversation, Conversation(hub.link, stdio.terminal)
        over = conversation.take_over(earlier)


class _Outage:
    """Tries to connect until that works, or the person gives up."""

    def __init__(self, reactor: Any, stdio: Stdio, address: tuple[str, int]) -> None:
        self.outcome: Deferred[RemoteHub | None] = Deferred()
        self._terminal = stdio.terminal
        self._terminal.pin(None)
        self._terminal.show(["The connection is lost. Waiting for the hub; to give up, type quit."])
        stdio.stop = lambda: self._end(None)
        if stdio.is_interactive:
            self._terminal.listen(Prompt(), self._hear)
        patience = math.inf if stdio.is_interactive else PIPE_PATIENCE_SECONDS
        trying = self._keep_trying(reactor, address, reactor.seconds() + patience)
        Deferred.fromCoroutine(trying).addBoth(self._end)

    async def _keep_trying(self, reactor: Any, address: tuple[str, int], until: float) -> RemoteHub:
        while reactor.seconds() < until:
            await deferLater(reactor, RETRY_SECONDS)
            with suppress(NoHub):
                return await connect(reactor, *address)
        raise lost(format_address(*address))

    def _hear(self, typed: Typed) -> None:
        if typed is Signal.END or str(typed).strip().casefold() in WAYS_TO_QUIT:
            self._end(None)
        else:
            self._terminal.show(["The hub is not back yet, so that line was not sent."])
            self._terminal.listen(Prompt(), self._hear)

    def _end(self, result: Any) -> None:
        if not self.outcome.called:
            self._terminal.stop_listening()
            self.outcome.callback(result)
