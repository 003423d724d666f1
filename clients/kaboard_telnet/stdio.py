"""A conversation on this process's own standard input and output."""

import os
import signal
import sys
import threading
from collections import deque
from typing import Any

from twisted.internet.defer import Deferred

from kaboard.settings import Limits
from kaboard_telnet.conversation import Conversation
from kaboard_telnet.link import Link
from kaboard_telnet.stream.lines import LineReader, Typed

_READ_BYTES = 4096


class Stdio:
    """It is its conversation's `Terminal`."""

    def __init__(self, reactor: Any, hub: Link, *, alone: bool) -> None:
        self.takes_colour = _stdout_takes_colour()
        self.conversation = Conversation(hub, self, reactor, alone=alone)
        self._reactor = reactor
        self._reader = LineReader(Limits.line_bytes)
        self._typed: deque[Typed] = deque()
        self._wanted = threading.Event()
        self._interrupted = False

    def start(self, name: str | None, table: str | None) -> Deferred[None]:
        signal.signal(signal.SIGINT, lambda *_: self._reactor.callFromThread(self._interrupt))
        threading.Thread(target=self._read_input, daemon=True).start()
        return self.conversation.start(name, table)

    def show(self, text: str) -> None:
        print(text, end="", flush=True)

    def resume(self) -> None:
        self._reactor.callLater(0, self._hand_over)

    def _hand_over(self) -> None:
        dialogue = self.conversation.dialogue
        if dialogue.listening and self._typed:
            dialogue.hear(self._typed.popleft())
        elif dialogue.listening:
            dialogue.hear_nothing()
            self._wanted.set()

    def _read_input(self) -> None:
        """A thread works with files, pipes and Windows' console, where a reactor doesn't."""
        data = None
        while data != b"":
            self._wanted.wait()
            self._wanted.clear()
            data = _read_stdin()
            self._reactor.callFromThread(self._take_in, data)

    def _take_in(self, data: bytes) -> None:
        self._typed += self._reader.feed(data) if data else self._reader.finish()
        self._hand_over()

    def _interrupt(self) -> None:
        """The first Ctrl-C lets the lines that were typed finish, and a second doesn't wait."""
        if self._interrupted:
            self.conversation.stop()
        self._interrupted = True
        self._take_in(b"")


def _read_stdin() -> bytes:
    try:
        # Unbuffered, since a thread that holds a buffer's lock crashes Python's exit.
        with open(0, "rb", buffering=0, closefd=False) as stdin:
            return stdin.read(_READ_BYTES) or b""
    except OSError:
        return b""


def _stdout_takes_colour() -> bool:
    known = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
    return sys.stdout.isatty() and known and not os.environ.get("NO_COLOR")
