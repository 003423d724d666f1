"""Collects typed bytes into lines, as the person saw them after their corrections."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto

from kaboard_telnet.terminal.telnet_parser import Key

# Windows' own telnet sends the console's code page, and other programs the desktop's.
_LEGACY_ENCODINGS = ("cp850", "cp1252")
_CONTROLS = re.compile(rb"([\r\n\x03\x04])")
_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O[@-~])?")
_BYTE_FOR_KEY = {
    Key.INTERRUPT: b"\x03",
    Key.END_OF_FILE: b"\x04",
    Key.ERASE_CHARACTER: b"\x08",
    Key.ERASE_LINE: b"\x15",
}
# inetutils ignores the top bit as it looks for control keys, so it sends these for parts of UTF-8.
_BYTE_MISTAKEN_FOR_KEY = {
    Key.INTERRUPT: b"\x83",
    Key.ABORT_OUTPUT: b"\x8f",
    Key.SUSPEND: b"\x9a",
    Key.BREAK: b"\x9c",
}
# It takes 0x85 for Ctrl-E and sends nothing, which leaves half of a letter such as Cyrillic kha.
_HALF_A_LETTER = re.compile(rb"[\xc2-\xdf](?![\x80-\xbf])")
_HALF_AN_A_WITH_OGONEK = re.compile(rb"[a-z]\xc4(?![\x80-\xbf])")


class Signal(Enum):
    TOO_LONG = auto()
    INTERRUPT = auto()
    END = auto()


Typed = str | Signal


class LineReader:
    def __init__(self, max_bytes: int) -> None:
        self.encoding = "utf-8"
        """What the terminal has shown that it uses."""
        self.has_lost_a_byte = False
        """Whether UTF-8 has come damaged, in the way that gives inetutils telnet away."""
        self._encoding_is_sure = False
        self._max_bytes = max_bytes
        self._line = bytearray()
        self._after_return = False

    def feed(self, data: bytes | Key) -> Iterator[Typed]:
        if isinstance(data, Key):
            data = self._byte_for(data)
        for piece in filter(None, _CONTROLS.split(data.replace(b"\0", b""))):
            after_return, self._after_return = self._after_return, piece == b"\r"
            if piece == b"\r" or (piece == b"\n" and not after_return):
                yield self._take_line()
            elif piece == b"\x03":
                self._line.clear()
                yield Signal.INTERRUPT
            elif piece == b"\x04" and not self._line:
                yield Signal.END
            elif piece not in (b"\n", b"\x04"):
                self._line += piece[: self._max_bytes + 1 - len(self._line)]

    def finish(self) -> Iterator[Typed]:
        """The input has ended, perhaps with a line that lacks its line end."""
        if self._line:
            yield self._take_line()
        yield Signal.END

    def _byte_for(self, key: Key) -> bytes:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        decoder.decode(self._line[-3:])
        inside_a_character = bool(decoder.getstate()[0])
        if inside_a_character and key in _BYTE_MISTAKEN_FOR_KEY:
            return _BYTE_MISTAKEN_FOR_KEY[key]
        return _BYTE_FOR_KEY.get(key, b"")

    def _take_line(self) -> Typed:
        line, self._line = bytes(self._line), bytearray()
        return Signal.TOO_LONG if len(line) > self._max_bytes else _edited(self._decode(line))

    def _decode(self, line: bytes) -> str:
        if line.isascii():
            return line.decode()
        if not self._reads_as_utf8(line):
            self.encoding = max(_LEGACY_ENCODINGS, key=lambda name: _likelihood(line, name))
            return line.decode(self.encoding, "replace")
        self.encoding, self._encoding_is_sure = "utf-8", True
        if self._after_return and line.decode(errors="ignore").encode() != line:
            self.has_lost_a_byte = True
            line = _HALF_A_LETTER.sub(b"\\g<0>\x85", line)
        return line.decode("utf-8-sig", "replace")

    def _reads_as_utf8(self, line: bytes) -> bool:
        """UTF-8 that has lost a byte still reads mostly right, and a code page doesn't."""
        text = _HALF_AN_A_WITH_OGONEK.sub(b"", line).decode(errors="replace")
        foreign = sum(not character.isascii() for character in text)
        return self._encoding_is_sure or 2 * text.count("\ufffd") <= foreign


def _likelihood(line: bytes, encoding: str) -> int:
    """Read in the wrong code page, small letters turn into capitals and signs."""
    return sum(letter.islower() + letter.isalpha() for letter in line.decode(encoding, "replace"))


def _edited(text: str) -> str:
    kept: list[str] = []
    for character in _ESCAPE_SEQUENCE.sub("", text):
        if character in "\b\x7f":
            while kept and unicodedata.combining(kept.pop()):
                pass
        elif character == "\x15":
            kept.clear()
        else:
            kept.append(character)
    return "".join(kept)
