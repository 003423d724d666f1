"""`kaboard play --server`: a link to a hub's RPC port, which is made again if it breaks."""

import math
import threading
from contextlib import suppress
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import deferLater

from kaboard.protocol.client import ClientCore, NotAHub
from kaboard_sdk.address import format_address
from kaboard_sdk.connection import lost, not_a_hub, open_socket
from kaboard_sdk.errors import Disconnected, HubError
from kaboard_telnet.conversation import Conversation
from kaboard_telnet.dialogue import WAYS_TO_QUIT
from kaboard_telnet.link import Link
from kaboard_telnet.stdio import Stdio
from kaboard_telnet.terminal.editor import Prompt
from kaboard_telnet.terminal.lines import Signal, Typed

RETRY_SECONDS = 0.5
PIPE_PATIENCE_SECONDS = 60
"""How long piped lines wait for a hub to come back. A person waits as long as they like."""
_WAITING = "The connection is lost. Waiting for the hub; to give up, type quit."


class RemoteHub(Protocol):
    transport: Any

    def __init__(self, address: str, core: ClientCore) -> None:
        self.link = Link(lambda message: self.transport.write(message))
        self.link.core = core
        self._address = address

    def dataReceived(self, data: bytes) -> None:
        try:
            self.link.core.feed(data)
        except OSError:
            self.transport.abortConnection()
            return
        try:
            for event in self.link.core.events():
                self.link.handle(event)
        except NotAHub:
            self.link.lost(not_a_hub(self._address))
            self.transport.abortConnection()

    def connectionLost(self, reason: object = None) -> None:
        self.link.lost(lost(self._address))


async def connect(reactor: Any, host: str, port: int) -> RemoteHub:
    """Connect as the SDK does. That blocks, so it has a thread, which doesn't hold up quitting."""
    opened: Deferred[Any] = Deferred()

    def open_in_thread() -> None:
        try:
            reactor.callFromThread(opened.callback, open_socket(host, port))
        except Exception as error:
            reactor.callFromThread(opened.errback, error)

    threading.Thread(target=open_in_thread, daemon=True).start()
    socket, core = await opened
    hub = RemoteHub(format_address(host, port), core)
    with socket:  # the reactor makes its own copy
        socket.setblocking(False)
        factory = Factory.forProtocol(lambda: hub)
        reactor.adoptStreamConnection(socket.fileno(), socket.family, factory)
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
        self._terminal.show([_WAITING], "news")
        stdio.stop = lambda: self._end(None)
        if stdio.is_interactive:
            self._terminal.listen(Prompt(), self._hear)
        patience = math.inf if stdio.is_interactive else PIPE_PATIENCE_SECONDS
        trying = self._keep_trying(reactor, address, reactor.seconds() + patience)
        Deferred.fromCoroutine(trying).addBoth(self._end)

    async def _keep_trying(self, reactor: Any, address: tuple[str, int], until: float) -> RemoteHub:
        while reactor.seconds() < until:
            await deferLater(reactor, RETRY_SECONDS)
            with suppress(Disconnected, HubError):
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
