"""The telnet port: one conversation for each connection."""

import logging

from twisted.python.failure import Failure

from kaboard import KaboardError
from kaboard.protocol.errors import Refusal
from kaboard.server.connection import Connection, Dialect
from kaboard_telnet.conversation import Conversation
from kaboard_telnet.drawing.layout import paragraph
from kaboard_telnet.link import LocalLink
from kaboard_telnet.stream.terminal import TelnetTerminal
from kaboard_telnet.wording import apology

log = logging.getLogger(__name__)


class Telnet(Dialect):
    """It is its conversation's `Terminal`."""

    def __init__(self, connection: Connection) -> None:
        gate = connection.gate
        self._connection = connection
        self._terminal = TelnetTerminal(gate.limits.line_bytes)
        self._link = LocalLink(gate.hub, connection.address, lambda: connection.is_behind)
        self._conversation = Conversation(self._link, self, gate.reactor)

    def open(self) -> None:
        over = self._conversation.start()
        over.addCallbacks(lambda _: self._connection.hang_up(), self._cut_short)

    def close(self) -> None:
        self._link.session.close()
        self._conversation.stop()

    def resume(self) -> None:
        self._connection.resume()

    def caught_up(self) -> None:
        self._link.session.caught_up()

    def take_in(self, data: bytes) -> None:
        self._terminal.take_in(data)

    def end_input(self) -> None:
        self._terminal.end_input()

    def step(self) -> bool:
        dialogue = self._conversation.dialogue
        if self._terminal.typed:
            dialogue.hear(self._terminal.typed.popleft())
        elif self._terminal.has_unread_bytes:
            if replies := self._terminal.read_some():
                self._connection.write(replies)
        else:
            dialogue.hear_nothing()
            return False
        return True

    def farewell(self, refusal: Refusal) -> bytes:
        return self._terminal.encode("\n".join(["", *paragraph(apology(refusal)), ""]))

    @property
    def logged_in(self) -> bool:
        return self._link.session.player is not None

    @property
    def busy(self) -> bool:
        return not self._conversation.dialogue.listening

    @property
    def takes_colour(self) -> bool:
        return self._terminal.takes_colour

    def show(self, text: str) -> None:
        self._connection.write(self._terminal.encode(text))

    def _cut_short(self, failure: Failure) -> None:
        if isinstance(failure.value, KaboardError):
            self._connection.refuse(Refusal("not_allowed", str(failure.value)))
        else:
            log.error("the text interface failed", exc_info=failure.value)
            self._connection.refuse(
                Refusal("internal", "the hub failed; the host's log has the details")
            )
