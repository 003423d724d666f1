import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.internet.task import Clock

from kaboard_telnet.telnet import TelnetTerminal
from kaboard_telnet.terminal.editor import PASSWORD, Prompt
from kaboard_telnet.terminal.lines import Signal

LIMIT = 64
OFFERS = bytes.fromhex("fffd00 fffd18")
PLINK_GREETING = bytes.fromhex("fffb1f fffb20 fffb18 fffb27 fffd01 fffb03 fffd03")


class Listener(TelnetTerminal):
    """It keeps every line that it reads, and the telnet commands that it sends."""

    def __init__(self, limit):
        self.typed, self.sent = [], []
        super().__init__(self.sent.append, lambda: None, Clock(), limit)

    def prompt(self):
        pass


def receive(*pieces, terminal=None):
    terminal = terminal or Listener(LIMIT)
    terminal.sent.clear()
    for piece in pieces:
        terminal.take_in(piece)
        while terminal.has_input:
            terminal.listen(Prompt(), terminal.typed.append)
            terminal.step()
    return list(terminal.typed), b"".join(terminal.sent)


CASES = {
    "every line end": (b"a\r\nb\r\0c\nd\r\r\n\n", ["a", "b", "c", "d", "", ""]),
    "backspace": (b"helx\x08p\r\nhelx\x7fp\n\x08\x08ok\n", ["help", "help", "ok"]),
    "backspace over a whole letter": ("яe\u0301\b\bok\n".encode(), ["ok"]),
    "erase keys": (b"no\x15ok\nno\xff\xf8okx\xff\xf7\n", ["ok", "ok"]),
    "arrows": (b"he\x1b[A\x1bOB\x1b[1;5Clp\x1b[3~\n", ["help"]),
    "inetutils Ctrl-C": (b"gone\xff\xf4\xff\xfd\x06ok\r\n", [Signal.INTERRUPT, "ok"]),
    "inetutils Ctrl-Z": (b"o\xff\xed\xff\xfd\x06k\r\n", ["ok"]),
    "Ctrl-D": (b"o\x04k\n\x04\xff\xec", ["ok", Signal.END, Signal.END]),
    "stray commands": (b"o\xff\xee\xff\xf0\xff\xfa\xff\xf0\xff\xf1k\n", ["ok"]),
    "plink": (PLINK_GREETING + b"ann\n", ["ann"]),
    "busybox's 255 in a window size": (b"\xff\xfa\x1f\0\xff\0\xff\xff\xf0ok\r\n", ["ok"]),
    "UTF-8": ("\ufeffЖеня 日本\n".encode(), ["Женя 日本"]),
    "UTF-8 as inetutils mangles it": (
        b"\xd1\xff\xf5\xff\xfd\x06\xd1\xff\xf4\xd0\xff\xed\xd0\xff\xf3\r\n",
        ["яуКМ"],
    ),
    "UTF-8 with a byte lost": ("Михаил\n".encode().replace(b"\x85", b""), ["Ми\ufffdаил"]),
    "a letter that inetutils halves": ("Михаил\r\n".encode().replace(b"\x85", b""), ["Михаил"]),
    "the same in Polish": (b"id\xc4\r\n", ["idą"]),
    "capitals in a code page": ("Åsa ESPAÑA\r\n".encode("cp1252"), ["Åsa ESPAÑA"]),
    "a console's code page": ("Zoé Jürgen\r\n".encode("cp850"), ["Zoé Jürgen"]),
    "a desktop's code page": ("Zoé Jürgen\r\n".encode("cp1252"), ["Zoé Jürgen"]),
    "the longest line": (b"x" * LIMIT + b"\n", ["x" * LIMIT]),
    "a longer line": (b"x" * (LIMIT + 1) + b"\nok\n", [Signal.TOO_LONG, "ok"]),
}


@pytest.mark.parametrize(("data", "expected"), CASES.values(), ids=CASES)
def test_lines_are_the_same_wherever_the_bytes_are_split(data, expected):
    whole = receive(data)
    assert whole[0] == expected
    for split in range(len(data)):
        assert receive(data[:split], data[split:]) == whole
    assert receive(*(bytes([byte]) for byte in data)) == whole


_TRICKY = st.sampled_from([bytes([byte]) for byte in b"\xff\xff\xfa\xf0\xfd\xfb\xf4\x18\r\n\0\xd1"])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(_TRICKY | st.binary(max_size=40), max_size=40))
def test_any_bytes_give_bounded_lines_however_they_are_split(pieces):
    typed, sent = receive(*pieces)
    assert (typed, sent) == receive(b"".join(pieces))
    assert all(len(line) <= LIMIT for line in typed if isinstance(line, str))


def test_nothing_is_negotiated_with_a_client_that_did_not_start():
    assert receive(b"ann\n\xff\xff\xff\xf4")[1] == b""


def test_a_lost_byte_is_a_sign_of_telnet_but_whole_letters_are_not():
    assert receive("Михаил 日本\r\n".encode(), b"Zo\xe9\n")[1] == b""
    assert receive("Михаил\r\n".encode().replace(b"\x85", b"") * 2)[1] == OFFERS


def test_every_timing_mark_is_answered():
    assert receive(b"\xff\xfd\x06" * 3)[1] == OFFERS + b"\xff\xfc\x06" * 3


def test_answers_get_no_answer():
    terminal = Listener(LIMIT)
    receive(b"\xff\xfd\x06", terminal=terminal)
    assert receive(bytes.fromhex("fffb00 fffc18 fffe06"), terminal=terminal)[1] == b""


def test_echo_and_line_editing_are_left_to_putty():
    sent = receive(PLINK_GREETING)[1]
    assert bytes.fromhex("fffc01") in sent
    assert bytes.fromhex("fffc03") in sent


@pytest.mark.parametrize(("kind", "colour"), [(b"XTERM", True), (b"vt52", False), (b"", False)])
def test_colour_depends_on_the_terminal_type(kind, colour):
    terminal = Listener(LIMIT)
    assert bytes.fromhex("fffa1801fff0") in receive(PLINK_GREETING, terminal=terminal)[1]
    assert not terminal.takes_colour
    receive(b"\xff\xfa\x18\0" + kind + b"\xff\xf0", terminal=terminal)
    assert terminal.takes_colour == colour


def test_an_endless_subnegotiation_ends():
    assert receive(b"\xff\xfa" + b"x" * 1000 + b"\nok\n")[0] == [Signal.TOO_LONG, "ok"]


def test_a_last_line_needs_no_line_end():
    terminal = Listener(LIMIT)
    terminal.take_in(b"who")
    terminal.end_input()
    assert receive(b"", terminal=terminal)[0] == ["who", Signal.END]


def test_output_is_in_the_encoding_that_the_person_types():
    terminal = Listener(LIMIT)
    assert terminal.encode("é\n") == "é\r\n".encode()
    receive("Zoé\n".encode("cp1252"), terminal=terminal)
    assert terminal.encode("éÿ日") == b"\xe9\xff\xff?"
    receive("Zoé\n".encode() + b"\xe9\n", terminal=terminal)
    assert terminal.encode("é") == "é".encode()


def test_each_change_of_an_option_is_answered_and_nothing_else_is():
    terminal, will, wont = Listener(LIMIT), b"\xff\xfb\x00", b"\xff\xfc\x00"
    answers = [receive(sent, terminal=terminal)[1] for sent in (will, will, wont, wont, will, wont)]
    assert answers == [OFFERS, b"", b"\xff\xfe\x00", b"", b"\xff\xfd\x00", b"\xff\xfe\x00"]


def test_a_second_password_in_a_row_is_hidden_too():
    will_echo, wont_echo, do_echo, dont_echo = (bytes([255, verb, 1]) for verb in range(251, 255))
    terminal = Listener(LIMIT)
    receive(PLINK_GREETING, terminal=terminal)
    for answers in (do_echo + b"first\r\n", dont_echo + do_echo):
        terminal.listen(PASSWORD, terminal.typed.append)
        terminal.take_in(answers)
        while terminal.step():
            pass
    assert b"".join(terminal.sent).endswith(will_echo + wont_echo + will_echo)
