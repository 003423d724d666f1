"""The far end of a telnet connection."""

from kaboard_telnet.stream.lines import LineReader, Typed
from kaboard_telnet.stream.telnet import TelnetParser


class TelnetTerminal:
    def __init__(self, max_line_bytes: int) -> None:
        self._parser = TelnetParser()
        self._reader = LineReader(max_line_bytes)

    @property
    def takes_colour(self) -> bool:
        return self._parser.takes_colour

    def receive(self, data: bytes) -> tuple[list[Typed], bytes]:
        """What was typed, and the bytes to send back at once."""
        typed = [line for part in self._parser.feed(data) for line in self._reader.feed(part)]
        return typed, self._parser.take_replies()

    def finish(self) -> list[Typed]:
        return list(self._reader.finish())

    def encode(self, text: str) -> bytes:
        data = text.replace("\n", "\r\n").encode(self._reader.encoding, "replace")
        return data.replace(b"\xff", b"\xff\xff")
