"""Keys from SSH or `kaboard play`, through the line editor and on to a screen or plain lines.

The first byte gives the window's width, and the second says what the terminal is asked for.
"""

import re

from twisted.internet.task import Clock

from kaboard_telnet.terminal.editor import PASSWORD, Prompt
from kaboard_telnet.terminal.terminal import Terminal
from tests.fuzz.common import AWKWARD_TEXT, assert_harmless, encoded, splits

LINE_BYTES = 4096
"""No input of the fuzzer's is longer, so the lines of every split can be compared."""
SECRET_LETTER = "Ж"
_OUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-DHJKm]|[\r\n\b]")
_ON_A_SCREEN, _FOR_A_PASSWORD = 1, 2

_TYPED = encoded(
    "play boomboom\rd4\r\nsay hi\n\x1b[A\x1b[A\x1b[B\r",
    "helx\x7fp\x01\x1b[C\x1b[3~\x05\x17\x15who\x0b\x0c\t\r\x03\x04",
    "one two\x1b[1;5D\x1b[1;5C\x1bOH\x1bOF\x1b[5~\x1b[6~\x1bOM",
    f"{SECRET_LETTER}еня e\u0301 👩‍👩‍👧 {'日本' * 40}\x1b[D\x1b[D\x08\r\x1b[A",
    "\x1b[200~pasted\x1b[201~\x1b[ q\x1b\x1bb\r",
)
SEEDS = [
    bytes([width, kind]) + typed for typed in _TYPED for width in (20, 80) for kind in range(4)
]
WORDS = encoded(
    *(f"\x1b[{key}" for key in (*"ABCDHF", "3~", "5~", "6~", "1;5C", "1;5D")),
    *("\x1bO", "\x1b[", "\r", "\r\n", "\x7f", "\x15", "\x17", "\u200d", SECRET_LETTER),
    *AWKWARD_TEXT,
)


def check(data):
    if len(data) < 2:
        return
    columns, kind, typed = *data[:2], data[2:]
    (lines, output), *others = (outcome(pieces, columns, kind) for pieces in splits(typed))
    assert all(other == lines for other, _ in others)
    for line in (line for line in lines if isinstance(line, str)):
        assert_harmless(line)
    assert_harmless(_OUR_CODES.sub("", output))
    assert not (kind & _FOR_A_PASSWORD and SECRET_LETTER in output), "a password was shown"


def outcome(pieces, columns, kind):
    lines, output, clock = [], [], Clock()
    terminal = Terminal(output.append, lambda: None, clock, LINE_BYTES)
    terminal.take_keys(moves_cursor=True)
    terminal.resize(columns, 24)
    terminal.want_screen(bool(kind & _ON_A_SCREEN))
    prompt = PASSWORD if kind & _FOR_A_PASSWORD else Prompt(has_history=True)

    def hear(line):
        lines.append(line)
        terminal.show(["An answer."])
        terminal.listen(prompt, hear)

    terminal.listen(prompt, hear)
    for count, piece in enumerate(pieces):
        terminal.take_in(piece)
        while terminal.step():
            pass
        if count % 64 == 0:  # drawing after each of 4,096 single bytes would be slow
            clock.advance(0)
    clock.advance(0)
    return lines, "".join(output)
