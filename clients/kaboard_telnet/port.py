"""What the telnet and SSH ports share: a conversation for each connection."""

import logging

from twisted.python.failure import Failure

from kaboard import KaboardError
from kaboard.protocol.errors import Refusal
from kaboard.server.connection import Connection, Handler
from kaboard_telnet.conversation import Conversation
from kaboard_telnet.drawing.layout import paragraph
from kaboard_telnet.link import LocalLink
from kaboard_telnet.terminal.terminal import Terminal
from kaboard_telnet.wording import apology

log = logging.getLogger(__name__)


class TerminalHandler(Handler):
    def __init__(self, connection: Connection, terminal: Terminal) -> None:
        self.connection = connection
        self.terminal = terminal
        self.link = LocalLink(connection.server.hub, connection.address, lambda: self.is_behind)
        self._conversation = Conversation(self.link, terminal)

    def converse(self, name: str | None = None, secret: str | None = None) -> None:
        over = self._conversation.start(name, secret=secret)
        over.addCallbacks(lambda _: self.connection.hang_up(), self._cut_short)

    def close(self) -> None:
        self.link.session.close()
        self._conversation.stop()
        self.terminal.close()

    def caught_up(self) -> None:
        self.link.session.caught_up()

    def end_input(self) -> None:
        self.terminal.end_input()

    def farewell(self, refusal: Refusal) -> bytes:
        self.terminal.close()
        self.terminal.show(paragraph(apology(refusal)))
        return b""

    @property
    def is_behind(self) -> bool:
        return self.connection.is_behind

    @property
    def logged_in(self) -> bool:
        return self.link.session.player is not None

    @property
    def busy(self) -> bool:
        return self.terminal.busy

    @property
    def idle(self) -> bool:
        return self.terminal.listening

    def _cut_short(self, failure: Failure) -> None:
        if isinstance(failure.value, KaboardError):
            self.connection.refuse(Refusal("not_allowed", str(failure.value)))
        else:
            log.error("the text interface failed", exc_info=failure.value)
            self.connection.refuse(
                Refusal("internal", "the hub failed; the host's log has the details")
            )
