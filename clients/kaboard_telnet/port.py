"""The telnet port: one conversation for each connection."""

import logging

from twisted.python.failure import Failure

from kaboard import KaboardError
from kaboard.server.connection import Connection
from kaboard.server.gate import Gate
from kaboard.wire import Refusal
from kaboard_telnet.conversation.flow import Conversation
from kaboard_telnet.conversation.wording import apology
from kaboard_telnet.drawing.layout import paragraph
from kaboard_telnet.link import LocalLink
from kaboard_telnet.stream.terminal import TelnetTerminal

log = logging.getLogger(__name__)


class TelnetConnection(Connection):
    """It is its conversation's `Terminal`."""

    def __init__(self, gate: Gate) -> None:
        super().__init__(gate)
        self._terminal = TelnetTerminal(gate.limits.line_bytes)

    def opened(self) -> None:
        self._link = LocalLink(self.gate.hub, self.address)
        self._conversation = Conversation(self._link, self, self.gate.reactor)
        self._conversation.start().addCallbacks(lambda _: self.hang_up(), self._cut_short)

    def closed(self) -> None:
        self._link.session.close()
        self._conversation.stop()

    def take_in(self, data: bytes) -> None:
        self._terminal.take_in(data)

    def readConnectionLost(self) -> None:
        self._terminal.end_input()
        super().readConnectionLost()

    def handle_next(self) -> bool:
        dialogue = self._conversation.dialogue
        if self._terminal.typed:
            dialogue.hear(self._terminal.typed.popleft())
        elif self._terminal.has_unread_bytes:
            if replies := self._terminal.read_some():
                self.write(replies)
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
        self.write(self._terminal.encode(text))

    def _cut_short(self, failure: Failure) -> None:
        if isinstance(failure.value, KaboardError):
            self.refuse(Refusal("not_allowed", str(failure.value)))
        else:
            log.error("the text interface failed", exc_info=failure.value)
            self.refuse(Refusal("internal", "the hub failed; the host's log has the details"))
