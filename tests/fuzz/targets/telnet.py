"""Bytes from a terminal: telnet's commands, line ends, corrections and encodings."""

import re

from kaboard_telnet.terminal.lines import Signal
from tests.clients.telnet.test_stream import CASES, PLINK_GREETING, Listener, receive
from tests.fuzz.common import AWKWARD_TEXT, encoded, splits

LINE_BYTES = 64
_SIGN_OF_TELNET = re.compile(rb"\xff[\xfb-\xfe]|[\x80-\xff].*\r", re.DOTALL)
_REPLIES = re.compile(rb"(\xff[\xfc-\xfe].|\xff\xfa\x18\x01\xff\xf0)*", re.DOTALL)

SEEDS = [
    *(data for data, _ in CASES.values()),
    PLINK_GREETING + b"\xff\xfa\x18\0XTERM\xff\xf0ann\n",
    b"\xff\xfa" + b"x" * 300 + b"\nok\n",
]
WORDS = [
    *(bytes([255, command]) for command in range(236, 256)),
    *(b"\xff\xfd\x06", b"\xff\xfb\x18", b"\xff\xfa\x18\0", b"xterm", b"\r\n", b"\r\0", b"\x1b[A"),
    *encoded(*AWKWARD_TEXT),
]


def check(data):
    whole, *others = map(outcome, splits(data))
    assert all(other == whole for other in others)
    typed, replies, _, screen = whole
    assert typed[-1] is Signal.END
    for line in (line for line in typed if isinstance(line, str)):
        assert len(line) <= LINE_BYTES
        assert not re.search("[\0\x03\x04\b\r\n\x15\x1b\x7f]", line), line
    assert _REPLIES.fullmatch(replies), replies
    assert len(replies) <= 2 * len(data) + 6
    assert not replies or _SIGN_OF_TELNET.search(data), "nc would show this as junk"
    assert b"\xff" not in screen.replace(b"\xff\xff", b""), "text would pass for a command"


def outcome(pieces):
    terminal = Listener(LINE_BYTES)
    _, replies = receive(*pieces, terminal=terminal)
    terminal.end_input()
    typed, _ = receive(b"", terminal=terminal)
    return typed, replies, terminal.takes_colour, terminal.encode("".join(map(str, typed)))
