"""The far end of a telnet connection."""

from collections import deque

from kaboard_telnet.stream.lines import LineReader, Typed
from kaboard_telnet.stream.telnet import TelnetParser

BYTES_AT_A_TIME = 256


class TelnetTerminal:
    def __init__(self, max_line_bytes: int) -> None:
        self.typed: deque[Typed] = deque()
        self._parser = TelnetParser()
        self._reader = LineReader(max_line_bytes)
        self._unread = bytearray()
        self._end_is_unread = False

    @property
    def takes_colour(self) -> bool:
        return self._parser.takes_colour

    @property
    def has_unread_bytes(self) -> bool:
        return bool(self._unread) or self._end_is_unread

    def take_in(self, data: bytes) -> None:
        self._unread += data

    def end_input(self) -> None:
        self._end_is_unread = True

    def read_some(self) -> bytes:
        """Add to `typed` a little at a time, so that a flood holds nobody up.

        Returns the bytes to send back.
        """
        for part in self._parser.feed(bytes(self._unread[:BYTES_AT_A_TIME])):
            self.typed += self._reader.feed(part)
            if self._reader.has_lost_a_byte:
                self._parser.ask_for_options()
        del self._unread[:BYTES_AT_A_TIME]
        if self._end_is_unread and not self._unread:
            self._end_is_unread = False
            self.typed += self._reader.finish()
        return self._parser.take_replies()

    def encode(self, text: str) -> bytes:
        data = text.replace("\n", "\r\n").encode(self._reader.encoding, "replace")
        return data.replace(b"\xff", b"\xff\xff")
