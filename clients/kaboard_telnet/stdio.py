"""This process's own standard input and output, as a terminal."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs
from twisted.internet.task import LoopingCall

from kaboard.settings import Limits
from kaboard_telnet.terminal.terminal import Terminal, moves_cursor

_READ_BYTES = 4096
_RESIZE_SECONDS = 0.2
"""Windows has no signal for a resize, so the size is looked at this often."""


class Stdio:
    def __init__(self, reactor: Any) -> None:
        self.terminal = Terminal(_write, self._resume, reactor, Limits.line_bytes)
        self.is_interactive = os.isatty(0) and sys.stdout.isatty()
        self.stop: Callable[[], None] = lambda: None
        """Called on a second Ctrl-C. The first only ends the input, so typed lines can finish."""
        self._reactor = reactor
        self._wanted = threading.Event()
        self._interrupted = False
        self._size = (0, 0)
        self._undo = ExitStack()

    @property
    def preferences_file(self) -> Path | None:
        """A script neither follows a person's choices nor changes them."""
        folder = platformdirs.user_config_path("kaboard", appauthor=False)
        return folder / "terminal.json" if self.is_interactive else None

    def open(self) -> None:
        """Start to read the input. Call it once the reactor runs, and has set its own signals."""
        kind = os.environ.get("TERM", "windows" if sys.platform == "win32" else "")
        takes_codes = sys.stdout.isatty() and moves_cursor(kind)
        if takes_codes and self.is_interactive and self._undo.enter_context(self._reading_keys()):
            self.terminal.take_keys(moves_cursor=True)
            watching = LoopingCall(self._check_size)
            watching.start(_RESIZE_SECONDS)
            self._undo.callback(watching.stop)
        elif sys.platform == "win32":
            takes_codes &= "WT_SESSION" in os.environ or "TERM" in os.environ
        self.terminal.takes_colour = takes_codes and not os.environ.get("NO_COLOR")
        self._on_signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._read_input, daemon=True).start()

    def close(self) -> None:
        """Leave the terminal's modes as they were found."""
        with self._undo, suppress(OSError):  # its window may have been closed
            self.terminal.close()

    if sys.platform == "win32":

        @contextmanager
        def _reading_keys(self) -> Iterator[bool]:
            from kaboard.system.windows import console_as_terminal

            with console_as_terminal() as worked:
                yield worked

    else:

        @contextmanager
        def _reading_keys(self) -> Iterator[bool]:
            """Ctrl-C and Ctrl-Z keep their meanings."""
            import termios
            import tty

            def carry_on() -> None:
                tty.setcbreak(0, termios.TCSANOW)
                self.terminal.redraw()

            def suspend() -> None:
                self.terminal.leave()
                termios.tcsetattr(0, termios.TCSANOW, modes)
                os.kill(os.getpid(), signal.SIGSTOP)
                carry_on()

            modes = termios.tcgetattr(0)
            tty.setcbreak(0, termios.TCSANOW)
            self._on_signal(signal.SIGTSTP, suspend)
            try:
                yield True
            finally:
                if os.isatty(0):  # not if its window has been closed
                    termios.tcsetattr(0, termios.TCSANOW, modes)

    def _on_signal(self, number: int, action: Callable[[], None]) -> None:
        signal.signal(number, lambda *_: self._reactor.callFromThread(action))

    def _check_size(self) -> None:
        if sys.stdout.isatty() and (size := os.get_terminal_size()) != self._size:
            self._size = size
            self.terminal.resize(*size)

    def _resume(self) -> None:
        self._reactor.callLater(0, self._work)

    def _work(self) -> None:
        while not self.terminal.busy:
            if not self.terminal.step():
                self._wanted.set()
                return

    def _read_input(self) -> None:
        """A thread works with files, pipes and Windows' console, where a reactor doesn't."""
        data = None
        while data != b"":
            self._wanted.wait()
            self._wanted.clear()
            data = _read_stdin()
            self._reactor.callFromThread(self._take_in, data)

    def _take_in(self, data: bytes) -> None:
        if data:
            self.terminal.take_in(data)
        else:
            self.terminal.end_input()
        self._work()

    def _interrupt(self) -> None:
        if self._interrupted:
            self.stop()
        self._interrupted = True
        self._take_in(b"")


def _write(text: str) -> None:
    print(text, end="", flush=True)


def _read_stdin() -> bytes:
    try:
        # Unbuffered, since a thread that holds a buffer's lock crashes Python's exit.
        with open(0, "rb", buffering=0, closefd=False) as stdin:
            return stdin.read(_READ_BYTES) or b""
    except OSError:
        return b""
