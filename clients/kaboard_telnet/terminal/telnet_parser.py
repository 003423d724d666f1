"""Takes telnet's commands (RFC 854) out of a byte stream, and answers them.

Twisted's own parser raises on keys that real clients send, such as Ctrl-Z.
"""

import re
import struct
from collections.abc import Callable, Iterator
from enum import IntEnum

SE, SB, WILL, WONT, DO, DONT, IAC = 240, 250, 251, 252, 253, 254, 255
BINARY, ECHO, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE = 0, 1, 3, 24, 31
IS, SEND = 0, 1

MAX_SUBNEGOTIATION_BYTES = 256

_COLOUR_TERMINALS = re.compile(rb"xterm|ansi|colou?r|screen|tmux|linux|rxvt|putty", re.IGNORECASE)


class Key(IntEnum):
    """The commands that stand for a key."""

    END_OF_FILE = 236
    SUSPEND = 237
    BREAK = 243
    INTERRUPT = 244
    ABORT_OUTPUT = 245
    ERASE_CHARACTER = 247
    ERASE_LINE = 248


_KEYS = frozenset(Key)


class TelnetParser:
    """It sends nothing until the client is known to be telnet, since nc would show junk."""

    def __init__(self) -> None:
        self.takes_colour: bool | None = None
        self.window: tuple[int, int] | None = None
        """Its columns and rows, as it last reported them."""
        self._replies = bytearray()
        self._options: dict[int, bool | None] = {}
        """Whether the client has each option on, or None until it answers our request."""
        self._offers: dict[int, bool | None] = {}
        """The same for the options that we have offered to take on ourselves."""
        self._withdrawn: set[int] = set()
        """Those that we have given up, until the client acknowledges it. Its DONT must not be taken
        for a refusal of a new offer, as when two passwords are asked for in a row."""
        self._has_negotiated = False
        self._subnegotiation = bytearray()
        self._step: Callable[[int], bytes | Key | None] | None = None

    @property
    def is_telnet(self) -> bool:
        return self._has_negotiated

    @property
    def sends_keys(self) -> bool:
        """A client that leaves both of these to us sends each key at once (RFC 858)."""
        return bool(self._offers.get(ECHO) and self._offers.get(SUPPRESS_GO_AHEAD))

    def feed(self, data: bytes) -> Iterator[bytes | Key]:
        """The typed bytes and the keys in `data`, in order."""
        index = 0
        while index < len(data):
            if self._step is not None:
                step, self._step = self._step, None
                found = step(data[index])
            elif data[index] == IAC:
                self._step, found = self._command, None
            else:
                end = data.find(IAC, index)
                found = data[index : end if end >= 0 else None]
                index += len(found) - 1
            index += 1
            if found is not None:
                yield found

    def ask_for_options(self) -> None:
        """Without BINARY, inetutils takes some bytes of UTF-8 for control keys."""
        if not self._options:
            self._options = {BINARY: None, TERMINAL_TYPE: None}
            self._replies += bytes([IAC, DO, BINARY, IAC, DO, TERMINAL_TYPE])

    def ask_for_keys(self) -> None:
        self.ask_for_options()
        if WINDOW_SIZE not in self._options:
            self._options[WINDOW_SIZE] = None
            self._replies += bytes([IAC, DO, WINDOW_SIZE])
        self._offer(SUPPRESS_GO_AHEAD, True)
        self._offer(ECHO, True)

    def give_back_keys(self) -> None:
        self._offer(ECHO, False)
        self._offer(SUPPRESS_GO_AHEAD, False)

    def offer_echo(self, offered: bool) -> None:
        """A client stops echoing while we say that we will, which is how a password is hidden."""
        self._offer(ECHO, offered)

    def take_replies(self) -> bytes:
        replies, self._replies = bytes(self._replies), bytearray()
        return replies

    def _offer(self, option: int, offered: bool) -> None:
        if offered and option not in self._offers:
            self._offers[option] = None
            self._replies += bytes([IAC, WILL, option])
        elif not offered and option in self._offers:
            if self._offers.pop(option):
                self._withdrawn.add(option)
            self._replies += bytes([IAC, WONT, option])

    def _command(self, byte: int) -> bytes | Key | None:
        if byte == IAC:
            return bytes([IAC])
        if byte in (WILL, WONT, DO, DONT):
            self._step = lambda option: self._negotiate(byte, option)
        elif byte == SB:
            self._subnegotiation.clear()
            self._step = self._collect
        return Key(byte) if byte in _KEYS else None

    def _negotiate(self, verb: int, option: int) -> None:
        self._has_negotiated = True
        self.ask_for_options()
        if verb == DONT and option in self._withdrawn:
            self._withdrawn.remove(option)
        elif verb == DO and option in self._offers:
            self._offers[option] = True
        elif verb == DONT and option in self._offers:
            self._offers[option] = False
            self.give_back_keys()  # one of the two is no use without the other
        elif verb == DO:
            # This also answers a timing mark, without which inetutils hides all further output.
            self._replies += bytes([IAC, WONT, option])
        elif verb in (WILL, WONT) and option in self._options:
            self._switch(option, verb == WILL)
        elif verb == WILL:
            self._replies += bytes([IAC, DONT, option])

    def _switch(self, option: int, is_on: bool) -> None:
        """A change is acknowledged. An answer to us, or no change, isn't, or both would loop."""
        was_on, self._options[option] = self._options[option], is_on
        if was_on not in (None, is_on):
            self._replies += bytes([IAC, DO if is_on else DONT, option])
        if is_on and not was_on and option == TERMINAL_TYPE:
            self._replies += bytes([IAC, SB, TERMINAL_TYPE, SEND, IAC, SE])

    def _collect(self, byte: int) -> None:
        if byte == IAC:
            self._step = self._collect_escaped
        elif len(self._subnegotiation) < MAX_SUBNEGOTIATION_BYTES:
            self._subnegotiation.append(byte)
            self._step = self._collect

    def _collect_escaped(self, byte: int) -> None:
        if byte != SE:
            # busybox leaves a 255 undoubled, so the second of two may be the one that ends it.
            self._collect(byte)
        elif self._subnegotiation.startswith(bytes([TERMINAL_TYPE, IS])):
            self.takes_colour = bool(_COLOUR_TERMINALS.search(self._subnegotiation))
        elif self._subnegotiation[:1] == bytes([WINDOW_SIZE]) and len(self._subnegotiation) == 5:
            self.window = struct.unpack_from(">HH", self._subnegotiation, 1)
