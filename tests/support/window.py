"""What a person sees in a terminal, by way of the emulator pyte."""

import shutil
import time

import pexpect
import pyte
import pytest

from tests.support.hub_process import PATIENCE, environment

UP, DOWN, RIGHT, LEFT, PAGE_UP = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[5~"


class Window:
    def __init__(self, columns=80, rows=24):
        self.output = ""
        self.screen = pyte.HistoryScreen(columns, rows, history=1000)
        self._stream = pyte.Stream(self.screen)

    @property
    def rows(self):
        return [row.rstrip() for row in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def typing(self):
        """The row that the cursor is on."""
        return self.rows[self.screen.cursor.y]

    def feed(self, text):
        self.output += text
        self._stream.feed(text)


class Program(Window):
    """A real program, in a pseudo-terminal."""

    def __init__(self, command, columns=80, rows=24, **variables):
        super().__init__(columns, rows)
        if shutil.which(command[0]) is None:
            pytest.skip(f"{command[0]} is missing")
        env = environment() | {"TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": ""} | variables
        self.process = pexpect.spawn(
            command[0],
            command[1:],
            env=env,
            dimensions=(rows, columns),
            encoding="utf-8",
            codec_errors="replace",
        )
        self.process.delaybeforesend = None

    def type(self, keys, until=None):
        self.process.send(keys)
        if until is not None:
            self.wait_for(until)

    def wait_for(self, wanted):
        """Until the window shows this text, or this function returns true."""
        is_there = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + PATIENCE
        while not is_there():
            assert time.monotonic() < deadline and self._read(), f"{wanted!r} in:\n{self.text}"

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, self.text
        return self.process.wait()

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)

    def _read(self):
        try:
            self.feed(self.process.read_nonblocking(65536, timeout=0.1))
        except pexpect.TIMEOUT:
            pass
        except pexpect.EOF:
            return False
        return True

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.close(force=True)
