"""The telnet port. Its plain lines suit nc, pipes and screen readers too."""

import ipaddress
from collections.abc import Callable
from typing import Any

from kaboard.server.connection import Connection
from kaboard_telnet.port import TerminalHandler
from kaboard_telnet.terminal.editor import PASSWORD, Prompt
from kaboard_telnet.terminal.lines import Typed
from kaboard_telnet.terminal.telnet_parser import Key, TelnetParser
from kaboard_telnet.terminal.terminal import Terminal
from kaboard_telnet.timers import YieldingClock

_CONTROL_KEYS = {Key.INTERRUPT: b"\x03", Key.END_OF_FILE: b"\x04", Key.ERASE_CHARACTER: b"\x08"}


class Telnet(TerminalHandler):
    def __init__(self, connection: Connection) -> None:
        server = connection.server
        clock, limit = YieldingClock(server), server.limits.line_bytes
        super().__init__(
            connection, TelnetTerminal(connection.write, connection.resume, clock, limit)
        )
        self.link.is_overheard = not ipaddress.ip_address(connection.address).is_loopback

    def open(self) -> None:
        self.converse()

    def take_in(self, data: bytes) -> None:
        self.terminal.take_in(data)

    def step(self) -> bool:
        return self.terminal.step()


class TelnetTerminal(Terminal):
    """A terminal whose bytes are mixed with telnet's commands."""

    def __init__(
        self, send: Callable[[bytes], None], resume: Callable[[], None], clock: Any, max_bytes: int
    ) -> None:
        super().__init__(lambda text: send(self.encode(text)), resume, clock, max_bytes)
        self._send = send
        self._parser = TelnetParser()
        self._is_hiding = False

    @property
    def hides_passwords(self) -> bool:
        return self._parser.is_telnet

    @property
    def may_have_screen(self) -> bool:
        return True

    def encode(self, text: str) -> bytes:
        encoding = "utf-8" if self.moves_cursor else self._lines.encoding
        data = text.replace("\r", "\r\0").replace("\n", "\r\n").encode(encoding, "replace")
        return data.replace(b"\xff", b"\xff\xff")

    def ask_for_screen(self) -> None:
        """The screen starts when the client agrees, which one that isn't telnet never does."""
        self._parser.ask_for_keys()
        self._send_replies()

    def want_screen(self, wanted: bool) -> None:
        super().want_screen(wanted)
        if not wanted:
            self.leave()
            self._parser.give_back_keys()
            self._follow_the_client()

    def listen(self, prompt: Prompt, hear: Callable[[Typed], None]) -> None:
        if prompt is PASSWORD and self._parser.is_telnet and not self.edits_lines:
            self._hide_typing(True)
        super().listen(prompt, hear)

    def _hand_over(self, typed: Typed) -> None:
        if self._is_hiding:
            self._hide_typing(False)
            self.leave()  # the client did not echo Enter either
        super()._hand_over(typed)

    def _hide_typing(self, hidden: bool) -> None:
        self._is_hiding = hidden
        self._parser.offer_echo(hidden)
        self._send_replies()

    def _read(self, data: bytes) -> None:
        for part in self._parser.feed(data):
            self._follow_the_client()
            if isinstance(part, bytes):
                super()._read(part)
            elif self.moves_cursor:
                super()._read(_CONTROL_KEYS.get(part, b""))
            else:
                self._typed += self._lines.feed(part)
            if self._lines.has_lost_a_byte:
                self._parser.ask_for_options()
        self._follow_the_client()

    def _follow_the_client(self) -> None:
        parser = self._parser
        self._send_replies()
        self.takes_colour = parser.takes_colour
        if parser.window is not None:
            self.resize(*parser.window)
            parser.window = None
        if parser.sends_keys and not self.moves_cursor:
            self.leave()
            self.take_keys(moves_cursor=True)
        elif self.moves_cursor and not parser.sends_keys:
            self.take_lines()

    def _send_replies(self) -> None:
        if replies := self._parser.take_replies():
            self._send(replies)
